package tool

import (
	"context"
	"fmt"

	"beckon/internal/jobs"
	"beckon/internal/phrase"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/when"
)

// SetReminder is the Effect that stores a reminder for the asker.
type SetReminder struct {
	Asker  Asker
	Wanted when.Reminder
	// Bell wakes the worker that posts reminders.
	Bell jobs.Bell
}

// Apply stores the reminder, unless the asker may not set it or has too many already.
func (e SetReminder) Apply(ctx context.Context, tx *store.Tx) (string, error) {
	bot, message, say := e.Asker.Bot, e.Asker.Message, phrase.In(e.Asker.Lang)
	if refusal := e.Asker.Refusal(bot.Reminders); refusal != "" {
		return refusal, nil
	}
	if objection := remind.Objection(bot, e.Wanted, say); objection != "" {
		return objection, nil
	}
	pending, err := tx.CountReminders(ctx, message.Group, message.Sender.ID)
	if err != nil {
		return "", err
	}
	if pending >= bot.MaxReminders {
		return fmt.Sprintf(say.Reminders.TooMany, bot.MaxReminders), nil
	}
	reminder := remind.New(e.Wanted, say)
	reminder.Group = message.Group
	reminder.Member = message.Sender
	reminder.Message = message.ID
	if reminder.ID, err = tx.AddReminder(ctx, reminder); err != nil {
		return "", err
	}
	tx.OnCommit(e.Bell.Ring)
	return fmt.Sprintf(say.Reminders.Set, remind.Describe(reminder, bot.Location, say.Lang)), nil
}
