package daemon

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/postgres"
)

const (
	standbyRetry = time.Second
	// A holder that was replaced comes back, since a node that woke from a pause may have done it.
	// More often than this, it is another program.
	maxReplaced, replacedWithin = 3, 10 * time.Minute
)

// Roles are what one of several nodes does.
type Roles struct{ Link, Work, Web bool }

// RunNode serves as one of the nodes on a PostgreSQL database, until ctx ends or the link is lost for good.
func (c *Core) RunNode(ctx context.Context, roles Roles) error {
	cluster, err := jobs.OpenCluster(ctx, c.location, c.Log)
	if err != nil {
		return err
	}
	defer cluster.Close()
	parts, ctx := errgroup.WithContext(ctx)
	// After an outage the link is opened anew, so it has no pause to cut short.
	defer c.startWorkers(ctx, c.nodeWorkers(roles, func() {}))()
	for topic, bell := range c.ring.forLink() {
		go cluster.Relay(ctx, topic, bell)
	}
	questions, voiceNotes := jobs.Queue{Name: "answer", Bell: c.ring.questions}, jobs.Queue{Name: "hearing", Bell: c.ring.voiceNotes}
	if roles.Work {
		link := remoteLink{c, cluster}
		answering := c.newAnswerWorker(link, link)
		answering.Idle = c.withClusterLock(postgres.Summaries, answering.Idle)
		questions.Work, questions.Workers = answering.Work, c.backends.Concurrency()
		voiceNotes.Work, voiceNotes.Workers = c.withClusterLock(postgres.Hearing, answering.Senses.Work), 1
	}
	parts.Go(func() error { return cluster.Dispatch(ctx, questions, voiceNotes) })
	if roles.Link {
		parts.Go(func() error { return c.standBy(ctx, cluster) })
	}
	if roles.Web {
		serve := c.prepareDashboard(ctx)
		parts.Go(func() error { return serve(ctx) })
	}
	c.Log.Info("node started", "link", roles.Link, "work", roles.Work, "web", roles.Web)
	return parts.Wait()
}

// withClusterLock skips work while another node does it, where no lease keeps two from paying for the same call.
func (c *Core) withClusterLock(key postgres.Key, work jobs.Work) jobs.Work {
	return func(ctx context.Context) (next time.Time, err error) {
		if settings := c.Settings.Current(); !settings.WorksUnasked() {
			return work(ctx)
		}
		lock, err := postgres.TryLock(ctx, c.location, key)
		if errors.Is(err, postgres.ErrTaken) {
			return time.Time{}, nil
		} else if err != nil {
			return time.Time{}, err
		}
		defer lock.Release()
		return work(ctx)
	}
}

// standBy holds the link whenever this node can get its lock.
func (c *Core) standBy(ctx context.Context, cluster *jobs.Cluster) error {
	var replaced []time.Time
	for ctx.Err() == nil {
		c.Log.Info("standing by")
		lock, err := postgres.AwaitLock(ctx, c.location, postgres.Link)
		if err == nil {
			err = c.holdLink(ctx, lock, cluster)
		}
		lost, isLost := errors.AsType[*chat.LinkLostError](err)
		switch {
		case ctx.Err() != nil || err == nil:
		case isLost && lost.State == chat.LinkReplaced && (len(replaced) < maxReplaced || time.Since(replaced[len(replaced)-maxReplaced]) > replacedWithin):
			replaced = append(replaced, time.Now())
			c.Log.Warn("the connection was replaced, and will be taken back")
		case errors.Is(err, postgres.ErrLost) || postgres.IsFault(err):
			c.Log.Warn("not holding the link", "cause", err)
		default:
			if isLost {
				c.alert(lost.Error())
			}
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(standbyRetry):
		}
	}
	return nil
}

// holdLink runs the link on keys that are read afresh, since another node may have used them meanwhile.
func (c *Core) holdLink(ctx context.Context, lock *postgres.Lock, cluster *jobs.Cluster) (err error) {
	bot, err := c.newBot(ctx, linkLock{server: lock})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bot.Release()) }()
	if err := bot.RequireLink(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(lock.Context(), stop)()
	bot.startServer(ctx, "other nodes", func(ctx context.Context) error {
		relay{bot, map[chat.Address]bool{}}.listen(ctx, cluster)
		return nil
	})
	c.Log.Info("holding the link")
	err = bot.runLinkAndWorkers(ctx)
	// Whatever WhatsApp said to a node without the lock, it said because another has taken over.
	if lock.Confirm() != nil {
		return postgres.ErrLost
	}
	return err
}
