package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/lesson"
	"beckon/internal/store"
)

func (s *teachingSite) opensGap(group chat.GroupID, question string) int64 {
	asked := s.danaWrites(group, question)
	var id int64
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		id, err = tx.AddGap(ctx, group)
		must(s.t, err)
		return tx.AddGapQuestion(ctx, id, store.GapQuestion{Message: asked.ID, Wording: question}, nil)
	})
	return id
}

// editorOf returns the form of a note's editor, filled in anew.
func (s *teachingSite) editorOf(id int64, title, text string) url.Values {
	return filledIn(s.shows(fmt.Sprint("/teaching/notes/edit?id=", id)), title, text)
}

func filledIn(page, title, text string) url.Values {
	form := hiddenFieldsOf(page)
	form.Set("title", title)
	form.Set("text", text)
	return form
}

func TestGapsAreAnsweredAndDismissed(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	fee := formWithID(s.opensGap(s.group, "what is the fee?"))
	oars := formWithID(s.opensGap(s.group, "<b>who has the oars?"))
	contains(t, s.shows("/teaching"), "what is the fee?", "&lt;b&gt;who has the oars?")

	fee.Set("text", "ask with "+ownKey)
	contains(t, s.refuses("/teaching/gaps/answer", fee), "credential", "ask with")
	fee.Set("text", "20 pounds")
	lacks(t, s.accepts("/teaching/gaps/answer", fee), "what is the fee?")
	s.expect(s.formRequest("/teaching/gaps/answer", fee), http.StatusNotFound)
	contains(t, s.accepts("/teaching/gaps/dismiss", oars), "No gap is open")
	s.hasLessons(store.LessonNote, "fee?: 20 pounds")
}

func TestANoteReplacesAnotherOnlyOnceThatWasShown(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	s.danaTeaches(s.group, store.LessonNote, "Gate code", "4821")
	shown := s.refuses("/teaching/notes", filledIn("", "gate  CODE", "7777"))
	contains(t, shown, "Yours would replace", "7777", "Save and replace")
	s.hasLessons(store.LessonNote, "Gate code: 4821")

	s.accepts("/teaching/notes", filledIn(shown, "Shed code", "1\r\n2"))
	s.hasLessons(store.LessonNote, "Gate code: 4821", "Shed code: 1\n2")
	for range 2 {
		s.accepts("/teaching/notes", filledIn(shown, "Gate code", "7777"))
	}
	s.hasLessons(store.LessonNote, "Shed code: 1\n2", "Gate code: 7777")
}

func TestAnEditOfANoteThatChangedMeanwhileIsRefused(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	old := s.danaTeaches(s.group, store.LessonNote, "Gate", "4821")
	edit := s.editorOf(old.ID, "Front gate", "7777")
	s.write(func(ctx context.Context, tx *store.Tx) error { return tx.EndLesson(ctx, old) })
	newer := s.danaTeaches(s.group, store.LessonNote, "Gate", "5555")

	shown := s.refuses("/teaching/notes/edit", edit)
	contains(t, shown, "changed while you were editing", "5555", "7777")
	s.hasLessons(store.LessonNote, "Gate: 5555")
	s.accepts("/teaching/notes/edit", filledIn(shown, "Front gate", "7777"))
	s.hasLessons(store.LessonNote, "Front gate: 7777")

	edit.Set("text", "8888")
	contains(t, s.refuses("/teaching/notes/edit", edit), "removed or renamed", "8888")
	s.expect(s.formRequest("/teaching/notes/remove", formWithID(newer.ID)), http.StatusNotFound)
}

func TestAnEditedNoteGoesWithTheMemberWhoseWordsItKeeps(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	kept := s.danaTeaches(s.group, store.LessonNote, "Key", "the key is under the flowerpot")
	rewritten := s.danaTeaches(s.group, store.LessonNote, "Gate", "4821")
	s.accepts("/teaching/notes/edit", s.editorOf(kept.ID, "Spare key", "The key is under the red flowerpot."))
	s.accepts("/teaching/notes/edit", s.editorOf(rewritten.ID, "Gate", "7777"))
	s.write(func(ctx context.Context, tx *store.Tx) error {
		must(t, tx.Forget(ctx, s.group, s.dana.ID, tx.Now()))
		return tx.SweepForgotten(ctx)
	})
	s.hasLessons(store.LessonNote, "Gate: 7777")
}

func TestARenamedAnswerOutlivesItsQuestion(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	answer := formWithID(s.opensGap(s.group, "what is the fee?"))
	answer.Set("text", "20 pounds")
	s.accepts("/teaching/gaps/answer", answer)
	s.accepts("/teaching/notes/edit", s.editorOf(1, "Membership", "20 pounds a year"))
	s.write(func(ctx context.Context, tx *store.Tx) error {
		must(t, tx.Forget(ctx, s.group, s.dana.ID, tx.Now()))
		return tx.SweepForgotten(ctx)
	})
	s.hasLessons(store.LessonNote, "Membership: 20 pounds a year")
}

func TestARefusedNoteIsKeptInItsForm(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	old := s.danaTeaches(s.group, store.LessonNote, "Gate", "4821")
	for _, c := range []struct{ title, text, reason string }{
		{strings.Repeat("t", 61), "fine", `title-about" class="error">The note wasn&#39;t saved: a title may`},
		{"Long", strings.Repeat("ש", 1001), `text-about" class="error">The note wasn&#39;t saved: a note may`},
		{"Key", ownKey, "credential"},
	} {
		contains(t, s.refuses("/teaching/notes/edit", s.editorOf(old.ID, c.title, c.text)), c.reason, c.title, c.text)
	}
	s.expect(s.formRequest("/teaching/notes", filledIn("", "Huge", strings.Repeat("x", 1<<20))), http.StatusBadRequest)
	s.hasLessons(store.LessonNote, "Gate: 4821")
}

func TestAListIsChangedByDifferences(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	s.accepts("/teaching/lists", url.Values{"new": {"1"}, "title": {"Shopping"}, "items": {"milk\r\n\r\neggs\nMilk"}})
	s.danaTeaches(s.group, store.LessonItem, "Shopping", "figs")
	for range 2 {
		s.accepts("/teaching/lists", url.Values{"title": {"the shopping list"}, "items": {"<i>tea"}})
		contains(t, s.accepts("/teaching/lists/remove", formWithID(1)), "&lt;i&gt;tea", "member <bdi>Dana")
	}
	s.hasLessons(store.LessonItem, "Shopping: eggs", "Shopping: figs", "Shopping: <i>tea")
}

func TestListsHaveTheLimitsOfTheChat(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	adding := func(title, items string) url.Values { return url.Values{"title": {title}, "items": {items}} }
	var items strings.Builder
	for i := range lesson.MaxItems {
		fmt.Fprintln(&items, "seat", i)
	}
	s.accepts("/teaching/lists", adding("Seats", items.String()))
	contains(t, s.refuses("/teaching/lists", adding("Seats", "stool")), "at most 200 items", `value="stool"`)
	contains(t, s.refuses("/teaching/lists", adding("Keys", ownKey)), "credential")
	contains(t, s.refuses("/teaching/lists", adding("Keys", " \n ")), "at least one item")
	for i := range lesson.MaxLists - 1 {
		s.danaTeaches(s.group, store.LessonItem, fmt.Sprint("Trip ", i), "tent")
	}
	contains(t, s.refuses("/teaching/lists", adding("Keys", "shed")), "at most 30 lists")
}

func TestAFormReachesOnlyItsOwnGroup(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	choir := s.importsChoir()
	note := s.danaTeaches(choir, store.LessonNote, "Crypt", "4821")
	item := s.danaTeaches(choir, store.LessonItem, "Songs", "Gloria")
	open := formWithID(s.opensGap(choir, "who sings?"))
	open.Set("text", "Omer")

	s.expect(s.formRequest("/teaching/notes/remove", formWithID(note.ID)), http.StatusNotFound)
	s.expect(s.formRequest("/teaching/gaps/answer", open), http.StatusNotFound)
	s.expect(s.formRequest("/teaching/gaps/dismiss", open), http.StatusNotFound)
	s.accepts("/teaching/lists/remove", formWithID(item.ID))
	lacks(t, s.shows(fmt.Sprint("/teaching/notes/edit?id=", note.ID)), "4821")
	edit := formWithID(note.ID)
	edit.Set("old-title", "Crypt")
	lacks(t, s.refuses("/teaching/notes/edit", edit), "4821")

	contains(t, s.shows("/teaching/lists?group=Choir"), "Gloria")
	s.accepts("/teaching/gaps/answer?group=Choir", open)
	contains(t, s.accepts("/teaching/notes/remove?group=Choir", formWithID(note.ID)), "Omer")
}

func TestARemovalIsScrubbedAtOnceWhileNoBotRuns(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	note := s.danaTeaches(s.group, store.LessonNote, "Gate", "4821")
	var isTidiedAfterRemoval bool
	s.Running = func() (bool, error) { return false, nil }
	s.Tidy = func(ctx context.Context) error {
		_, isStored, err := s.DB.Lesson(ctx, note.ID)
		isTidiedAfterRemoval = !isStored
		return err
	}
	s.expect(s.formRequest("/teaching/notes/remove", formWithID(note.ID)), http.StatusSeeOther)
	if !isTidiedAfterRemoval {
		t.Error("the janitor didn't run after the removal")
	}
}
