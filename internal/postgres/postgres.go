// Package postgres opens connections to PostgreSQL, and holds the locks that keep work to one node at a time.
package postgres

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	connectTimeout = 5 * time.Second
	// unacknowledgedLimit is how long sent data may go without an acknowledgement from the other host.
	unacknowledgedLimit = 15 * time.Second
)

// IsURL tells a server's address from a file's path.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// parse reads a URL, and adds the timeouts and the watchdog that every connection gets.
func parse(url string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// The library's own message may quote a password.
		return nil, errors.New("the database's URL can't be read; write it like postgres://user@host/name")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// A server that vanishes without a word is noticed in seconds, and not in minutes.
	dialer := &net.Dialer{
		Timeout:         config.ConnectTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 3},
		Control:         limitRetransmission,
	}
	config.DialFunc = dialer.DialContext
	// A node that is paused inside a transaction must not keep its locks from the others.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = "5s"
	// The same holds for a node that vanishes while the server is sending to it.
	config.RuntimeParams["tcp_user_timeout"] = strconv.FormatInt(unacknowledgedLimit.Milliseconds(), 10)
	watchConnections(config)
	return config, nil
}

// Open returns a pool, which connects only when it is used.
func Open(url string, connections int) (*sql.DB, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool, nil
}

// OpenNative returns pgx's own pool, for callers that need more than database/sql offers.
func OpenNative(ctx context.Context, url string, connections int32) (*pgxpool.Pool, error) {
	connection, err := parse(url)
	if err != nil {
		return nil, err
	}
	config, _ := pgxpool.ParseConfig(url) // The URL has just been parsed without an error.
	config.ConnConfig = connection
	config.MaxConns = connections
	return pgxpool.NewWithConfig(ctx, config)
}

// Describe names a server and a database without the password.
func Describe(url string) string {
	config, err := parse(url)
	if err != nil {
		return "PostgreSQL"
	}
	return fmt.Sprintf("the PostgreSQL database %q on %s", config.Database, config.Host)
}

// IsFault reports whether an error comes from the server or from the connection to it.
func IsFault(err error) bool {
	if _, fromServer := errors.AsType[*pgconn.PgError](err); fromServer {
		return true
	}
	if _, unreachable := errors.AsType[*pgconn.ConnectError](err); unreachable {
		return true
	}
	if network, cutOff := errors.AsType[*net.OpError](err); cutOff {
		return network.Op != "listen"
	}
	return errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.ErrUnexpectedEOF)
}

// IsDiskFault reports whether the server failed a statement because its disk is full, failing or damaged.
func IsDiskFault(err error) bool {
	const (
		diskFull       = "53100"
		ioError        = "58030"
		dataCorrupted  = "XX001"
		indexCorrupted = "XX002"
	)
	fault, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains([]string{diskFull, ioError, dataCorrupted, indexCorrupted}, fault.Code)
}
