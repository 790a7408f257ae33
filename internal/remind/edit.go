package remind

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/when"
)

// maxEdits bounds the confirmations that editing one message can cause, since no throttle applies to an edit.
const maxEdits = 3

// Edit is a change to the message that asked for a reminder. Both texts are without the trigger.
type Edit struct {
	Request       store.Message
	Before, After string
}

// Outcome is what to tell the member whose edit changed or cancelled a reminder. It is zero if there was none.
type Outcome struct {
	// Cause names the post that tells them.
	Cause string
	Text  string
}

// ApplyEdit changes a reminder to what its edited message now asks for. It cancels the reminder if the grammar
// can't read one from the new text, or if the message has been edited too often.
func ApplyEdit(ctx context.Context, tx *store.Tx, bot config.Bot, edit Edit, now time.Time) (Outcome, error) {
	if err := tx.EraseReminderPosts(ctx, edit.Request); err != nil {
		return Outcome{}, err
	}
	reminder, found, err := tx.ReminderFor(ctx, edit.Request.ID)
	if err != nil {
		return Outcome{}, err
	}
	if !found {
		return Outcome{}, nil
	}
	edits, err := countEdits(ctx, tx, reminder)
	if err != nil {
		return Outcome{}, err
	}
	say := phrase.In(reminder.Lang)
	outcome := Outcome{Cause: editCause(reminder, edits)}
	changed, readable := reread(bot, reminder, edit, now)
	if !readable || edits == maxEdits {
		if _, err := tx.CancelReminder(ctx, reminder.ID); err != nil {
			return Outcome{}, err
		}
		outcome.Text = fmt.Sprintf(say.Reminders.CancelledByEdit, reminder.ID)
		return outcome, nil
	}
	if err := tx.ChangeReminder(ctx, changed); err != nil {
		return Outcome{}, err
	}
	outcome.Text = fmt.Sprintf(say.Reminders.Changed, Describe(changed, bot.Location, changed.Lang))
	return outcome, nil
}

func editCause(reminder store.Reminder, earlierEdits int) string {
	return fmt.Sprintf("reminder-edit:%d:%d", reminder.ID, earlierEdits)
}

// countEdits counts the earlier edits of a reminder, by the posts that confirmed them.
func countEdits(ctx context.Context, tx *store.Tx, reminder store.Reminder) (int, error) {
	for edits := range maxEdits {
		confirmed, err := tx.HasPost(ctx, editCause(reminder, edits))
		if err != nil {
			return 0, err
		}
		if !confirmed {
			return edits, nil
		}
	}
	return maxEdits, nil
}

// reread returns the reminder as the edited message asks for it, or false if it asks for none that may be set.
func reread(bot config.Bot, reminder store.Reminder, edit Edit, now time.Time) (store.Reminder, bool) {
	asked := edit.Request.Time.In(bot.Location)
	before, verdictBefore := when.Read(edit.Before, asked)
	after, verdict := when.Read(edit.After, asked)
	// A reminder that was asked for without a time got one from the answer to "when?", and keeps it.
	keepsTime := verdict == verdictBefore && after.Due.Equal(before.Due) && after.Repeat == before.Repeat
	readable := verdict == when.Understood || (verdict == when.NoTime && keepsTime)
	say := phrase.In(reminder.Lang)
	if !readable || Objection(bot, after, say) != "" {
		return store.Reminder{}, false
	}
	wanted := New(after, say)
	reminder.Subject = wanted.Subject
	if keepsTime {
		return reminder, true
	}
	reminder.Due = wanted.Due
	reminder.Repeat = wanted.Repeat
	if reminder.Repeat != "" && !reminder.Due.After(now) {
		reminder.Due = after.Repeat.Next(reminder.Due, now.In(bot.Location))
	}
	return reminder, reminder.Due.After(now)
}
