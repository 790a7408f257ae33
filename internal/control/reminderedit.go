package control

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"beckon/internal/config"
	"beckon/internal/lesson"
	"beckon/internal/phrase"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/trigger"
	"beckon/internal/when"
)

// ErrNoSuchReminder is a number that no pending reminder of the group has.
var ErrNoSuchReminder = errors.New("there is no such reminder")

// ReadReminder reads an owner's text as it would read a member's message, but never asks a model. The zone is that of
// now. The error is a BadInput.
func ReadReminder(text string, bot config.Bot, now time.Time) (store.Reminder, error) {
	text = trigger.Strip(text, bot.Triggers)
	if when.AsksForPrivacy(text) {
		return store.Reminder{}, BadInput{InputText, "a reminder can't be private, because it is posted in the group"}
	}
	wanted, verdict := when.Read(text, now)
	if verdict != when.Understood {
		return store.Reminder{}, BadInput{InputText, explainVerdict(verdict)}
	}
	if err := checkReminder(bot, wanted, InputText); err != nil {
		return store.Reminder{}, err
	}
	return remind.New(wanted, phrase.In(phrase.Detect(text))), nil
}

func explainVerdict(verdict when.Verdict) string {
	switch verdict {
	case when.NotAReminder:
		return `that doesn't ask for a reminder; write it like "remind us tomorrow at 8pm to book the court"`
	case when.Past:
		return "that time has passed"
	default:
		return `that doesn't say when clearly enough; write the time like "on 5 March at 20:00" or "in 2 hours"`
	}
}

// checkReminder returns a BadInput for the input that wanted was read from, if it may not be set.
func checkReminder(bot config.Bot, wanted when.Reminder, from Input) error {
	if !utf8.ValidString(wanted.Subject) {
		return BadInput{from, "it must be plain UTF-8 text"}
	}
	if objection := remind.Objection(bot, wanted, phrase.English()); objection != "" {
		return BadInput{from, objection}
	}
	return nil
}

// AddReminder stores an owner's reminder for a listed group, and returns its number.
func AddReminder(
	ctx context.Context, tx *store.Tx, settings *config.Settings, listed config.Group, reminder store.Reminder,
) (int64, error) {
	if !settings.MaySend(listed) {
		reason := fmt.Sprintf("%s is only observed, so no reminder can be posted there", listed.Name)
		return 0, BadInput{InputText, reason}
	}
	group, err := tx.EnsureGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return 0, err
	}
	reminder.Group = group
	return tx.AddReminder(ctx, reminder)
}

// AddReminderOnce is AddReminder for a request that may arrive twice. If an owner has set the same reminder for about
// the same time, it returns that one's number.
func AddReminderOnce(
	ctx context.Context, tx *store.Tx, settings *config.Settings, group StoredGroup, reminder store.Reminder,
) (int64, error) {
	pending, err := tx.Reminders(ctx, group.ID)
	if err != nil {
		return 0, err
	}
	same := slices.IndexFunc(pending, func(r store.Reminder) bool {
		// "In 2 hours" is a little later each time that it is read.
		isAsSoon := r.Due.Sub(reminder.Due).Abs() < time.Minute
		return r.Member.ID == 0 && r.Subject == reminder.Subject && r.Repeat == reminder.Repeat && isAsSoon
	})
	if same >= 0 {
		return pending[same].ID, nil
	}
	return AddReminder(ctx, tx, settings, group.Group, reminder)
}

// ReminderEdit is an owner's change to a reminder. What it leaves alone stays as others may have changed it meanwhile.
type ReminderEdit struct {
	ID int64
	// Text is used only if it differs from OldText, which the owner had in view.
	Text, OldText string
	// When is the new time and any repeat, in words. If it is empty, both stay.
	When string
}

// ChangeReminder gives one of a group's reminders a new text or a new time.
func ChangeReminder(ctx context.Context, tx *store.Tx, group StoredGroup, edit ReminderEdit) error {
	old, err := findReminder(ctx, tx.Reader, group, edit.ID)
	if err != nil {
		return err
	}
	changed := old
	if edit.Text != edit.OldText {
		changed.Subject = lesson.OneLine(edit.Text)
		if err := checkReminder(group.Bot, when.Reminder{Subject: changed.Subject}, InputText); err != nil {
			return err
		}
	}
	if strings.TrimSpace(edit.When) != "" {
		wanted, verdict := when.ReadTime(edit.When, tx.Now().Truncate(time.Second).In(group.Bot.Location))
		if verdict != when.Understood {
			return BadInput{InputTime, explainVerdict(verdict)}
		}
		if err := checkReminder(group.Bot, wanted, InputTime); err != nil {
			return err
		}
		changed.Due = wanted.Due
		changed.Repeat = wanted.Repeat.String()
	}
	if changed == old {
		return nil
	}
	if changed.Subject != old.Subject && !sharesWords(old.Subject, changed.Subject) {
		if err := tx.ClearReminderSources(ctx, old.ID); err != nil {
			return err
		}
	}
	return tx.ChangeReminder(ctx, changed)
}

// CancelReminder erases one of a group's reminders.
func CancelReminder(ctx context.Context, tx *store.Tx, group StoredGroup, id int64) error {
	if _, err := findReminder(ctx, tx.Reader, group, id); err != nil {
		return err
	}
	_, err := tx.CancelReminder(ctx, id)
	return err
}

func findReminder(ctx context.Context, db store.Reader, group StoredGroup, id int64) (store.Reminder, error) {
	reminder, found, err := db.Reminder(ctx, id)
	if err != nil {
		return store.Reminder{}, err
	}
	if !found || reminder.Group != group.ID {
		return store.Reminder{}, ErrNoSuchReminder
	}
	return reminder, nil
}
