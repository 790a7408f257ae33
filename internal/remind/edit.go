package remind

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/config"
	"beckon/internal/language"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/trigger"
	"beckon/internal/when"
)

// maxEdits bounds the confirmations that editing a reminder's request can cause, since no throttle applies to an edit.
const maxEdits = 3

// Edit is a change to a message, which may be the request or another source of reminders, polls and lessons. Both
// texts are without the trigger.
type Edit struct {
	Message       store.Message
	Before, After string
	// Preview is the one that the message has after the edit.
	Preview string
	// Caption is what the sender has typed after the edit. It is read only if the message is a card.
	Caption string
	// SenderMayNotSet means that the sender may not set reminders now, as after a demotion. The edit may then mend
	// a reminder's typos or end it, but can't make another of it.
	SenderMayNotSet bool
	// RewordedNote is the ID of a note that has already been given the new words, or zero.
	RewordedNote int64
}

// Outcome is what to tell a member about one reminder whose request they have edited.
type Outcome struct {
	// Cause names the post that tells them.
	Cause string
	Text  string
	// Shown is the reminder that Text describes. It is zero if the reminder was cancelled.
	Shown store.Reminder
}

// Queue adds the post that tells the member, in reply to the edited request.
func (o Outcome) Queue(
	ctx context.Context, tx *store.Tx, out outbox.Thread, prefix string, edited store.Message,
) error {
	post := store.Post{
		Cause: o.Cause, Kind: store.PostConfirmation, Chat: out.Chat, Text: prefix + o.Text, Quoted: edited.ID,
	}
	if o.Shown.ID == 0 {
		// It repeats nothing, so a further edit doesn't keep it from being sent.
		return out.Add(ctx, tx, post)
	}
	post.Repeats = []store.Message{edited}
	if err := out.Add(ctx, tx, post); err != nil {
		return err
	}
	return tx.AddReminderPost(ctx, o.Shown, post.Cause)
}

// ApplyEdit brings what was made from a message in line with its new text. It returns an Outcome for each reminder
// that the message asked for. If it was only another source of a reminder or a poll, the Worker tells the asker.
func ApplyEdit(ctx context.Context, tx *store.Tx, bot config.Bot, edit Edit, now time.Time) ([]Outcome, error) {
	if err := applySourceEdit(ctx, tx, edit); err != nil {
		return nil, err
	}
	if err := tx.EraseReminderPosts(ctx, edit.Message); err != nil {
		return nil, err
	}
	reminders, err := tx.RemindersAskedBy(ctx, edit.Message.ID)
	if err != nil {
		return nil, err
	}
	if len(reminders) == 0 {
		return nil, nil
	}
	request := editedRequest{Edit: edit, bot: bot, now: now, hasSeveral: len(reminders) > 1}
	var outcomes []Outcome
	for _, reminder := range reminders {
		outcome, err := request.applyTo(ctx, tx, reminder)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// editedRequest is an edit of a message that asked for reminders.
type editedRequest struct {
	Edit
	bot config.Bot
	now time.Time
	// hasSeveral means that more than one of its reminders is pending.
	hasSeveral bool
}

// applyTo changes, keeps or cancels one of the request's reminders.
func (e editedRequest) applyTo(ctx context.Context, tx *store.Tx, reminder store.Reminder) (Outcome, error) {
	edits, err := countEdits(ctx, tx, reminder)
	if err != nil {
		return Outcome{}, err
	}
	phrases := language.ForLater(e.bot, reminder.Lang)
	say := phrases.Reminders
	outcome := Outcome{Cause: editCause(reminder, edits)}
	changed, isKnown := e.follow(reminder)
	if !isKnown || edits == maxEdits {
		if _, err := tx.CancelReminder(ctx, reminder.ID); err != nil {
			return Outcome{}, err
		}
		outcome.Text = fmt.Sprintf(say.CancelledByEdit, reminder.ID)
		return outcome, nil
	}
	outcome.Shown = changed
	description := Describe(changed, e.bot.Location, phrases.Lang)
	if changed.Subject == reminder.Subject && changed.Due.Equal(reminder.Due) && changed.Repeat == reminder.Repeat {
		outcome.Text = fmt.Sprintf(say.KeptAfterEdit, description)
		return outcome, nil
	}
	if err := tx.UpdateReminder(ctx, changed); err != nil {
		return Outcome{}, err
	}
	outcome.Text = fmt.Sprintf(say.Changed, description)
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

// follow returns a reminder as it should be after the edit, or false if that can't be known without a model.
func (e editedRequest) follow(reminder store.Reminder) (store.Reminder, bool) {
	if _, typed := e.typedTexts(); when.AsksForPrivacy(typed) {
		return store.Reminder{}, false
	}
	typos, onlyMendsTypos := findMendedTypos(e.Before, e.After)
	// The grammar reads one reminder, which mentions whoever asked.
	isPlain := !e.hasSeveral && reminder.For.ID == 0 && !reminder.ForGroup
	// A mended word may change what the grammar reads as the time, but a later message has overruled that.
	wouldUndoChange := reminder.Amended && onlyMendsTypos
	if isPlain && !wouldUndoChange && !e.SenderMayNotSet {
		if wanted, isRead := e.reread(reminder); isRead {
			return e.withWanted(reminder, wanted)
		}
	}
	// "Dan" in place of "Dana" is another member.
	renamesMember := typos.mend(reminder.For.Name) != reminder.For.Name
	reminder.Subject = typos.mend(reminder.Subject)
	return reminder, onlyMendsTypos && !renamesMember
}

// typedTexts returns what the grammar may read of the two texts, which leaves out a card's own words.
func (e editedRequest) typedTexts() (before, after string) {
	if !e.Message.IsCard {
		return e.Before, e.After
	}
	return trigger.Strip(e.Message.Caption, e.bot.Triggers), trigger.Strip(e.Caption, e.bot.Triggers)
}

// reread returns what the grammar says that the reminder should be now. The time is zero if it stays as it is.
func (e editedRequest) reread(reminder store.Reminder) (when.Reminder, bool) {
	asked := e.Message.Time.In(e.bot.Location)
	typedBefore, typedAfter := e.typedTexts()
	before, verdictBefore := when.Read(typedBefore, asked)
	after, verdict := when.Read(typedAfter, asked)
	hasGrammarsSubject := (verdictBefore == when.Understood || verdictBefore == when.NoTime) &&
		oneLine(before.Subject) == reminder.Subject
	if !hasGrammarsSubject && !when.IsCertain(typedBefore, asked) {
		// The model set it. The grammar can take over only if the new text says all that there is to say.
		return after, !reminder.Amended && when.IsCertain(typedAfter, asked)
	}

	// A time that the edit leaves alone may since have been given in answer to "when?", or changed.
	keepsTime := verdict == verdictBefore && after.Due.Equal(before.Due) && after.Repeat == before.Repeat
	isRead := verdict == when.Understood || (verdict == when.NoTime && keepsTime)
	if keepsTime {
		after = when.Reminder{Subject: after.Subject}
	}
	if reminder.Amended && !hasGrammarsSubject {
		// A later message gave the subject. It stays, unless it has words that the edit takes back.
		after.Subject = reminder.Subject
		return after, isRead && !e.removesWordsOf(reminder.Subject)
	}
	return after, isRead
}

// withWanted returns a reminder with the subject and any time that reread found, or false if it may not be set.
func (e editedRequest) withWanted(reminder store.Reminder, wanted when.Reminder) (store.Reminder, bool) {
	if Objection(e.bot, wanted, phrase.In(reminder.Lang)) != "" {
		return store.Reminder{}, false
	}
	reminder.Subject = oneLine(wanted.Subject)
	if wanted.Due.IsZero() {
		return reminder, true
	}
	reminder.Due = wanted.Due
	reminder.Repeat = wanted.Repeat.String()
	if reminder.Repeat != "" && !reminder.Due.After(e.now) {
		reminder.Due = wanted.Repeat.Next(reminder.Due, e.now.In(e.bot.Location))
	}
	return reminder, reminder.Due.After(e.now)
}
