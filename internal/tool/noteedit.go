package tool

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/lesson"
	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// NoteEdit is an edit of a request to remember something. Before and After are the words that follow its verb.
type NoteEdit struct{ Before, After string }

// FollowEdit rewords the note that the asker's message asked for, if the note was that message's own words. It returns
// the new note and its confirmation. They are zero if there is no such note, or if the new words may not be saved.
func (b Notebook) FollowEdit(ctx context.Context, tx *store.Tx, edit NoteEdit) (store.Lesson, string, error) {
	place := slices.IndexFunc(b.Notes, func(n store.Lesson) bool { return b.wasTypedAs(n, edit.Before) })
	if place < 0 || edit.Before == edit.After {
		return store.Lesson{}, "", nil
	}
	old := b.Notes[place]
	others := slices.Delete(slices.Clone(b.Notes), place, place+1)
	title, text := b.cutTitle(edit.After)
	switch {
	case title != "":
	case edit.removesWordOf(old.Title):
		title = note.TitleFor(text)
	default:
		title = old.Title
	}
	// An edit can't be asked for a yes, so it never replaces another note.
	if !old.HasTitle(title) {
		title = note.FreeTitle(others, title)
	}
	asker := b.Asker
	mayTeach := asker.Refusal(asker.Bot.Notes) == "" && asker.mayChangeNote(old)
	isProtected := asker.protectedNote(others, title).ID != 0
	if !mayTeach || isProtected || lesson.CheckNote(title, text, b.Secrets) != lesson.Fine {
		return store.Lesson{}, "", nil
	}

	saved, err := saveNote{title: title, text: text, old: old}.store(ctx, Commit{Tx: tx, Asker: asker})
	if err != nil {
		return store.Lesson{}, "", err
	}
	// The edit took the old words back, so the posts that repeat them go, and the confirmation doesn't show them.
	if err := tx.RemoveLesson(ctx, old); err != nil {
		return store.Lesson{}, "", err
	}
	return saved, fmt.Sprintf(asker.Say().Notes.Saved, asker.describeNote(saved)), nil
}

// wasTypedAs reports whether the asker's message asked for a note, and gave all of its text in this fact. A model may
// have changed its case and punctuation, and chosen its title.
func (b Notebook) wasTypedAs(n store.Lesson, fact string) bool {
	if n.Request != b.Asker.Message.ID {
		return false
	}
	_, text := b.cutTitle(fact)
	words := terms.Split(n.Text)
	return text != "" && (slices.Equal(words, terms.Split(text)) || slices.Equal(words, terms.Split(fact)))
}

func (b Notebook) cutTitle(fact string) (title, text string) {
	if b.Asker.Message.Quoted != 0 {
		return note.CutTitleInReply(fact)
	}
	return note.CutTitle(fact)
}

func (e NoteEdit) removesWordOf(title string) bool {
	before, after := terms.Split(e.Before), terms.Split(e.After)
	return slices.ContainsFunc(terms.Split(title), func(word string) bool {
		return slices.Contains(before, word) && !slices.Contains(after, word)
	})
}
