package store

import (
	"context"
	"database/sql"
	"sync"
)

// statements keeps a pool's compiled statements, since compiling one takes longer than running it.
// SQLite compiles one anew on each run if a bare parameter could change its plan, as one in LIMIT always can. So
// frequent queries cast those.
type statements struct {
	pool     *sql.DB
	compiled sync.Map
}

func (s *statements) lookUp(query string) (*sql.Stmt, bool) {
	found, ok := s.compiled.Load(query)
	statement, _ := found.(*sql.Stmt)
	return statement, ok
}

func (s *statements) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := s.lookUp(query); ok {
		return statement, nil
	}
	statement, err := s.pool.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	s.compiled.Store(query, statement)
	return statement, nil
}

// txStatements are the statements of one transaction.
type txStatements struct {
	shared *statements
	tx     *sql.Tx
	bound  map[string]*sql.Stmt
}

func (s *txStatements) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := s.bound[query]; ok {
		return statement, nil
	}
	if shared, ok := s.shared.lookUp(query); ok {
		s.bound[query] = s.tx.StmtContext(ctx, shared)
		return s.bound[query], nil
	}
	statement, err := s.tx.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	s.bound[query] = statement
	return statement, nil
}

// compileForLater compiles the transaction's statements for later transactions. It needs the connection that the
// transaction held, so it must run after the commit.
func (s *txStatements) compileForLater(ctx context.Context) {
	for query := range s.bound {
		_, _ = s.shared.prepare(ctx, query) // The next transaction can compile its own.
	}
}
