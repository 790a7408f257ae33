package tool

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/terms"
	"beckon/internal/when"
)

// SetReminder is the Effect that stores a reminder.
type SetReminder struct {
	Wanted when.Reminder
	// For and ForGroup say whom to mention, as in store.Reminder.
	For      store.Member
	ForGroup bool
	sources
}

// Refusal checks that the asker may set it, and hasn't too many already.
func (e SetReminder) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	if refusal := asker.reminderRefusal(e.Wanted); refusal != "" {
		return refusal, nil
	}
	return asker.tooManyReminders(ctx, db, 0)
}

// Apply stores the reminder.
func (e SetReminder) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	asker := commit.Asker
	reminder := remind.New(e.Wanted, asker.Say())
	reminder.Group = asker.Message.Group
	reminder.Member = asker.Message.Sender
	reminder.Message = asker.Message.ID
	reminder.For = e.For
	reminder.ForGroup = e.ForGroup
	var err error
	if reminder.ID, err = commit.AddReminder(ctx, reminder); err != nil {
		return Confirmation{}, err
	}
	if err := commit.AddReminderSources(ctx, reminder, e.sources); err != nil {
		return Confirmation{}, err
	}
	return confirmPending(ctx, commit, reminder.ID, asker.Say().Reminders.Set)
}

// changeReminder is the Effect that gives a reminder a new subject or new times.
type changeReminder struct {
	old    store.Reminder
	wanted when.Reminder
	sources
}

func (e changeReminder) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	if refusal := asker.reminderRefusal(e.wanted); refusal != "" {
		return refusal, nil
	}
	return asker.changeRefusal(ctx, db, e.old)
}

// changed is the reminder as it will be.
func (e changeReminder) changed(asker Asker) store.Reminder {
	wanted := remind.New(e.wanted, asker.Say())
	changed := e.old
	changed.Subject = wanted.Subject
	changed.Due = wanted.Due
	changed.Repeat = wanted.Repeat
	return changed
}

func (e changeReminder) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	changed := e.changed(commit.Asker)
	if err := commit.ChangeReminder(ctx, changed); err != nil {
		return Confirmation{}, err
	}
	if err := e.updateSources(ctx, commit, changed); err != nil {
		return Confirmation{}, err
	}
	return confirmPending(ctx, commit, changed.ID, commit.Asker.Say().Reminders.Changed)
}

// updateSources adds the message that asked for the change, and those that a new subject repeats. The old sources
// stay if the subject keeps any of its words.
func (e changeReminder) updateSources(ctx context.Context, commit Commit, changed store.Reminder) error {
	oldTerms := terms.Strict(e.old.Subject)
	isOld := func(term string) bool { return slices.Contains(oldTerms, term) }
	if changed.Subject != e.old.Subject && !slices.ContainsFunc(terms.Strict(changed.Subject), isOld) {
		if err := commit.ClearReminderSources(ctx, changed.ID); err != nil {
			return err
		}
	}
	return commit.AddReminderSources(ctx, changed, append(slices.Clone(e.sources), commit.Asker.Message))
}

// CancelReminder is the Effect that erases a reminder.
type CancelReminder struct {
	// Old is the reminder as it was read.
	Old store.Reminder
	sources
}

// Refusal checks that the asker may cancel it, and that it hasn't changed.
func (e CancelReminder) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	return asker.changeRefusal(ctx, db, e.Old)
}

// Apply confirms with the whole reminder, so that the wrong one can be seen and set again.
func (e CancelReminder) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	if _, err := commit.CancelReminder(ctx, e.Old.ID); err != nil {
		return Confirmation{}, err
	}
	text := fmt.Sprintf(commit.Asker.Say().Reminders.Removed, commit.Asker.describe(e.Old))
	return Confirmation{Text: text, Reminders: []store.Reminder{e.Old}}, nil
}

// confirmPending confirms a reminder as it is now stored. The format takes its description.
func confirmPending(ctx context.Context, commit Commit, id int64, format string) (Confirmation, error) {
	stored, _, err := commit.Reminder(ctx, id)
	if err != nil {
		return Confirmation{}, err
	}
	madeFrom, err := commit.ReminderSources(ctx, id)
	if err != nil {
		return Confirmation{}, err
	}
	commit.OnCommit(commit.Reminders.Ring)
	text := fmt.Sprintf(format, commit.Asker.describe(stored))
	disappears := func(m store.Message) bool { return !m.Expires.IsZero() }
	if stored.Subject != "" && slices.ContainsFunc(madeFrom, disappears) {
		text += "\n" + commit.Asker.Say().Reminders.OutlivesTimer
	}
	return Confirmation{Text: text, Reminders: []store.Reminder{stored}}, nil
}

// reminderRefusal says why the asker may not have a reminder like this one, or is empty.
func (a Asker) reminderRefusal(wanted when.Reminder) string {
	if refusal := a.Refusal(a.Bot.Reminders); refusal != "" {
		return refusal
	}
	return remind.Objection(a.Bot, wanted, a.Say())
}

// tooManyReminders refuses one more reminder, counting some that aren't stored yet. It is empty if there is room.
func (a Asker) tooManyReminders(ctx context.Context, db store.Reader, unstored int) (string, error) {
	pending, err := db.CountReminders(ctx, a.Message.Group, a.Message.Sender.ID)
	if err != nil {
		return "", err
	}
	if pending+unstored >= a.Bot.MaxReminders {
		return fmt.Sprintf(a.Say().Reminders.TooMany, a.Bot.MaxReminders), nil
	}
	return "", nil
}

// changeRefusal is empty if the asker may change a reminder, and it is still as it was read.
func (a Asker) changeRefusal(ctx context.Context, db store.Reader, read store.Reminder) (string, error) {
	current, found, err := db.Reminder(ctx, read.ID)
	if err != nil {
		return "", err
	}
	isAsRead := current.Subject == read.Subject && current.Due.Equal(read.Due) && current.Repeat == read.Repeat
	if !found || !isAsRead {
		return fmt.Sprintf(a.Say().Reminders.Gone, read.ID), nil
	}
	if !a.MayChange(current) {
		return a.Say().Reminders.NotYours, nil
	}
	return "", nil
}
