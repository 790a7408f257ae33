// Package daemon builds Beckon's parts, and owns the order in which they start and stop.
package daemon

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"beckon/internal/answer"
	"beckon/internal/config"
	"beckon/internal/digest"
	"beckon/internal/docreader"
	"beckon/internal/forget"
	"beckon/internal/infer"
	"beckon/internal/outbox"
	"beckon/internal/postgres"
	"beckon/internal/setup"
	"beckon/internal/speech"
	"beckon/internal/store"
	"beckon/internal/web"
	"beckon/internal/whatsapp"
)

// Core is what every command needs. Any number of processes may have one open on a data folder.
type Core struct {
	Home     config.Home
	Environ  []string
	Log      *slog.Logger
	Settings *config.Live
	DB       *store.DB

	backends *infer.Backends
	edits    *settingsEdits
	outbox   *outbox.Outbox
	alerts   sync.WaitGroup
	// closing is closed by beginClosing, so that no alert waits for a later try.
	closing      <-chan struct{}
	beginClosing context.CancelFunc
	// downloader fetches a speech model for the set-up's page.
	downloader *setup.Downloader
	// storageAlerted is set from an alert that messages can't be stored until they can again.
	storageAlerted atomic.Bool
	// phoneListener is the outcome of the last try to listen for the phone, or nil if there was none.
	phoneListener atomic.Pointer[web.PhoneListener]
	// location is where the history is: a file's path or a server's URL.
	location string
	// ring has the bells that this process rings when it adds work, and heard has those that its workers wait on.
	// They are the same bells, except on PostgreSQL, where a ring travels through the server to the right node.
	ring, heard bells
}

// Open reads the settings and opens the database, creating the data folder if need be.
// A mistake in the settings stops it only if that setting is among the needs.
func Open(
	ctx context.Context, needs config.Needs, home config.Home, environ []string, log *slog.Logger,
) (*Core, error) {
	if err := home.Create(); err != nil {
		return nil, err
	}
	core := &Core{Home: home, Environ: environ, Log: log, edits: newEdits(log)}
	settings, err := config.NewLiveFor(needs, home, environ, core.edits.record)
	if err != nil {
		return nil, err
	}
	core.Settings = settings
	core.location = cmp.Or(settings.Current().Database, home.Database())
	core.ring = newBells()
	core.heard = core.ring
	if core.Clustered() {
		core.heard = newBells()
	}
	if err := core.awaitRestoredDatabase(ctx); err != nil {
		return nil, err
	}
	core.DB, err = store.Open(ctx, core.location, time.Now)
	if err != nil {
		return nil, err
	}
	lifetime, endLifetime := context.WithCancel(context.Background())
	core.closing = lifetime.Done()
	core.beginClosing = endLifetime
	core.downloader = &setup.Downloader{Home: home, Environ: environ}
	core.backends = infer.NewBackends(core.Settings, core.openBackend)
	core.outbox = &outbox.Outbox{DB: core.DB, Settings: core.Settings, Log: log, Bell: core.ring.outbox}
	return core, nil
}

// Clustered reports whether the database is one that several nodes may share.
func (c *Core) Clustered() bool { return postgres.IsURL(c.location) }

// keysLocation is where the pairing keys are.
func (c *Core) keysLocation() string {
	if c.Clustered() {
		return c.location
	}
	return c.Home.WhatsApp()
}

// Answerer asks the model for someone at a terminal or the dashboard, who sees its failures there.
func (c *Core) Answerer() *answer.Answerer {
	caller := &infer.Caller{DB: c.DB, Settings: c.Settings, Log: c.Log, Backends: c.backends}
	documents := docreader.Reader{Environ: c.Environ}
	return &answer.Answerer{DB: c.DB, Recall: c.Recaller(c.DB), Infer: caller, Documents: documents}
}

// Summariser writes summaries for someone at a terminal, who sees the model's failures there.
func (c *Core) Summariser() *digest.Summariser {
	engines := speech.Engines{Settings: c.Settings}
	return &digest.Summariser{DB: c.DB, Infer: c.Answerer().Infer, CanTranscribe: engines.CanTranscribe}
}

// Janitor erases and scrubs, whether or not the bot runs.
func (c *Core) Janitor() *forget.Janitor {
	return &forget.Janitor{DB: c.DB, Settings: c.Settings, Log: c.Log, Retract: c.retract}
}

// retract removes the link's own copies of some posts, which it keeps with the pairing keys.
func (c *Core) retract(ctx context.Context, posts []string) (done bool, err error) {
	// A key file that is missing for the moment would seem to hold no copy, and then be restored with it.
	if err := c.DB.Check(); err != nil {
		return false, err
	}
	return whatsapp.Retract(ctx, c.keysLocation(), posts)
}

// Close ends any model's process and closes the database.
func (c *Core) Close() error {
	c.downloader.Stop()
	c.beginClosing()
	c.alerts.Wait()
	c.backends.Close()
	return c.DB.Close()
}
