package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
)

// maxIdleStatements is more than Beckon and whatsmeow use in their daily work. It is for the queries whose text
// varies, such as whatsmeow's inserts of many rows.
const maxIdleStatements = 400

// sqliteConn is what database/sql uses of the driver's connection. The methods that run a query directly are left
// out, so that database/sql prepares every query and closes it afterwards.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type sqliteStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// reusingConn keeps a connection's compiled statements, since compiling one takes longer than running it. pgx does
// the same for PostgreSQL. It needs no lock, because database/sql makes one call at a time on a connection.
//
// SQLite compiles a statement anew on each run if a bare parameter could change its plan, as one in LIMIT always
// can. So frequent queries cast those.
type reusingConn struct {
	sqliteConn
	// idle has the statements that nobody is using, by their text.
	idle map[string]sqliteStatement
}

func newReusingConn(opened driver.Conn) (driver.Conn, error) {
	conn, ok := opened.(sqliteConn)
	if !ok {
		return nil, errors.Join(fmt.Errorf("the SQLite driver's %T lacks a method", opened), opened.Close())
	}
	return &reusingConn{sqliteConn: conn, idle: map[string]sqliteStatement{}}, nil
}

// PrepareContext lends a statement until it is closed. A query that runs again while its rows are still being read
// gets a statement of its own.
func (c *reusingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if statement, ok := c.idle[query]; ok {
		delete(c.idle, query)
		return lentStatement{statement, c, query}, nil
	}
	compiled, err := c.sqliteConn.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	statement, ok := compiled.(sqliteStatement)
	if !ok {
		return nil, errors.Join(fmt.Errorf("the SQLite driver's %T lacks a method", compiled), compiled.Close())
	}
	return lentStatement{statement, c, query}, nil
}

func (c *reusingConn) takeBack(query string, statement sqliteStatement) error {
	if _, ok := c.idle[query]; ok {
		return statement.Close()
	}
	var err error
	if len(c.idle) == maxIdleStatements {
		err = c.closeIdle()
	}
	c.idle[query] = statement
	return err
}

func (c *reusingConn) closeIdle() error {
	var errs []error
	for _, statement := range c.idle {
		errs = append(errs, statement.Close())
	}
	clear(c.idle)
	return errors.Join(errs...)
}

func (c *reusingConn) Close() error { return errors.Join(c.closeIdle(), c.sqliteConn.Close()) }

// lentStatement goes back to its connection when it is closed.
type lentStatement struct {
	sqliteStatement
	conn  *reusingConn
	query string
}

func (s lentStatement) Close() error { return s.conn.takeBack(s.query, s.sqliteStatement) }
