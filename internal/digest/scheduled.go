package digest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/language"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// workOnDigest takes a step toward the digest of the latest slot, if that is due, and reports whether it did.
func (b *Background) workOnDigest(ctx context.Context, listed config.Group, group chat.GroupID) (bool, error) {
	plan := listed.Bot.Digest
	if plan.Every == config.DigestOff {
		return false, nil
	}
	mayNotPost, err := b.DB.AccountMayNotPost(ctx, listed.Address)
	if err != nil {
		return false, err
	}
	if mayNotPost && b.audience(listed) == config.ToGroup {
		return false, nil
	}
	run, started, err := b.DB.DigestRun(ctx, group)
	if err != nil {
		return false, err
	}
	now := b.DB.Now().In(listed.Bot.Location)
	slot := plan.Slots().Last(now)
	savedByWrongClock := run.Slot.Sub(now) > clockSlack || run.RetryAt.Sub(now) > clockSlack
	if !started || savedByWrongClock {
		b.Log.Info("digests start anew", "group", group)
		return true, b.saveRun(ctx, group, store.DigestRun{Slot: slot, Covered: slot})
	}
	isDue := slot.After(run.Slot) && !now.Before(run.RetryAt)
	waitsOutQuietHours := b.audience(listed) != config.ToStore && now.Sub(slot) > lateAfter && plan.Quiet.Holds(now)
	if !isDue || waitsOutQuietHours {
		return false, nil
	}

	since := periodStart(plan, slot, run.Covered)
	job := Job{Bot: listed.Bot, Group: group, After: store.Before(since), Before: store.Before(slot), Calls: run.Calls}
	count, err := b.DB.CountBetween(ctx, group, job.After, job.Before)
	if err != nil {
		return false, err
	}
	arrived, err := b.hasBacklogArrived(ctx, listed, group, count)
	if err != nil {
		return false, err
	}
	if !arrived && run.Calls == 0 {
		return false, nil
	}
	if count < plan.MinMessages {
		b.Log.Info("digest skipped", "group", group, "messages", count)
		return true, b.saveRun(ctx, group, store.DigestRun{Slot: slot, Covered: run.Covered})
	}
	until, mustWait, err := b.AwaitTranscripts(ctx, job, run.HearingUntil)
	if err != nil {
		return false, err
	}
	if !until.Equal(run.HearingUntil) {
		run.HearingUntil = until
		return true, b.saveRun(ctx, group, run)
	}
	if mustWait {
		return false, nil
	}
	return true, b.stepDigest(ctx, listed, job, run)
}

// periodStart is where a slot's digest begins: at the end of the last one, so that it covers slots that
// were missed, but at most maxPeriods back.
func periodStart(plan config.Digest, slot, covered time.Time) time.Time {
	start := slot
	for range maxPeriods {
		start = plan.Slots().Last(start.Add(-time.Minute))
		if !start.After(covered) {
			return covered
		}
	}
	return start
}

func (b *Background) saveRun(ctx context.Context, group chat.GroupID, run store.DigestRun) error {
	return b.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetDigestRun(ctx, group, run) })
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
	return b.saveRun(ctx, job.Group, run)
}

// audience is who gets a group's digests. One that is meant for a group which is only observed is just stored.
func (b *Background) audience(listed config.Group) config.Audience {
	if listed.Bot.Digest.To == config.ToGroup && !b.Infer.Settings.Current().MaySend(listed) {
		return config.ToStore
	}
	return listed.Bot.Digest.To
}

// publish stores a finished digest, and queues it for its audience.
func (b *Background) publish(ctx context.Context, tx *store.Tx, listed config.Group, job Job, result Result) error {
	if result.Count == 0 {
		return nil
	}
	link, err := tx.Link(ctx)
	if err != nil {
		return err
	}
	bot, settings := listed.Bot, b.Infer.Settings.Current()
	now := tx.Now().In(bot.Location)
	post := store.Post{
		Text:       outbox.Render(bot, result.Markdown(bot, language.ForDigest(bot, result.Text))),
		Summarises: store.Summary{Group: job.Group, Range: result.Range, Responses: result.Responses},
		Expires:    bot.Digest.Quiet.Deadline(now, now.Add(digestLifetime)),
	}
	var chats []chat.Address
	switch b.audience(listed) {
	case config.ToGroup:
		chats = []chat.Address{settings.ChatOf(listed)}
		post.Kind = store.PostAnswer
	case config.ToOwner:
		chats = settings.OwnerChats(link.Account)
		post.Kind = store.PostNotice
		post.Text = listed.Name + "\n" + post.Text
	case config.ToStore:
	}
	for _, address := range chats {
		post.Chat = address
		post.Cause = fmt.Sprintf("digest:%d:%d:%s", job.Group, job.Before.Time.Unix(), address)
		if err := b.Outbox.Add(ctx, tx, post); err != nil {
			return err
		}
	}
	tx.OnCommit(func() { b.Log.Info("digest made", "group", job.Group, "messages", result.Count) })
	return result.store(ctx, tx, job)
}

// hasBacklogArrived reports whether what was written while the bot was down has been delivered. It takes that
// to be so once the link is up and the period's count of messages has stood still for a moment.
func (b *Background) hasBacklogArrived(
	ctx context.Context, listed config.Group, group chat.GroupID, count int,
) (bool, error) {
	settings := b.Infer.Settings.Current()
	if settings.IsPhoneGroup(listed) || !settings.WhatsApp.Enabled {
		return true, nil
	}
	link, err := b.DB.Link(ctx)
	if err != nil {
		return false, err
	}
	timing := b.timingOf(group)
	if !link.Up() || count != timing.count || timing.counted.Before(link.Changed) {
		timing.count = count
		timing.counted = b.DB.Now()
	}
	return b.DB.Now().Sub(timing.counted) >= settleFor, nil
}
