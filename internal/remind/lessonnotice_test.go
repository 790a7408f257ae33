package remind

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"beckon/internal/phrase"
	"beckon/internal/store"
)

// teach stores a lesson for whoever sent a request.
func (r *rig) teach(
	request store.Message, kind store.LessonKind, title, text string, sources ...store.Message,
) (l store.Lesson) {
	r.t.Helper()
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		l, err = tx.AddLesson(ctx, store.Lesson{
			Group: r.group, Kind: kind, Title: title, Text: text, Author: request.Sender, Request: request.ID,
		}, sources)
		return err
	})
	return l
}

// confirm queues the confirmation of a request, which shows some lessons.
func (r *rig) confirm(request store.Message, shown ...store.Lesson) {
	r.t.Helper()
	post := store.Post{
		Cause: fmt.Sprint("taught:", request.ID), Kind: store.PostConfirmation, Chat: club, Text: "confirmed",
		Quoted: request.ID, Repeats: []store.Message{request},
	}
	r.write(func(ctx context.Context, tx *store.Tx) error {
		r.must(r.Add(ctx, tx, post))
		return tx.AddLessonPost(ctx, shown, post.Cause)
	})
}

func (r *rig) delete(m store.Message) {
	r.t.Helper()
	r.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.DeleteMessage(ctx, r.group, m.ExternalID, m.Sender.ID)
	})
}

func lessonsGone(name string, lines ...string) string {
	return "@" + name + " " + phrase.English().Lessons.SourceGone + "\n" + strings.Join(lines, "\n")
}

func TestEachAuthorGetsOneNoticeForAllTheLessonsThatWent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	source := r.say(r.omer(), "all that we need for the trip", false)
	request := r.say(r.dana, "keep all of that", true)
	r.teach(request, store.LessonNote, "Trip", "on Monday", source)
	r.teach(request, store.LessonNote, "Bus", "at nine", source)
	r.teach(request, store.LessonDocument, "trip.pdf", "", source)
	for i := range 50 {
		r.teach(request, store.LessonItem, "Packing", fmt.Sprint("thing ", i), source)
	}
	r.set(request, store.Reminder{Subject: "pack"}, source)
	r.teach(r.say(r.omer(), "add a tent too", true), store.LessonItem, "Packing", "tent", source)

	r.delete(source)
	r.wantPosts(
		lessonsGone("Dana", "Notes: #1, #2", "Items on lists: 50", "Documents: 1"),
		lessonsGone("Omer", "Items on lists: 1"),
		sourceGone(),
	)
	r.wantPosts()
}

func TestAnEditRemovesOnlyTheLessonsWhoseWordsWent(t *testing.T) {
	t.Parallel()
	const before = "add milk and eggs to the shopping list, and remember the gate code is 4471"
	for after, gone := range map[string][]string{
		"please " + before: nil,
		strings.Replace(before, "remember", "note", 1): nil,
		strings.Replace(before, " and eggs", "", 1):    {"Items on lists: 1"},
		strings.Replace(before, "4471", "4472", 1):     {"Notes: #3"},
		strings.Replace(before, "shopping", "old", 1):  {"Items on lists: 2"},
		"never mind": {"Notes: #3", "Items on lists: 2"},
	} {
		r := newRig(t)
		request := r.say(r.dana, before, true)
		r.teach(request, store.LessonItem, "Shopping", "milk")
		r.teach(request, store.LessonItem, "Shopping", "eggs")
		r.teach(request, store.LessonNote, "Gate code", "4471")
		r.teach(request, store.LessonDocument, "gate.pdf", "")
		r.edit(request, after)
		if gone == nil {
			r.wantPosts()
		} else {
			r.wantPosts(lessonsGone("Dana", gone...))
		}
	}
}

func TestLessonsWhoseConfirmationWasErasedUnsentAreConfirmedAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	earlier := r.say(r.omer(), "add bread", true)
	bread := r.teach(earlier, store.LessonItem, "Shopping", "bread")
	other := r.say(r.omer(), "add zqxjvkw", true)
	private := r.teach(other, store.LessonItem, "Shopping", "zqxjvkw")
	r.confirm(earlier, bread, private)
	r.wantPosts("confirmed")

	request := r.say(r.dana, "add milk, learn this, and remember that we meet at nine", true)
	r.confirm(request, bread, private,
		r.teach(request, store.LessonItem, "Shopping", "milk"),
		r.teach(request, store.LessonDocument, "rules.pdf", ""),
		r.teach(request, store.LessonNote, "Time", "we meet at nine"))
	r.delete(other)
	post := r.wantPosts(strings.Join([]string{
		`@Dana Added to the list "Shopping": milk`, `I have learned the document "rules.pdf".`,
		`Saved note #5, "Time": we meet at nine`, phrase.English().Lessons.Outlives,
	}, "\n"))[0]
	if post.Quoted != 0 || post.Member != r.dana.ID {
		t.Errorf("posted %+v", post)
	}
	// A confirmation that was sent isn't repeated when our copy of it is erased.
	r.wantPosts()
}
