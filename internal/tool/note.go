package tool

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/gap"
	"beckon/internal/lesson"
	"beckon/internal/note"
	"beckon/internal/store"
)

// saveNote is the Effect that stores a note.
type saveNote struct {
	title, text string
	// old is the note with the same title, which this one replaces, or zero.
	old store.Lesson
	// asksAboutOlder has the confirmation ask whether a note that seems to be on the same subject should go. The new
	// note is saved first, so that it isn't lost if no yes comes.
	asksAboutOlder bool
	sources
}

func (e saveNote) wanted() store.Lesson { return store.Lesson{Title: e.title, Text: e.text} }

func (e saveNote) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	if refusal := asker.Refusal(asker.Bot.Notes); refusal != "" {
		return refusal, nil
	}
	notes, err := db.Lessons(ctx, asker.Message.Group, store.LessonNote)
	if err != nil {
		return "", err
	}
	say := asker.Say().Notes
	if protected := asker.protectedNote(notes, e.title); protected.ID != 0 {
		return fmt.Sprintf(say.Protected, protected.ID), nil
	}
	if note.Titled(notes, e.title).ID != e.old.ID {
		return say.ChangedMeanwhile, nil
	}
	if e.old.ID == 0 && len(notes) >= lesson.MaxNotes {
		return fmt.Sprintf(say.TooMany, lesson.MaxNotes), nil
	}
	return "", nil
}

func (e saveNote) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	asker := commit.Asker
	saved, err := e.store(ctx, commit)
	if err != nil {
		return Confirmation{}, err
	}
	say := asker.Say().Notes
	confirmation := Confirmation{Text: fmt.Sprintf(say.Saved, asker.describeNote(saved))}
	if e.old.ID != 0 {
		confirmation.Text = fmt.Sprintf(say.Replaced, asker.describeNote(e.old), asker.describeNote(saved))
		confirmation.Lessons = []store.Lesson{e.old}
	}
	confirmation.Lessons = append(confirmation.Lessons, saved)
	disappears := func(m store.Message) bool { return !m.Expires.IsZero() }
	if asker.Bot.Retention > 0 || disappears(asker.Message) || slices.ContainsFunc(e.sources, disappears) {
		confirmation.Text += "\n" + say.Outlives
	}
	return e.withOlderNote(ctx, commit, saved, confirmation)
}

// store puts the note in the place of the old one.
func (e saveNote) store(ctx context.Context, commit Commit) (store.Lesson, error) {
	asker := commit.Asker
	saved, err := commit.AddLesson(ctx, store.Lesson{
		Group: asker.Message.Group, Kind: store.LessonNote, Title: e.title, Text: e.text,
		Author: asker.Message.Sender, Request: asker.Message.ID, ByOrganiser: asker.IsOrganiser(), Lang: asker.Lang,
	}, e.sources)
	if err != nil {
		return store.Lesson{}, err
	}
	if e.old.ID == 0 {
		return saved, nil
	}
	if err := gap.PassTitle(ctx, commit.Tx, e.old, saved); err != nil {
		return store.Lesson{}, err
	}
	// A correction such as "oops, 62" keeps the old note's words, and so its sources.
	withoutOld := asker.Message.Words() + "\n" + e.title
	if len(note.Unsaid("", e.text, withoutOld)) > len(note.Unsaid("", e.text, withoutOld+"\n"+e.old.Text)) {
		if err := commit.CopyLessonSources(ctx, e.old, saved); err != nil {
			return store.Lesson{}, err
		}
	}
	return saved, commit.EndLesson(ctx, e.old)
}

// withOlderNote adds to a confirmation the note that the saved one seems to contradict, if there is one.
func (e saveNote) withOlderNote(
	ctx context.Context, commit Commit, saved store.Lesson, confirmation Confirmation,
) (Confirmation, error) {
	notes, err := commit.Lessons(ctx, saved.Group, store.LessonNote)
	if err != nil {
		return Confirmation{}, err
	}
	others := slices.DeleteFunc(notes, func(other store.Lesson) bool { return other.ID == saved.ID })
	similar := note.OnSameSubject(others, saved)
	asker, say := commit.Asker, commit.Asker.Say().Notes
	if i := slices.IndexFunc(similar, func(older store.Lesson) bool { return !asker.mayChangeNote(older) }); i >= 0 {
		confirmation.Text += "\n" + fmt.Sprintf(say.OutrankedBy, asker.describeNote(similar[i]))
		confirmation.Lessons = append(confirmation.Lessons, similar[i])
	}
	if i := slices.IndexFunc(similar, asker.mayChangeNote); i >= 0 && e.asksAboutOlder {
		confirmation.Text += "\n" + fmt.Sprintf(say.ConfirmOlder, asker.describeNote(similar[i]))
		confirmation.Lessons = append(confirmation.Lessons, similar[i])
		confirmation.Awaits = store.TopicApproval
		confirmation.Proposals = []store.Proposal{{Tool: proposalEndOlder, Lesson: similar[i].ID}}
	}
	return confirmation, nil
}

// deleteNote is the Effect that erases a note.
type deleteNote struct {
	old store.Lesson
	// isReplaced leaves our copies of the posts that showed it, since the newer note may have been made from one.
	isReplaced bool
	sources
}

func (e deleteNote) Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error) {
	if refusal := asker.Refusal(asker.Bot.Notes); refusal != "" {
		return refusal, nil
	}
	_, found, err := db.Lesson(ctx, e.old.ID)
	if err != nil {
		return "", err
	}
	if !found {
		return fmt.Sprintf(asker.Say().Notes.Gone, e.old.ID), nil
	}
	if !asker.mayChangeNote(e.old) {
		return fmt.Sprintf(asker.Say().Notes.Protected, e.old.ID), nil
	}
	return "", nil
}

// Apply confirms with the whole note, so that the wrong one can be seen and saved again.
func (e deleteNote) Apply(ctx context.Context, commit Commit) (Confirmation, error) {
	remove := commit.RemoveLesson
	if e.isReplaced {
		remove = commit.EndLesson
	}
	if err := remove(ctx, e.old); err != nil {
		return Confirmation{}, err
	}
	text := fmt.Sprintf(commit.Asker.Say().Notes.Removed, commit.Asker.describeNote(e.old))
	return Confirmation{Text: text, Lessons: []store.Lesson{e.old}}, nil
}

// mayChangeNote goes by the asker's rank now, so an admin who is demoted can't change what they taught as one.
func (a Asker) mayChangeNote(n store.Lesson) bool { return a.IsOrganiser() || !n.ByOrganiser }

// protectedNote returns a note that the asker may not change and whose title is like this one, or zero.
func (a Asker) protectedNote(notes []store.Lesson, title string) store.Lesson {
	for _, n := range notes {
		if !a.mayChangeNote(n) && note.HasLikeTitle(n, title) {
			return n
		}
	}
	return store.Lesson{}
}

// wroteNote reports whether a note is the asker's own. One from the command line or a direct chat has no author, and
// is the own note of an owner who asks from there.
func (a Asker) wroteNote(n store.Lesson) bool {
	// A notification gives only a name, which anyone can take.
	if a.isOnlyAName() && a.Message.Sender.HasAccount() {
		return false
	}
	return n.Author.ID == a.Message.Sender.ID
}

func (a Asker) describeNote(n store.Lesson) string { return note.Describe(n, a.zone(), a.Say().Notes) }
