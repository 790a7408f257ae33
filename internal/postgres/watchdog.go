package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// silenceLimit is how long a connection waits for the server before the watchdog asks about it. It is
	// longer than the five seconds between the pings of River's listener, and than a transaction may idle.
	silenceLimit = 7 * time.Second
	// answerLimit is how long the server has to answer the watchdog's question.
	answerLimit = 5 * time.Second

	tooManyConnections = "53300"
)

var errSilent = errors.New("the database server has stopped answering on this connection")

// watchdog closes the dead connections of one pool. TCP can't tell them where a proxy or a frozen server
// still acknowledges packets, and a fixed deadline would cut off a migration or a big erasure. So when a
// connection has waited for a while, the watchdog asks on a new one whether its session is at work.
type watchdog struct {
	// unwatched makes the connections on which the watchdog asks.
	unwatched *pgx.ConnConfig

	mu   sync.Mutex
	open map[*watchedConn]bool
}

// watchConnections puts the connections that config will make under one watchdog.
func watchConnections(config *pgx.ConnConfig) {
	w := &watchdog{unwatched: config.Copy(), open: map[*watchedConn]bool{}}
	config.DialFunc = w.dial
	config.AfterConnect = recordSessionProcess
}

func (w *watchdog) dial(ctx context.Context, network, address string) (net.Conn, error) {
	socket, err := w.unwatched.DialFunc(ctx, network, address)
	if err != nil {
		return nil, err
	}
	conn := &watchedConn{Conn: socket, watchdog: w}
	conn.noteActivity()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.open[conn] = true
	return conn, nil
}

// recordSessionProcess asks for the session's process, since a proxy may give its own number in the handshake.
func recordSessionProcess(ctx context.Context, conn *pgconn.PgConn) error {
	results, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil {
		return err
	}
	if len(results) != 1 || len(results[0].Rows) != 1 {
		return errors.New("the server didn't name the session's process")
	}
	process, err := strconv.ParseInt(string(results[0].Rows[0][0]), 10, 64)
	if err != nil {
		return err
	}
	socket := conn.Conn()
	if encrypted, ok := socket.(*tls.Conn); ok {
		socket = encrypted.NetConn()
	}
	if watched, ok := socket.(*watchedConn); ok {
		watched.process.Store(process)
	}
	return nil
}

// closeIfDead closes a silent connection unless its session is busy. It runs from the moment that a read or a write
// has waited for silenceLimit, until that ends.
func (w *watchdog) closeIfDead(conn *watchedConn, ended <-chan struct{}) {
	for {
		if w.isDead(conn) {
			w.closeDead(conn)
			return
		}
		select {
		case <-ended:
			return
		case <-time.After(silenceLimit):
		}
	}
}

func (w *watchdog) isDead(conn *watchedConn) bool {
	if !conn.isSilent() || w.isSessionBusy(conn.process.Load()) {
		return false
	}
	// The server's answer may have arrived while the watchdog was asking.
	return conn.isSilent()
}

// isSessionBusy reports whether a session has a reason not to have answered yet.
func (w *watchdog) isSessionBusy(process int64) bool {
	conn, err := pgx.ConnectConfig(context.Background(), w.unwatched)
	if err != nil {
		// A server that is full can't be asked, but it is alive.
		return hasCode(err, tooManyConnections)
	}
	ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
	defer cancel()
	defer conn.Close(ctx)
	// A session that waits for us while we wait for it is cut off, unless its answer has only just left.
	const question = `SELECT EXISTS (SELECT 1 FROM pg_stat_activity WHERE pid = $1
		AND (wait_event_type IS DISTINCT FROM 'Client' OR state_change > now() - interval '2 seconds'))`
	var isBusy bool
	if err := conn.QueryRow(ctx, question, process).Scan(&isBusy); err != nil {
		return false
	}
	return isBusy
}

// closeDead closes a dead connection and the pool's idle ones. Those have probably died too, and each would make
// its next user wait as long again.
func (w *watchdog) closeDead(dead *watchedConn) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for conn := range w.open {
		isIdle := conn.waiting.Load() == 0 && conn.isSilent()
		if conn == dead || isIdle {
			conn.givenUp.Store(true)
			_ = conn.Conn.Close() // Its user gets errSilent.
		}
	}
}

// watchedConn is a socket that calls its watchdog when a read or a write waits for long.
type watchedConn struct {
	net.Conn
	watchdog *watchdog
	// process is the session's number on the server, or zero before it has logged in.
	process atomic.Int64
	// waiting counts the reads and writes under way.
	waiting    atomic.Int32
	lastActive atomic.Pointer[time.Time]
	givenUp    atomic.Bool
}

func (c *watchedConn) Read(data []byte) (int, error) { return c.watch("read", c.Conn.Read, data) }

func (c *watchedConn) Write(data []byte) (int, error) { return c.watch("write", c.Conn.Write, data) }

// watch runs a read or a write, and has the watchdog look at the connection if that takes longer than silenceLimit.
func (c *watchedConn) watch(operation string, transfer func([]byte) (int, error), data []byte) (int, error) {
	c.noteActivity()
	c.waiting.Add(1)
	ended := make(chan struct{})
	alarm := time.AfterFunc(silenceLimit, func() { c.watchdog.closeIfDead(c, ended) })

	count, err := transfer(data)

	alarm.Stop()
	close(ended)
	c.noteActivity()
	c.waiting.Add(-1)
	if err != nil {
		return count, c.explainFailure(operation, err)
	}
	return count, nil
}

// explainFailure replaces the error of a socket that the watchdog has closed, which would only say "closed".
func (c *watchedConn) explainFailure(operation string, err error) error {
	if !c.givenUp.Load() {
		return err
	}
	return &net.OpError{Op: operation, Net: c.RemoteAddr().Network(), Addr: c.RemoteAddr(), Err: errSilent}
}

func (c *watchedConn) noteActivity() { c.lastActive.Store(new(time.Now())) }

func (c *watchedConn) isSilent() bool { return time.Since(*c.lastActive.Load()) >= silenceLimit }

func (c *watchedConn) Close() error {
	c.watchdog.mu.Lock()
	defer c.watchdog.mu.Unlock()
	delete(c.watchdog.open, c)
	return c.Conn.Close()
}
