package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Key names an advisory lock.
type Key int64

// The locks. Their values must stay the same between releases, which may run side by side.
const (
	// Write is held by each writing transaction, so that they run one at a time, as they do in SQLite.
	Write Key = 0xbec0 + iota
	// Migration is held while a schema is upgraded.
	Migration
	// Link is held by the node that is connected to WhatsApp.
	Link
	// Import, Summaries and Hearing keep imports, summaries and transcription each to one node at a time.
	Import
	Summaries
	Hearing
)

const (
	heartbeat = time.Second
	// The server ends a session that has been silent for sessionLimit, which frees its lock. The holder
	// stops trusting it well before that.
	trustFor     = 4 * time.Second
	sessionLimit = "6s"

	// These are the server's codes for errors.
	lockNotAvailable  = "55P03"
	protocolViolation = "08P01"
)

// Errors of a Lock.
var (
	ErrTaken = errors.New("another node holds the lock")
	ErrLost  = errors.New("this node can't confirm that it holds the lock")
	// ErrPooler refuses an address behind which sessions are shared, so that two nodes could hold one lock.
	ErrPooler = errors.New("this address leads to a connection pooler such as PgBouncer, which breaks Beckon's " +
		"locks; give the address of the PostgreSQL server itself")
)

// Lock is an advisory lock that a session of its own holds, for as long as this process keeps speaking to it.
type Lock struct {
	mu        sync.Mutex
	conn      *pgx.Conn
	confirmed atomic.Pointer[time.Time]

	whileHeld context.Context
	markLost  context.CancelFunc
}

// TryLock takes a lock, or fails with ErrTaken.
func TryLock(ctx context.Context, url string, key Key) (*Lock, error) {
	return acquire(ctx, url, key, "1ms")
}

// AwaitLock waits for a lock. The server hands it over as soon as it is free.
func AwaitLock(ctx context.Context, url string, key Key) (*Lock, error) {
	for {
		// Each wait is limited, so that a node that has died doesn't stay in the server's queue for long.
		held, err := acquire(ctx, url, key, "30s")
		if !errors.Is(err, ErrTaken) {
			return held, err
		}
	}
}

// acquire takes a lock on a new connection. It returns ErrTaken after waitLimit, a duration as PostgreSQL writes it.
func acquire(ctx context.Context, url string, key Key, waitLimit string) (*Lock, error) {
	conn, err := connectForLock(ctx, url, waitLimit)
	if err != nil {
		return nil, err
	}
	l := &Lock{conn: conn}
	l.whileHeld, l.markLost = context.WithCancel(context.WithoutCancel(ctx))
	if err := l.take(ctx, key); err != nil {
		l.Release()
		return nil, err
	}
	go l.confirmUntilLost()
	return l, nil
}

func connectForLock(ctx context.Context, url, waitLimit string) (*pgx.Conn, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	config.RuntimeParams["idle_session_timeout"] = sessionLimit
	config.RuntimeParams["lock_timeout"] = waitLimit
	conn, err := pgx.ConnectConfig(ctx, config)
	// PgBouncer uses the same code for a wrong password, so the words matter too.
	if hasCode(err, protocolViolation) && strings.Contains(err.Error(), "unsupported startup parameter") {
		return nil, ErrPooler
	}
	return conn, err
}

func (l *Lock) take(ctx context.Context, key Key) error {
	// A pooler that is told to ignore the settings of a session lets it connect, and drops them.
	var limit string
	err := l.conn.QueryRow(ctx, `SHOW idle_session_timeout`, pgx.QueryExecModeSimpleProtocol).Scan(&limit)
	if err != nil {
		return fmt.Errorf("take a lock: %w", err)
	}
	if limit != sessionLimit {
		return ErrPooler
	}
	_, err = l.conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, key)
	if hasCode(err, lockNotAvailable) {
		return ErrTaken
	}
	if err != nil {
		return fmt.Errorf("take a lock: %w", err)
	}
	return l.Confirm()
}

func hasCode(err error, code string) bool {
	fault, ok := errors.AsType[*pgconn.PgError](err)
	return ok && fault.Code == code
}

func (l *Lock) confirmUntilLost() {
	for l.Confirm() == nil {
		select {
		case <-l.whileHeld.Done():
		case <-time.After(heartbeat):
		}
	}
}

// Confirm asks the server whether the lock's session is alive. Once it has failed, the lock is lost for good.
func (l *Lock) Confirm() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	asked := time.Now()
	ctx, cancel := context.WithTimeout(l.whileHeld, trustFor-heartbeat)
	defer cancel()
	if l.whileHeld.Err() != nil {
		return ErrLost
	}
	if err := l.conn.Ping(ctx); err != nil {
		l.markLost()
		return ErrLost
	}
	l.confirmed.Store(&asked)
	return nil
}

// Held reports whether this node still has the lock. It asks the server only if the last confirmation is old.
func (l *Lock) Held() bool {
	last := *l.confirmed.Load()
	// The wall clock counts too, since the monotonic one stands still while a machine is suspended.
	isRecent := time.Since(last) < trustFor && time.Since(last.Round(0)) < trustFor
	isLost := l.whileHeld.Err() != nil
	if isRecent && !isLost {
		return true
	}
	return l.Confirm() == nil
}

// Context ends when the lock is lost or released.
func (l *Lock) Context() context.Context { return l.whileHeld }

// Release frees the lock by ending its session.
func (l *Lock) Release() {
	l.markLost()
	l.mu.Lock()
	defer l.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), heartbeat)
	defer cancel()
	_ = l.conn.Close(ctx) // The socket is closed in any case.
}
