package remind

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/language"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// describeLessonRemovals says which lessons went, by their numbers or their count. Even a title may have the words
// that were taken back.
func describeLessonRemovals(say phrase.Lessons, removals []store.Removal) string {
	var notes []string
	var items, documents int
	for _, removal := range removals {
		switch removal.LessonKind {
		case store.LessonNote:
			notes = append(notes, fmt.Sprintf("#%d", removal.Lesson))
		case store.LessonItem:
			items++
		case store.LessonDocument:
			documents++
		}
	}
	lines := []string{say.SourceGone}
	if len(notes) > 0 {
		lines = append(lines, fmt.Sprintf(say.NotesGone, strings.Join(notes, ", ")))
	}
	if items > 0 {
		lines = append(lines, fmt.Sprintf(say.ItemsGone, items))
	}
	if documents > 0 {
		lines = append(lines, fmt.Sprintf(say.DocumentsGone, documents))
	}
	return strings.Join(lines, "\n")
}

// queueLessonConfirmations is queueConfirmations for what was taught.
func (w Worker) queueLessonConfirmations(ctx context.Context) error {
	lessons, err := w.DB.UnconfirmedLessons(ctx)
	if err != nil {
		return err
	}
	for _, first := range lessons {
		to, canSend, err := w.findDestination(ctx, first.Group)
		if err != nil {
			return err
		}
		if !canSend {
			continue
		}
		err = w.DB.Write(ctx, func(tx *store.Tx) error { return w.queueLessonConfirmation(ctx, tx, first, to) })
		if err != nil {
			return err
		}
	}
	return nil
}

// queueLessonConfirmation adds one post for a lesson and for those that were confirmed with it. It quotes nothing,
// because the request may have gone.
func (w Worker) queueLessonConfirmation(ctx context.Context, tx *store.Tx, first store.Lesson, to destination) error {
	lessons, err := tx.UnconfirmedWith(ctx, first)
	if err != nil {
		return err
	}
	if len(lessons) == 0 {
		return nil
	}
	say := language.ForLater(to.bot, first.Lang).Lessons
	var lines []string
	for _, l := range lessons {
		lines = append(lines, describeKept(say, l))
	}
	lines = append(lines, say.Outlives)
	post := store.Post{
		// AddLessonPost keeps it from being queued twice, so the cause need only be new.
		Cause: fmt.Sprintf("confirmation:lesson:%d:%s", first.ID, chat.NewOutgoingID()),
		Kind:  store.PostConfirmation, Chat: to.address, Under: first.Under, Member: first.Author.ID,
		Text: to.bot.Prefix + "@" + first.Author.Label() + " " + strings.Join(lines, "\n"),
	}
	if err := w.Add(ctx, tx, post); err != nil {
		return err
	}
	return tx.AddLessonPost(ctx, lessons, post.Cause)
}

func describeKept(say phrase.Lessons, l store.Lesson) string {
	switch l.Kind {
	case store.LessonNote:
		return fmt.Sprintf(say.NoteKept, l.ID, l.Title, l.Text)
	case store.LessonItem:
		return fmt.Sprintf(say.ItemKept, l.Title, l.Text)
	case store.LessonDocument:
	}
	return fmt.Sprintf(say.DocumentKept, l.Title)
}
