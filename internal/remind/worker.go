package remind

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/when"
)

const (
	lateAfter    = 2 * time.Minute
	postLifetime = 7 * 24 * time.Hour
)

// Worker posts the reminders that are due. No throttle applies to them.
type Worker struct{ *outbox.Outbox }

// Work posts every due reminder that can be sent now. The others wait, so that they are marked late.
func (w Worker) Work(ctx context.Context) (time.Time, error) {
	now := w.DB.Now()
	due, next, err := w.DB.DueReminders(ctx, now)
	if err != nil || len(due) == 0 {
		return next, err
	}
	link, err := w.DB.Link(ctx)
	if err != nil {
		return next, err
	}
	settings := w.Settings.Current()
	for _, reminder := range due {
		group, err := w.DB.Group(ctx, reminder.Group)
		if err != nil {
			return next, err
		}
		off, err := w.DB.IsOff(ctx, reminder.Group)
		if err != nil {
			return next, err
		}
		address := settings.ChatOf(config.Group{Name: group.Name, Address: group.Address})
		listed, isListed := settings.Listed(address)
		if off || !isListed || !link.Up() && !settings.IsPhoneGroup(listed) {
			continue
		}
		err = w.DB.Write(ctx, func(tx *store.Tx) error {
			return w.queue(ctx, tx, reminder, listed.Bot, store.Post{Chat: address}, now.In(listed.Bot.Location))
		})
		if err != nil {
			return next, err
		}
		next = now
	}
	return next, nil
}

// queue advances a reminder past now, so that the repeats that were missed collapse into this one.
func (w Worker) queue(ctx context.Context, tx *store.Tx, r store.Reminder, bot config.Bot, queue store.Post, now time.Time) error {
	repeat, err := when.ParseRepeat(r.Repeat)
	if err != nil {
		return fmt.Errorf("read reminder %d: %w", r.ID, err)
	}
	due, next := r.Due.In(bot.Location), time.Time{}
	if r.Repeat != "" {
		next = repeat.Next(due, now)
	}
	if advanced, err := tx.AdvanceReminder(ctx, r, next); err != nil || !advanced {
		return err
	}
	say := phrase.In(r.Lang).Reminders
	text := strings.TrimSuffix(fmt.Sprintf(say.Due, r.Subject), ": ")
	if r.Member.ID != 0 {
		text, queue.Member = "@"+r.Member.Label()+" "+text, r.Member.ID
	}
	if now.Sub(due) > lateAfter {
		text += "\n" + fmt.Sprintf(say.Late, when.Describe(due, r.Lang))
	}
	// The request may have disappeared since, or be about to, which would take a post that quotes it along.
	if request, found, err := tx.Message(ctx, r.Message); err != nil {
		return err
	} else if found && (request.Expires.IsZero() || request.Expires.Sub(now) > time.Hour) {
		queue.Quoted, queue.Repeats = request.ID, []store.Message{request}
	}
	queue.Cause, queue.Kind = fmt.Sprintf("reminder:%d:%d", r.ID, due.Unix()), store.PostReminder
	queue.Under = r.Under
	queue.Text, queue.Expires = bot.Prefix+text, now.Add(postLifetime)
	if err := w.Add(ctx, tx, queue); err != nil {
		return err
	}
	return tx.AddReminderPost(ctx, r, queue.Cause)
}
