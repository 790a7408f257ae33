package remind

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/language"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/when"
)

const (
	// lateAfter is the delay from which a reminder says that it is late.
	lateAfter    = 2 * time.Minute
	postLifetime = 7 * 24 * time.Hour
	// quotableFor is how long a disappearing message must still have to live, for a reminder to quote it.
	quotableFor = time.Hour
)

// Worker posts the reminders that are due, and tells members of the reminders, polls and lessons that were removed.
// No throttle applies.
type Worker struct{ *outbox.Outbox }

// Work queues a post for every due reminder that can be sent now. The others stay due and get their post
// later, so that it can say that it is late.
func (w Worker) Work(ctx context.Context) (time.Time, error) {
	if err := w.queueRemovals(ctx); err != nil {
		return time.Time{}, err
	}
	if err := w.queueConfirmations(ctx); err != nil {
		return time.Time{}, err
	}
	if err := w.queueLessonConfirmations(ctx); err != nil {
		return time.Time{}, err
	}
	now := w.DB.Now()
	due, next, err := w.DB.DueReminders(ctx, now)
	if err != nil {
		return next, err
	}
	for _, reminder := range due {
		to, canSend, err := w.findDestination(ctx, reminder.Group)
		if err != nil {
			return next, err
		}
		if !canSend {
			continue
		}
		err = w.DB.Write(ctx, func(tx *store.Tx) error { return w.queue(ctx, tx, reminder.ID, to, now) })
		if err != nil {
			return next, err
		}
		// A repeating reminder has a new time now, so Work must look again.
		next = now
	}
	return next, nil
}

// destination is the chat that a reminder is posted in, with the bot's settings there.
type destination struct {
	address chat.Address
	bot     config.Bot
}

// findDestination reports false while a group is unlisted, switched off, out of reach,
// or open only to admins, as some groups are at night.
func (w Worker) findDestination(ctx context.Context, id chat.GroupID) (destination, bool, error) {
	group, err := w.DB.Group(ctx, id)
	if err != nil {
		return destination{}, false, err
	}
	off, err := w.DB.IsOff(ctx, id)
	if err != nil {
		return destination{}, false, err
	}
	link, err := w.DB.Link(ctx)
	if err != nil {
		return destination{}, false, err
	}
	settings := w.Settings.Current()
	address := settings.ChatOf(config.Group{Name: group.Name, Address: group.Address})
	listed, isListed := settings.Listed(address)
	mayNotPost, err := w.DB.AccountMayNotPost(ctx, address)
	if err != nil {
		return destination{}, false, err
	}
	isReachable := link.Up() || settings.IsPhoneGroup(listed)
	return destination{address, listed.Bot}, isListed && !off && !mayNotPost && isReachable, nil
}

// queue adds a due reminder's post to the outbox, and moves the reminder to its next time or ends it.
func (w Worker) queue(ctx context.Context, tx *store.Tx, id int64, to destination, now time.Time) error {
	r, isPending, err := tx.Reminder(ctx, id)
	if err != nil {
		return err
	}
	if !isPending || r.Due.After(now) {
		// It was cancelled or moved, or another worker posted it, since it was found due.
		return nil
	}
	now = now.In(to.bot.Location)
	next, err := nextTime(r, now)
	if err != nil {
		return err
	}
	if err := tx.AdvanceReminder(ctx, r.ID, next); err != nil {
		return err
	}

	post := store.Post{
		Cause: fmt.Sprintf("reminder:%d:%d", r.ID, r.Due.Unix()),
		Kind:  store.PostReminder, Chat: to.address, Under: r.Under, Member: mentionOf(r).ID,
		Text: to.bot.Prefix + dueText(r, language.ForLater(to.bot, r.Lang), now), Expires: now.Add(postLifetime),
	}
	original, found, err := tx.Message(ctx, r.Message)
	if err != nil {
		return err
	}
	// A post is dropped when the message that it quotes disappears, so one that soon will is not quoted.
	disappearsSoon := !original.Expires.IsZero() && original.Expires.Sub(now) <= quotableFor
	if found && !disappearsSoon {
		post.Quoted = original.ID
		post.Repeats = []store.Message{original}
	}
	isHeldBack, err := isHeldBackByMention(ctx, tx.Reader, r, post)
	if err != nil {
		return err
	}
	if isHeldBack {
		post.Member = 0
	}
	if err := w.Add(ctx, tx, post); err != nil {
		return err
	}
	return tx.AddReminderPost(ctx, r, post.Cause)
}

// mentionOf returns the member whom a due reminder mentions, or zero.
func mentionOf(r store.Reminder) store.Member {
	switch {
	case r.ForGroup:
		return store.Member{}
	case r.For.ID != 0:
		return r.For
	}
	return r.Member
}

// isHeldBackByMention is for an announcement group. If a post there quotes nothing, the outbox takes the member whom
// it mentions for its asker, and drops it unless they are an admin. So an admin's reminder only names another member.
func isHeldBackByMention(ctx context.Context, db store.Reader, r store.Reminder, post store.Post) (bool, error) {
	if r.For.ID == 0 || post.Quoted != 0 || post.Under.ID != "" {
		return false, nil
	}
	mentioned, err := db.Member(ctx, r.For.ID)
	if err != nil {
		return false, err
	}
	return db.MayOnlyComment(ctx, post.Chat, mentioned.Person)
}

// nextTime is a reminder's first time after now, or zero if there is none. The times that were missed are
// skipped, so they cause only one post. now must be in the group's time zone.
func nextTime(r store.Reminder, now time.Time) (time.Time, error) {
	if r.Repeat == "" {
		return time.Time{}, nil
	}
	repeat, err := when.ParseRepeat(r.Repeat)
	if err != nil {
		return time.Time{}, fmt.Errorf("read reminder %d: %w", r.ID, err)
	}
	return repeat.Next(r.Due.In(now.Location()), now), nil
}

// dueText is what the group reads when a reminder is due. now must be in the group's time zone.
func dueText(r store.Reminder, say phrase.Table, now time.Time) string {
	// Without a subject, nothing follows the colon.
	text := strings.TrimSpace(strings.TrimSuffix(fmt.Sprintf(say.Reminders.Due, r.Subject), ": "))
	if mentioned := mentionOf(r); mentioned.ID != 0 {
		text = "@" + mentioned.Label() + " " + text
	}
	if now.Sub(r.Due) > lateAfter {
		text += "\n" + fmt.Sprintf(say.Reminders.Late, when.Describe(r.Due.In(now.Location()), say.Lang))
	}
	return text
}
