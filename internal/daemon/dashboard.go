package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/library"
	"beckon/internal/setup"
	"beckon/internal/web"
)

const dashboardRetry = 5 * time.Second

// Dashboard shows the data folder, whether or not the bot runs.
func (c *Core) Dashboard() *web.Server {
	return &web.Server{
		Home: c.Home, DB: c.DB, Settings: c.Settings, Recall: c.Recaller(c.DB), Log: c.Log,
		Running: c.Running, SettingsError: c.edits.settingsError, ProbeStorage: c.DB.Probe,
		Asker: c.Answerer(), LockImport: c.LockImport,
		PhoneListener: c.readPhoneListener,
		Model:         c.ModelStep(), Downloader: c.downloader,
		Voice: setup.VoiceStep{Home: c.Home, Settings: c.Settings, Environ: c.Environ},
		// A janitor has state, so requests can't share one.
		Tidy:    func(ctx context.Context) error { return c.Janitor().Finish(ctx) },
		Library: func() library.Library { return c.Answerer().Library() },
		WakeWorkers: func() {
			c.ring.reminders.Ring()
			c.ring.erasures.Ring()
		},
	}
}

// ListenForDashboard takes the dashboard's port, and publishes its address until the listener is closed.
func (c *Core) ListenForDashboard(ctx context.Context) (net.Listener, error) {
	if _, err := web.Token(c.Home); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", c.Settings.Current().Dashboard.Listen)
	if err != nil {
		return nil, fmt.Errorf("listen for the dashboard: %w; free the port, or change dashboard.listen", err)
	}
	published := publishedListener{listener, flock.New(c.Home.DashboardAddress())}
	if err := published.publish(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("publish the dashboard's address: %w", err), published.Close())
	}
	return published, nil
}

// publishedListener holds the address file's lock, which tells a live address from one that a killed server left.
type publishedListener struct {
	net.Listener
	lock *flock.Flock
}

// publish locks the address file and writes the listener's address to it.
func (l publishedListener) publish(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	_, err := l.lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another Beckon serves it")
	}
	if err != nil {
		return err
	}
	return os.WriteFile(l.lock.Path(), []byte(l.Addr().String()), 0o600)
}

func (l publishedListener) Close() error { return errors.Join(l.lock.Close(), l.Listener.Close()) }

// DashboardAddress is where some process serves the dashboard, or empty if none does.
func (c *Core) DashboardAddress() (string, error) {
	lock := flock.New(c.Home.DashboardAddress())
	free, err := lock.TryRLock()
	if err != nil {
		return "", fmt.Errorf("look for the dashboard: %w", err)
	}
	if free {
		return "", lock.Close()
	}
	address, err := os.ReadFile(c.Home.DashboardAddress())
	return string(address), err
}

// prepareDashboard takes the dashboard's port at once if it can, and returns a function that serves until its
// ctx ends. If the port is taken, that function waits for it, so that the bot can go on with its groups.
func (c *Core) prepareDashboard(ctx context.Context) (serve func(context.Context) error) {
	if !c.Settings.Current().Dashboard.Enabled {
		return func(ctx context.Context) error {
			<-ctx.Done()
			return nil
		}
	}
	listener, err := c.ListenForDashboard(ctx)
	if err != nil {
		c.Log.Warn("no dashboard for now", "error", err)
		return c.serveDashboardWhenFree
	}
	c.Log.Info("listening", "for", "dashboard", "address", listener.Addr())
	return func(ctx context.Context) error { return c.Dashboard().Serve(ctx, listener) }
}

// serveDashboardWhenFree tries the dashboard's port every few seconds, and serves once it has it.
func (c *Core) serveDashboardWhenFree(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(dashboardRetry):
		}
		listener, err := c.ListenForDashboard(ctx)
		if err != nil {
			// The first failure was logged already.
			continue
		}
		c.Log.Info("listening", "for", "dashboard", "address", listener.Addr())
		return c.Dashboard().Serve(ctx, listener)
	}
}
