package digest

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	retryAfter = 10 * time.Minute
	// A digest that is later than this waits out the quiet hours, whatever time it was set for.
	lateAfter = 30 * time.Minute
	// maxPeriods bounds what one digest covers after downtime or a quiet spell.
	maxPeriods     = 7
	digestLifetime = 6 * time.Hour
	// A run that is further ahead than this was saved under a wrong clock, and isn't waited for.
	clockSlack = 24 * time.Hour
)

// Background makes the summaries that nobody is waiting for.
type Background struct {
	*Summariser
	Outbox *outbox.Outbox
	Log    *slog.Logger

	busy sync.Mutex
	// resting holds back the rolling summaries whose last call failed.
	resting map[chat.GroupID]time.Time
}

// Work makes at most one call. It is for a worker that has found no question waiting.
func (b *Background) Work(ctx context.Context) (time.Time, error) {
	settings := b.Infer.Settings.Current()
	if settings.Model.Backend == config.BackendNone || !b.busy.TryLock() {
		return time.Time{}, nil
	}
	defer b.busy.Unlock()
	for _, listed := range settings.Groups {
		if listed.Bot.Digest.Every == config.DigestOff && !listed.Bot.Summaries.Rolling {
			continue
		}
		if worked, err := b.tend(ctx, listed); err != nil || worked {
			return time.Now(), err
		}
	}
	return time.Time{}, nil
}

func (b *Background) tend(ctx context.Context, listed config.Group) (bool, error) {
	group, found, err := b.DB.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil || !found {
		return false, err
	}
	// The kill switch stops spending too.
	if off, err := b.DB.IsOff(ctx, group.ID); err != nil || off {
		return false, err
	}
	if worked, err := b.schedule(ctx, listed, group.ID); err != nil || worked {
		return worked, err
	}
	if !listed.Bot.Summaries.Rolling || time.Now().Before(b.resting[group.ID]) {
		return false, nil
	}
	called, failed, err := b.Roll(ctx, listed.Bot, group.ID)
	if failed {
		if b.resting == nil {
			b.resting = map[chat.GroupID]time.Time{}
		}
		b.resting[group.ID] = time.Now().Add(min(retryAfter, listed.Bot.Summaries.Checkpoint))
	} else if called && err == nil {
		b.Log.Info("running summary saved", "group", group.ID)
	}
	return called, err
}

// schedule takes a step toward the latest slot's digest. Any slots before it were missed, and it covers them.
func (b *Background) schedule(ctx context.Context, listed config.Group, group chat.GroupID) (bool, error) {
	plan, now := listed.Bot.Digest, time.Now().In(listed.Bot.Location)
	if plan.Every == config.DigestOff {
		return false, nil
	}
	slot := plan.Slots().Last(now)
	run, started, err := b.DB.DigestRun(ctx, group)
	save := func(tx *store.Tx) error { return tx.SetDigestRun(ctx, group, run) }
	switch {
	case err != nil:
		return false, err
	case !started, run.Slot.Sub(now) > clockSlack, run.RetryAt.Sub(now) > clockSlack:
		b.Log.Info("digests start anew", "group", group)
		run = store.DigestRun{Slot: slot, Covered: slot}
		return true, b.DB.Write(ctx, save)
	case !slot.After(run.Slot) || now.Before(run.RetryAt):
		return false, nil
	case b.audience(listed) != config.ToStore && now.Sub(slot) > lateAfter && plan.Quiet.Holds(now):
		return false, nil
	}
	since := slot
	for i := 0; i < maxPeriods && since.After(run.Covered); i++ {
		since = plan.Slots().Last(since.Add(-time.Minute))
	}
	if since.Before(run.Covered) {
		since = run.Covered
	}
	job := Job{Bot: listed.Bot, Group: group, After: store.Before(since), Before: store.Before(slot), Calls: run.Calls}
	if count, err := b.DB.CountBetween(ctx, group, job.After, job.Before); err != nil {
		return false, err
	} else if count < plan.MinMessages {
		run = store.DigestRun{Slot: slot, Covered: run.Covered}
		b.Log.Info("digest skipped", "group", group, "messages", count)
		return true, b.DB.Write(ctx, save)
	}
	return true, b.Step(ctx, job, func(tx *store.Tx, result Result) error {
		switch {
		case result.Failure != nil:
			run.Calls, run.RetryAt = 0, time.Now().Add(retryAfter)
		case !result.Done:
			run.Calls++
		default:
			run = store.DigestRun{Slot: slot, Covered: slot}
			if err := b.publish(ctx, tx, listed, job, result); err != nil {
				return err
			}
		}
		return save(tx)
	})
}

// audience never is a group that is only observed.
func (b *Background) audience(listed config.Group) config.Audience {
	if listed.Bot.Digest.To == config.ToGroup && !b.Infer.Settings.Current().Speaks(listed) {
		return config.ToStore
	}
	return listed.Bot.Digest.To
}

func (b *Background) publish(ctx context.Context, tx *store.Tx, listed config.Group, job Job, result Result) error {
	link, err := tx.Link(ctx)
	if err != nil || result.Count == 0 {
		return err
	}
	bot, now := listed.Bot, time.Now().In(listed.Bot.Location)
	post := store.Post{
		Text:       outbox.Render(bot, result.Markdown(bot, phrase.For(result.Text))),
		Summarises: store.Summary{Group: job.Group, Range: result.Range},
		Expires:    bot.Digest.Quiet.Deadline(now, now.Add(digestLifetime)),
	}
	var chats []chat.Address
	switch b.audience(listed) {
	case config.ToGroup:
		chats, post.Kind = []chat.Address{b.Infer.Settings.Current().ChatOf(listed)}, store.PostAnswer
	case config.ToOwner:
		chats, post.Kind = b.Infer.Settings.Current().OwnerChats(link.Account), store.PostNotice
		post.Text = listed.Name + "\n" + post.Text
	case config.ToStore:
	}
	for _, post.Chat = range chats {
		post.Cause = fmt.Sprintf("digest:%d:%d:%s", job.Group, job.Before.Time.Unix(), post.Chat)
		if err := b.Outbox.Add(ctx, tx, post); err != nil {
			return err
		}
	}
	tx.OnCommit(func() { b.Log.Info("digest made", "group", job.Group, "messages", result.Count) })
	return result.store(ctx, tx, job)
}
