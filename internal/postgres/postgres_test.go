package postgres_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/postgres"
	"beckon/internal/programtest"
	"beckon/internal/storetest"
)

// patience is how long a test waits for an event before it fails.
const patience = 45 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fullPool returns a pool with four idle connections, which lead through a proxy.
func fullPool(t *testing.T) (*sql.DB, *storetest.Proxy) {
	proxy := storetest.NewProxy(t, storetest.Postgres(t))
	pool, err := postgres.Open(proxy.URL, 4)
	must(t, err)
	t.Cleanup(func() { _ = pool.Close() })
	for range 4 {
		conn, err := pool.Conn(t.Context())
		must(t, err)
		defer conn.Close()
	}
	return pool, proxy
}

func TestOnlyDeadConnectionsAreGivenUp(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	// All three wait for the watchdog, so they run at once.
	run := func(pool *sql.DB, statement string) <-chan error {
		conn, err := pool.Conn(ctx)
		must(t, err)
		ended := make(chan error, 1)
		go func() {
			defer conn.Close()
			_, err := conn.ExecContext(ctx, statement)
			ended <- err
		}()
		return ended
	}
	healthy, _ := fullPool(t)
	cutOff, first := fullPool(t)
	unreachable, second := fullPool(t)
	slow := run(healthy, `SELECT pg_sleep(9)`)
	lost := map[string]<-chan error{
		"the open connections": run(cutOff, `SELECT pg_sleep(2)`),
		"all connections":      run(unreachable, `SELECT pg_sleep(2)`),
	}
	first.SilenceOpen()
	second.SilenceAll()

	if err := <-slow; err != nil {
		t.Errorf("a long statement was cut off: %v", err)
	}
	for silenced, ended := range lost {
		if err := <-ended; !postgres.IsFault(err) || ctx.Err() != nil {
			t.Errorf("with %s silent: got %v, want a fault", silenced, err)
		}
	}
	must(t, cutOff.PingContext(ctx))
}

// startPgBouncer returns the address of a database through a pooler with some settings.
func startPgBouncer(t *testing.T, database, settings string) string {
	program := programtest.Find(t, "pgbouncer", "apt install pgbouncer, and put /usr/sbin on the path")
	address, err := url.Parse(database)
	must(t, err)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	password, _ := address.User.Password()
	target := fmt.Sprintf("host=%s port=%s user=%s", address.Hostname(), address.Port(), address.User.Username())
	if password != "" {
		target += " password=" + password
	}
	file := filepath.Join(t.TempDir(), "pgbouncer.ini")
	const layout = "[databases]\n* = %s\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\n" +
		"unix_socket_dir =\nauth_type = any\n%s\n"
	must(t, os.WriteFile(file, fmt.Appendf(nil, layout, target, free.Addr().(*net.TCPAddr).Port, settings), 0o600))
	pooler := exec.CommandContext(t.Context(), program, file)
	if os.Geteuid() == 0 { // It won't run as root.
		pooler.Args = append(pooler.Args, "-u", "nobody")
	}
	must(t, pooler.Start())
	t.Cleanup(func() { _ = pooler.Wait() })
	address.Host = free.Addr().String()
	for deadline := time.After(patience); ; {
		if conn, err := net.Dial("tcp", address.Host); err == nil {
			must(t, conn.Close())
			return address.String()
		}
		select {
		case <-deadline:
			t.Fatal("pgbouncer never listened")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestAPoolerIsRefused(t *testing.T) {
	t.Parallel()
	database := storetest.Postgres(t)
	ignoring := "ignore_startup_parameters = " + strings.Join([]string{
		"idle_session_timeout", "idle_in_transaction_session_timeout", "lock_timeout", "tcp_user_timeout",
	}, ",")
	for name, settings := range map[string]string{
		"as it comes":         "",
		"in session mode":     ignoring + "\npool_mode = session",
		"in transaction mode": ignoring + "\npool_mode = transaction",
	} {
		t.Run(name, func(t *testing.T) {
			_, err := postgres.TryLock(t.Context(), startPgBouncer(t, database, settings), postgres.Link)
			if !errors.Is(err, postgres.ErrPooler) {
				t.Errorf("got %v, want a refusal", err)
			}
		})
	}
	lock, err := postgres.TryLock(t.Context(), database, postgres.Link)
	must(t, err)
	lock.Release()
}
