package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/web"
)

const dashboardRetry = 5 * time.Second

// Dashboard shows the data folder, whether or not the bot runs.
func (c *Core) Dashboard() *web.Server {
	return &web.Server{
		Home: c.Home, DB: c.DB, Settings: c.Settings, Recall: c.Recaller(c.DB), Log: c.Log,
		Running: c.Running, SettingsError: c.edits.settingsError, ProbeStorage: c.DB.Probe,
		// A janitor has state, so requests can't share one.
		Tidy: func(ctx context.Context) error { return c.Janitor().Finish(ctx) },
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
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	published := publishedListener{listener, flock.New(c.Home.DashboardAddress())}
	if _, err = published.lock.TryLockContext(ctx, lockRetry); err == nil {
		err = os.WriteFile(c.Home.DashboardAddress(), []byte(listener.Addr().String()), 0o600)
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another Beckon serves it")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("publish the dashboard's address: %w", err), published.Close())
	}
	return published, nil
}

// publishedListener holds the address file's lock, which tells a live address from one that a killed server left.
type publishedListener struct {
	net.Listener
	lock *flock.Flock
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

// prepareDashboard listens at once if it can. What it returns serves, and waits for a port that is
// taken while the bot goes on with its groups.
func (c *Core) prepareDashboard(ctx context.Context) func(context.Context) error {
	if !c.Settings.Current().Dashboard.Enabled {
		return func(ctx context.Context) error {
			<-ctx.Done()
			return nil
		}
	}
	listen := func(ctx context.Context) (net.Listener, error) {
		listener, err := c.ListenForDashboard(ctx)
		if err == nil {
			c.Log.Info("listening", "for", "dashboard", "address", listener.Addr())
		}
		return listener, err
	}
	listener, err := listen(ctx)
	if err != nil {
		c.Log.Warn("no dashboard for now", "error", err)
	}
	return func(ctx context.Context) error {
		for err != nil {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(dashboardRetry):
				listener, err = listen(ctx)
			}
		}
		return c.Dashboard().Serve(ctx, listener)
	}
}
