package digest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// workOnDigest takes a step toward the latest slot's digest. Any slots before it were missed, and it covers them.
func (b *Background) workOnDigest(ctx context.Context, listed config.Group, group chat.GroupID) (bool, error) {
	plan, now := listed.Bot.Digest, b.DB.Now().In(listed.Bot.Location)
	if plan.Every == config.DigestOff {
		return false, nil
	}
	barred, err := b.DB.AccountMayNotPost(ctx, listed.Address)
	if err != nil {
		return false, err
	}
	if barred && b.audience(listed) == config.ToGroup {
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
	count, err := b.DB.CountBetween(ctx, group, job.After, job.Before)
	if err != nil {
		return false, err
	}
	if settled, err := b.hasBacklogArrived(ctx, listed, group, count); err != nil || !settled && run.Calls == 0 {
		return false, err
	}
	if count < plan.MinMessages {
		run = store.DigestRun{Slot: slot, Covered: run.Covered}
		b.Log.Info("digest skipped", "group", group, "messages", count)
		return true, b.DB.Write(ctx, save)
	}
	return true, b.stepDigest(ctx, listed, job, run)
}

// stepDigest makes one call toward a digest, and records how far that has come.
func (b *Background) stepDigest(ctx context.Context, listed config.Group, job Job, run store.DigestRun) error {
	result, err := b.Step(ctx, job)
	if err != nil {
		return err
	}
	slot := job.Before.Time
	switch {
	case result.Done:
		err := b.DB.Write(ctx, func(tx *store.Tx) error {
			if err := b.publish(ctx, tx, listed, job, result); err != nil {
				return err
			}
			return tx.SetDigestRun(ctx, job.Group, store.DigestRun{Slot: slot, Covered: slot})
		})
		if !errors.Is(err, store.ErrSummaryOutdated) {
			return err
		}
		run.Calls++
	case result.Failure == nil:
		run.Calls += result.Calls
	case isTransient(result.Failure):
		run.Calls = 0
		run.RetryAt = b.DB.Now().Add(retryAfter)
	default:
		// This slot is given up, and the next digest covers its period too.
		run = store.DigestRun{Slot: slot, Covered: run.Covered}
	}
	return b.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetDigestRun(ctx, job.Group, run) })
}

// audience never is a group that is only observed.
func (b *Background) audience(listed config.Group) config.Audience {
	if listed.Bot.Digest.To == config.ToGroup && !b.Infer.Settings.Current().MaySend(listed) {
		return config.ToStore
	}
	return listed.Bot.Digest.To
}

func (b *Background) publish(ctx context.Context, tx *store.Tx, listed config.Group, job Job, result Result) error {
	link, err := tx.Link(ctx)
	if err != nil || result.Count == 0 {
		return err
	}
	bot, now := listed.Bot, b.DB.Now().In(listed.Bot.Location)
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

// hasBacklogArrived reports whether what was written during a downtime has arrived.
func (b *Background) hasBacklogArrived(ctx context.Context, listed config.Group, group chat.GroupID, count int) (bool, error) {
	link, err := b.DB.Link(ctx)
	if settings := b.Infer.Settings.Current(); err != nil || settings.IsPhoneGroup(listed) || !settings.WhatsApp.Enabled {
		return true, err
	}
	pace := b.timingOf(group)
	if !link.Up() || count != pace.count || pace.counted.Before(link.Changed) {
		pace.count, pace.counted = count, b.DB.Now()
	}
	return b.DB.Now().Sub(pace.counted) >= settleFor, nil
}
