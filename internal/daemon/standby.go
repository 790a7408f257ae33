package daemon

import (
	"context"
	"errors"
	"time"

	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/postgres"
)

const (
	standbyRetry = time.Second
	// A node whose connection was replaced takes it back, since the cause may be a node that woke from a pause.
	// If that happens more than maxReplaced times in replacedWithin, the cause is another program.
	maxReplaced    = 3
	replacedWithin = 10 * time.Minute
)

// standBy holds the link whenever this node can get its lock, until ctx ends or the link is lost for good.
func (c *Core) standBy(ctx context.Context, cluster *jobs.Cluster) error {
	var replacedAt []time.Time
	for ctx.Err() == nil {
		c.Log.Info("standing by")
		err := c.holdLink(ctx, cluster)
		if ctx.Err() != nil {
			return nil
		}
		lost, isLost := errors.AsType[*chat.LinkLostError](err)
		wasReplaced := isLost && lost.State == chat.LinkReplaced
		switch {
		case wasReplaced && !isReplacedTooOften(replacedAt):
			replacedAt = append(replacedAt, time.Now())
			c.Log.Warn("the connection was replaced, and will be taken back")
		case errors.Is(err, postgres.ErrLost), postgres.IsFault(err):
			c.Log.Warn("not holding the link", "cause", err)
		case isLost:
			c.alert(lost.Error())
			return err
		default:
			if err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(standbyRetry):
		}
	}
	return nil
}

// isReplacedTooOften reports whether the connection has been replaced maxReplaced times in replacedWithin.
func isReplacedTooOften(replacedAt []time.Time) bool {
	if len(replacedAt) < maxReplaced {
		return false
	}
	earliest := replacedAt[len(replacedAt)-maxReplaced]
	return time.Since(earliest) <= replacedWithin
}

// holdLink waits for the link's lock, and runs the link for as long as it has the lock. It reads the pairing
// keys afresh each time, since another node may have used them meanwhile.
func (c *Core) holdLink(ctx context.Context, cluster *jobs.Cluster) (err error) {
	lock, err := postgres.AwaitLock(ctx, c.location, postgres.Link)
	if err != nil {
		return err
	}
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
	stopWatchingLock := context.AfterFunc(lock.Context(), stop)
	defer stopWatchingLock()
	bot.startServer(ctx, "other nodes", func(ctx context.Context) error {
		relay{bot, map[chat.Address]bool{}}.listen(ctx, cluster)
		return nil
	})
	c.Log.Info("holding the link")
	err = bot.runLinkAndWorkers(ctx)
	// If the lock is gone, any error from WhatsApp is only the result of another node taking over.
	if lock.Confirm() != nil {
		return postgres.ErrLost
	}
	return err
}
