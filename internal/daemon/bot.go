package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"beckon/internal/chat"
	"beckon/internal/ingest"
	"beckon/internal/jobs"
	"beckon/internal/postgres"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

// Bot is the one process that holds the link. Whenever the link is up, for a login or a list of
// groups too, what arrives is stored: WhatsApp won't deliver it again.
type Bot struct {
	*Core
	Link *whatsapp.Link

	heldLock  linkLock
	statuses  *statusKeeper
	inbox     *ingest.Inbox
	members   *memberKeeper
	syncParts *syncWorker
	// servers are stopped by Release.
	servers      sync.WaitGroup
	stopServers  []context.CancelFunc
	phoneAddress net.Addr
	stopPhone    context.CancelFunc
	// connected rings when the link comes up.
	connected jobs.Bell
}

// Claim takes the right to the link, or fails with ErrRunning. It doesn't connect.
func (c *Core) Claim(ctx context.Context) (*Bot, error) {
	if !c.Clustered() {
		lock, err := c.lockFolder(ctx)
		if err != nil {
			return nil, err
		}
		return c.newBot(ctx, linkLock{folder: lock})
	}
	lock, err := postgres.TryLock(ctx, c.location, postgres.Link)
	if errors.Is(err, postgres.ErrTaken) {
		return nil, fmt.Errorf("%w; stop every node that has the link role first", ErrRunning)
	}
	if err != nil {
		return nil, err
	}
	return c.newBot(ctx, linkLock{server: lock})
}

// newBot opens the link under a lock that is held already. If that fails, it releases the lock.
func (c *Core) newBot(ctx context.Context, held linkLock) (*Bot, error) {
	b := &Bot{Core: c, heldLock: held, connected: jobs.NewBell()}
	b.inbox = &ingest.Inbox{
		Home: c.Home, DB: c.DB, Settings: c.Settings, Log: c.Log, Outbox: c.outbox,
		Questions: c.ring.questions, Erasures: c.ring.erasures, VoiceNotes: c.ring.voiceNotes,
		Secrets: c.Answerer().Infer.Secrets,
	}
	b.members = &memberKeeper{Core: c}
	b.syncParts = &syncWorker{Bot: b, bell: jobs.NewBell()}
	b.statuses = &statusKeeper{linkEvents: linkEvents{b}}
	options := whatsapp.Options{Path: c.keysLocation(), Events: b.statuses, Log: c.Log}
	if held.server != nil {
		options.Hold = held.server
	}
	link, err := whatsapp.Open(ctx, options)
	if err != nil {
		held.release()
		return nil, err
	}
	b.Link = link
	c.DB.DependOn(link.Keys())
	return b, nil
}

// Release disconnects and gives the right to the link back.
func (b *Bot) Release() error {
	b.syncParts.finish()
	for _, stop := range b.stopServers {
		stop()
	}
	b.servers.Wait()
	defer b.heldLock.release()
	defer b.DB.DependOn(nil)
	// A database file that was deleted a moment ago is lost once its last connection closes, so restore it first.
	restoreErr := b.restoreFiles(context.Background())
	return errors.Join(restoreErr, b.Link.Close())
}

// startServer runs serve in the background, until ctx ends or the Bot is released.
func (b *Bot) startServer(ctx context.Context, name string, startServer func(context.Context) error) {
	ctx, stop := context.WithCancel(ctx)
	b.stopServers = append(b.stopServers, stop)
	b.servers.Go(func() {
		if err := startServer(ctx); err != nil {
			b.Log.Error("stopped serving", "server", name, "error", err)
		}
	})
}

// RequireLink fails if WhatsApp is enabled and no number is linked. If a link was made and then lost, the error
// is a *chat.LinkLostError.
func (b *Bot) RequireLink(ctx context.Context) error {
	if !b.Settings.Current().WhatsApp.Enabled || b.Link.Linked() {
		return nil
	}
	link, err := b.DB.Link(ctx)
	if err != nil {
		return err
	}
	if link.Cause != "" {
		return &chat.LinkLostError{LinkStatus: link.LinkStatus}
	}
	return errors.New(`no number is linked; run "beckon setup" to be walked through it in a browser, ` +
		`or "beckon login" to link one here`)
}

// Run does everything in one process until ctx ends, or until the link is lost for good: a *chat.LinkLostError.
func (b *Bot) Run(ctx context.Context) error {
	b.startServer(ctx, "dashboard", b.prepareDashboard(ctx))
	return b.RunWithoutDashboard(ctx)
}

// RunWithoutDashboard is Run for a process that serves the dashboard already.
func (b *Bot) RunWithoutDashboard(ctx context.Context) error {
	// Whoever held a lease is gone, since the data folder is ours.
	if err := b.DB.Write(ctx, func(tx *store.Tx) error { return tx.ReleaseQuestions(ctx) }); err != nil {
		return err
	}
	err := b.runLinkAndWorkers(ctx)
	if lost, ok := errors.AsType[*chat.LinkLostError](err); ok {
		b.alert(lost.Error())
	}
	return err
}

// runLinkAndWorkers runs the phone's receiver, the workers and the link, until ctx ends or the link is lost.
func (b *Bot) runLinkAndWorkers(ctx context.Context) error {
	if err := b.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetStarted(ctx, tx.Now()) }); err != nil {
		return err
	}
	settings := b.Settings.Current()
	if settings.Phone.Enabled {
		address, err := b.ServePhone(ctx)
		if err != nil {
			return err
		}
		b.Log.Info("listening", "for", "phone", "address", address)
	}
	defer b.scrubBeforeStopping(ctx)
	stopWorkers := b.startWorkers(ctx, b.workers())
	defer stopWorkers()
	b.Log.Info("started", "groups", len(settings.Groups))
	if !settings.WhatsApp.Enabled {
		<-ctx.Done()
		return nil
	}
	return b.Link.Run(ctx)
}

// scrubBeforeStopping takes what was erased in the last moments out of the files, since the next start may be far off.
func (b *Bot) scrubBeforeStopping(ctx context.Context) {
	const limit = 3 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	if _, err := b.Janitor().Scrub(ctx); err != nil {
		b.Log.Warn("erased text stays in the files until the next start", "error", err)
	}
}
