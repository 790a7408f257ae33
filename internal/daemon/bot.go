package daemon

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/answer"
	"beckon/internal/chat"
	"beckon/internal/digest"
	"beckon/internal/ingest"
	"beckon/internal/jobs"
	"beckon/internal/outbox"
	"beckon/internal/phone"
	"beckon/internal/remind"
	"beckon/internal/senses"
	"beckon/internal/speech"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

// Bot is the one process that holds a data folder and its link. Whenever the link is up, for a
// login or a list of groups too, what arrives is stored: WhatsApp won't deliver it again.
type Bot struct {
	*Core
	Link *whatsapp.Link

	lock    *flock.Flock
	outbox  *outbox.Outbox
	inbox   *ingest.Inbox
	history *historian
	alerts  sync.WaitGroup
	// servers are stopped by Release.
	servers      sync.WaitGroup
	stopServers  []context.CancelFunc
	phoneAddress net.Addr
	// connected rings when the link comes up.
	connected jobs.Bell
	reminders jobs.Bell
}

// Claim takes the data folder, or fails with ErrRunning. It doesn't connect.
func (c *Core) Claim(ctx context.Context) (*Bot, error) {
	lock, err := c.lock(ctx)
	if err != nil {
		return nil, err
	}
	b := &Bot{Core: c, lock: lock, connected: jobs.NewBell(), reminders: jobs.NewBell()}
	b.outbox = &outbox.Outbox{DB: c.DB, Settings: c.Settings, Log: c.Log, Bell: jobs.NewBell()}
	b.inbox = &ingest.Inbox{
		Home: c.Home, DB: c.DB, Settings: c.Settings, Log: c.Log, Outbox: b.outbox, Questions: jobs.NewBell(), Erasures: jobs.NewBell(),
		VoiceNotes: jobs.NewBell(),
	}
	b.history = &historian{Bot: b, bell: jobs.NewBell()}
	b.Link, err = whatsapp.Open(ctx, whatsapp.Options{Path: c.Home.WhatsApp(), Events: linkEvents{b}, Log: c.Log})
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return b, nil
}

// Release disconnects and gives the data folder back.
func (b *Bot) Release() error {
	b.history.finish()
	for _, stop := range b.stopServers {
		stop()
	}
	b.servers.Wait()
	err := b.Link.Close()
	b.alerts.Wait()
	return errors.Join(err, b.lock.Close())
}

func (b *Bot) serve(ctx context.Context, name string, serve func(context.Context) error) {
	ctx, stop := context.WithCancel(ctx)
	b.stopServers = append(b.stopServers, stop)
	b.servers.Go(func() {
		if err := serve(ctx); err != nil {
			b.Log.Error("stopped serving", "server", name, "error", err)
		}
	})
}

// Run serves the groups until ctx ends, or until the link is lost for good: a *chat.LinkLostError.
func (b *Bot) Run(ctx context.Context) error {
	err := b.DB.Write(ctx, func(tx *store.Tx) error {
		// Whoever held a lease is gone, since the data folder is ours.
		if err := tx.ReleaseQuestions(ctx); err != nil {
			return err
		}
		return tx.SetStarted(ctx, time.Now())
	})
	if err != nil {
		return err
	}
	if b.Settings.Current().Phone.Enabled {
		address, err := b.ServePhone(ctx)
		if err != nil {
			return err
		}
		b.Log.Info("listening", "for", "phone", "address", address)
	}
	b.serveDashboard(ctx)
	working, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	for _, w := range b.workers() {
		workers.Go(func() { jobs.Run(working, b.Log.With("worker", w.name), w.bell, w.work) })
	}
	b.Log.Info("started", "groups", len(b.Settings.Current().Groups))
	err = b.listen(ctx)
	stop()
	workers.Wait()
	if lost, ok := errors.AsType[*chat.LinkLostError](err); ok {
		b.alert(lost.Error())
	}
	return err
}

func (b *Bot) listen(ctx context.Context) error {
	if !b.Settings.Current().WhatsApp.Enabled {
		<-ctx.Done()
		return nil
	}
	return b.Link.Run(ctx)
}

type worker struct {
	name string
	bell jobs.Bell
	work jobs.Work
}

func (b *Bot) workers() []worker {
	courier := &outbox.Courier{Outbox: b.outbox, Sender: b.Link, Phone: phone.Replier{Settings: b.Settings, Environ: b.Environ}}
	answerer := b.Answerer()
	answerer.Infer.Outbox = b.outbox
	summaries := &digest.Background{Summariser: &digest.Summariser{DB: b.DB, Infer: answerer.Infer}, Outbox: b.outbox, Log: b.Log}
	sensing := &senses.Senses{Outbox: b.outbox, Source: b.Link, Engines: speech.Engines{Settings: b.Settings, Environ: b.Environ}}
	answering := &answer.Worker{Answerer: answerer, Log: b.Log, Courier: courier, Bell: b.inbox.Questions, Idle: summaries.Work, Reminders: b.reminders, Senses: sensing}
	workers := []worker{
		{"outbox", b.outbox.Bell, courier.Work},
		{"reminders", b.reminders, remind.Worker{Outbox: b.outbox}.Work},
		{"hearing", b.inbox.VoiceNotes, sensing.Work},
		{"forget", b.inbox.Erasures, b.Janitor().Work},
		{"settings", b.edits.bell, (&follower{Bot: b}).work},
		{"numbers", b.connected, (&numberLearner{Bot: b}).work},
		{"history", b.history.bell, b.history.work},
		{"vectors", nil, b.vectorFiller().Work},
		{"feed-watch", nil, (&feedWatch{Bot: b}).work},
		{"phone-watch", nil, b.watchPhone},
		{"memory", nil, new(memoryTrimmer).work},
	}
	for range b.backends.Concurrency() {
		workers = append(workers, worker{"answer", answering.Bell, answering.Work})
	}
	return workers
}
