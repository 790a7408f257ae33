package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func (r *rig) notes() []store.Lesson {
	return r.lessonsOfAllGroups(store.LessonNote)
}

// lessonsOfAllGroups returns the lessons of one kind, oldest first.
func (r *rig) lessonsOfAllGroups(kind store.LessonKind) []store.Lesson {
	groups, err := r.DB.Groups(r.t.Context())
	r.must(err)
	var all []store.Lesson
	for _, group := range groups {
		lessons, err := r.DB.Lessons(r.t.Context(), group.ID, kind)
		r.must(err)
		all = append(all, lessons...)
	}
	slices.SortFunc(all, func(a, b store.Lesson) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// hasNotes checks the texts of the stored notes, oldest first.
func (r *rig) hasNotes(want ...string) {
	r.t.Helper()
	var got []string
	for _, n := range r.notes() {
		got = append(got, n.Text)
	}
	equal(r.t, "the notes", strings.Join(got, " | "), strings.Join(want, " | "))
}

// replyFor returns the one post that a message gets.
func (r *rig) replyFor(sender chat.Person, text string) chat.Outgoing {
	r.t.Helper()
	r.saysAs(sender, text)
	return r.onlyPost()
}

// replyToAnswer returns the one post that follows a member's reply to one of the bot's.
func (r *rig) replyToAnswer(post chat.Outgoing, sender chat.Person, text string) string {
	r.t.Helper()
	r.answers(post, sender, text)
	return r.onlyPost().Text
}

func (r *rig) modelSavesNote(title, text string) {
	r.modelUses("DONE", round{"save_note", fmt.Sprintf(`{"title": %q, "text": %q}`, title, text)})
}

// addFillerNotes stores notes that match no question, as the command line would.
func (r *rig) addFillerNotes(count int) {
	r.write(func(tx *store.Tx) error {
		group, err := tx.EnsureGroup(r.t.Context(), "Book club", bookClub)
		if err != nil {
			return err
		}
		for i := range count {
			filler := store.Lesson{
				Group: group, Kind: store.LessonNote, Title: fmt.Sprint("shelf ", i), Text: strings.Repeat("la ", 30),
				ByOrganiser: true,
			}
			if _, err := tx.AddLesson(r.t.Context(), filler, nil); err != nil {
				return err
			}
		}
		return nil
	})
}

// teacher is the member who writes the rig's messages unless a test names another.
func teacher() chat.Person { return chat.Person{Phone: "15550100002", Name: "Dana"} }
