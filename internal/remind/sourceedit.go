package remind

import (
	"context"
	"slices"

	"beckon/internal/store"
	"beckon/internal/terms"
	"beckon/internal/transcript"
)

// applySourceEdit removes the reminders, polls and posts which repeat words that an edit has taken out of a message
// other than their request. It removes such lessons too, for which the request is a source like any other.
func applySourceEdit(ctx context.Context, tx *store.Tx, edit Edit) error {
	if err := removeEditedLessons(ctx, tx, edit); err != nil {
		return err
	}
	reminders, err := tx.RemindersMadeFrom(ctx, edit.Message.ID)
	if err != nil {
		return err
	}
	for _, reminder := range reminders {
		isTakenBack, err := takesBackChange(ctx, tx.Reader, edit, reminder)
		if err != nil {
			return err
		}
		if !isTakenBack && !edit.removesWordsOf(reminder.Subject) {
			continue
		}
		if err := tx.RemoveReminder(ctx, reminder); err != nil {
			return err
		}
	}

	posts, err := tx.PostsMadeFrom(ctx, edit.Message.ID)
	if err != nil {
		return err
	}
	for _, post := range posts {
		// Without its text, nothing shows that the link's own copy of a post is free of the words.
		if post.Text != "" && !edit.removesWordsOf(post.Text) {
			continue
		}
		if err := tx.RemovePost(ctx, edit.Message.Group, post.ID); err != nil {
			return err
		}
	}
	return nil
}

// removeEditedLessons tells even an author who made the edit, since they may have meant only to correct the lesson.
func removeEditedLessons(ctx context.Context, tx *store.Tx, edit Edit) error {
	lessons, err := tx.LessonsMadeFrom(ctx, edit.Message.ID)
	if err != nil {
		return err
	}
	for _, l := range lessons {
		// A document's name and words come from its file, and an edit changes only the caption.
		if l.Kind == store.LessonDocument || l.ID == edit.RewordedNote || !edit.removesWordsOf(l.Words()) {
			continue
		}
		if err := tx.RemoveLessonAndTell(ctx, l); err != nil {
			return err
		}
	}
	return nil
}

// takesBackChange reports whether the edited message changed a reminder, and no longer says what it said. The
// subject has no word of "oops, 9pm", but the reminder is wrong once that reads "oops, 10pm".
func takesBackChange(ctx context.Context, db store.Reader, edit Edit, reminder store.Reminder) (bool, error) {
	if edit.Message.ID < reminder.Message {
		return false, nil
	}
	if _, onlyMendsTypos := findMendedTypos(edit.Before, edit.After); onlyMendsTypos {
		return false, nil
	}
	after := terms.Split(edit.After)
	isGone := func(word string) bool { return !slices.Contains(after, word) }
	if !slices.ContainsFunc(terms.Split(edit.Before), isGone) {
		return false, nil
	}
	return db.WasAsked(ctx, edit.Message.ID)
}

// removesWordsOf reports whether a text repeats words that the message had and no longer has.
func (e Edit) removesWordsOf(text string) bool {
	isRepeated := func(version store.Message) bool {
		return len(transcript.Repeated(text, []store.Message{version})) > 0
	}
	old := store.Message{Text: e.Before, Preview: e.Message.Preview, Transcript: e.Message.Transcript}
	edited := store.Message{Text: e.After, Preview: e.Preview, Transcript: e.Message.Transcript}
	if isRepeated(old) && !isRepeated(edited) {
		return true
	}
	// The text may still repeat the rest of a sentence that has lost its name or its number.
	before, after := terms.Split(old.Words()), terms.Split(edited.Words())
	return slices.ContainsFunc(terms.Query(text), func(word terms.Word) bool {
		return slices.Contains(before, word.Text) && !slices.Contains(after, word.Text)
	})
}
