package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// teach stores a note for whoever sent a request, which is zero for the command line.
func (r *rig) teach(request store.Message, title, text string, sources ...store.Message) (note store.Lesson) {
	r.t.Helper()
	r.write(func(tx *store.Tx) (err error) {
		note, err = tx.AddLesson(r.ctx, store.Lesson{
			Group: r.group, Kind: store.LessonNote, Title: title, Text: text,
			Author: request.Sender, Request: request.ID,
		}, sources)
		return err
	})
	return note
}

// showLesson sends a post with a lesson's words.
func (r *rig) showLesson(l store.Lesson) store.Message {
	r.t.Helper()
	cause := chat.NewOutgoingID()
	post := r.send(store.Post{Cause: cause, Kind: store.PostConfirmation, Text: l.Words()})
	r.write(func(tx *store.Tx) error { return tx.AddLessonPost(r.ctx, []store.Lesson{l}, cause) })
	return post
}

func (r *rig) knows(l store.Lesson) bool {
	r.t.Helper()
	_, found, err := r.Lesson(r.ctx, l.ID)
	must(r.t, err)
	return found
}

// untoldLessons lists the lessons that their authors have yet to be told are gone.
func (r *rig) untoldLessons() string {
	r.t.Helper()
	removals, err := r.Removals(r.ctx)
	must(r.t, err)
	var listed []string
	for _, removal := range removals {
		listed = append(listed, fmt.Sprint(removal.Member.Name, " ", removal.LessonKind, " ", removal.Lesson))
	}
	return strings.Join(listed, ", ")
}

// classroom is a note that Omer taught from Dana's words, with its confirmation in the history.
type classroom struct {
	*rig
	source, request, confirmation store.Message
	note                          store.Lesson
}

// newClassroom's source and request disappear after an hour.
func newClassroom(t *testing.T) classroom {
	t.Helper()
	c := classroom{rig: newRig(t)}
	expires := c.Now().Add(time.Hour)
	c.source = c.add(store.Message{Sender: c.dana, Text: markedText, Expires: expires})
	c.request = c.ask(store.Message{Sender: c.omer, Text: "remember that", Expires: expires})
	c.note = c.teach(c.request, "Key", markedText, c.source)
	c.confirmation = c.showLesson(c.note)
	return c
}

// outliveMessages lets the timers run out and the records be pruned, and checks that the note stays.
func (c classroom) outliveMessages() {
	c.t.Helper()
	c.expireAll()
	c.write(func(tx *store.Tx) error { return tx.PruneRecords(c.ctx, c.Now()) })
	expect(c.t, "the source is stored", c.isStored(c.source), false)
	expect(c.t, "known after the timer", c.knows(c.note), true)
}

func TestALessonGoesWithWhatItWasMadeFrom(t *testing.T) {
	t.Parallel()
	const told = "Omer note 1"
	for name, test := range map[string]struct {
		act      func(c classroom)
		wantTold string
	}{
		"the source is deleted":       {func(c classroom) { c.delete(c.source) }, told},
		"its author is forgotten":     {func(c classroom) { c.forget(c.dana.ID) }, told},
		"the teacher is forgotten":    {func(c classroom) { c.forget(c.omer.ID) }, ""},
		"the group is forgotten":      {func(c classroom) { c.forget(store.Anyone) }, ""},
		"the teacher deletes his own": {func(c classroom) { c.delete(c.request) }, ""},
		"it is removed": {func(c classroom) {
			c.write(func(tx *store.Tx) error { return tx.RemoveLesson(c.ctx, c.note) })
		}, ""},
		"an admin deletes the request": {func(c classroom) {
			c.write(func(tx *store.Tx) error {
				return tx.DeleteMessageBy(c.ctx, c.group, c.request.ExternalID, store.Anyone, c.dana.ID)
			})
		}, told},
		"the author is forgotten after the timer": {func(c classroom) {
			c.outliveMessages()
			c.forget(c.dana.ID)
		}, told},
		"the teacher says forget me after the timer": {func(c classroom) {
			c.outliveMessages()
			c.write(func(tx *store.Tx) error { return tx.ForgetUntil(c.ctx, c.group, c.omer.ID, c.Now(), c.Now()) })
		}, ""},
		"the author is forgotten after retention": {func(c classroom) {
			c.write(func(tx *store.Tx) error { return tx.ForgetBefore(c.ctx, c.group, c.Now()) })
			c.sweep()
			expect(c.t, "known after retention", c.knows(c.note), true)
			c.forget(c.dana.ID)
		}, told},
		"the author is merged with someone forgotten":  {func(c classroom) { c.merge(c.dana, c.forgottenAccount()) }, told},
		"the teacher is merged with someone forgotten": {func(c classroom) { c.merge(c.omer, c.forgottenAccount()) }, ""},
		"the author is merged with someone who had opted out": {func(c classroom) {
			account := c.member(chat.Person{LID: "99"})
			c.write(func(tx *store.Tx) error { return tx.OptOut(c.ctx, c.group, account.ID, c.source.Time) })
			c.merge(c.dana, account)
		}, told},
		"the source's other copy is deleted": {func(c classroom) {
			account := c.member(chat.Person{LID: "99"})
			kept := c.add(store.Message{Sender: account, ExternalID: c.source.ExternalID, Text: markedText})
			c.merge(c.dana, account)
			expect(c.t, "known after the merge", c.knows(c.note), true)
			c.delete(kept)
		}, told},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newClassroom(t)
			test.act(c)
			expect(t, "known", c.knows(c.note), false)
			expect(t, "the confirmation is stored", c.isStored(c.confirmation), false)
			expect(t, "to be told", c.untoldLessons(), test.wantTold)
			c.sweep()
			c.expireAll()
			c.expectOnlyKept(markedText, nil)
		})
	}
}

func TestOptingOutLeavesEarlierLessons(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	for _, member := range []store.Member{c.dana, c.omer} {
		c.write(func(tx *store.Tx) error { return tx.OptOut(c.ctx, c.group, member.ID, c.Now()) })
	}
	expect(t, "known", c.knows(c.note), true)
}

func TestAnOwnersNoteGoesOnlyWithItsWholeGroup(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	own := c.teach(store.Message{}, "Fees", "30 a month")
	for member, want := range map[chat.MemberID]int{c.dana.ID: 1, c.omer.ID: 1, store.Anyone: 2} {
		lessons, err := c.LessonsToForget(c.ctx, c.group, member)
		must(t, err)
		expect(t, "lessons to forget", len(lessons), want)
	}
	other := c.addGroup("Other", "120363000000000002@g.us")
	c.write(func(tx *store.Tx) error { return tx.Forget(c.ctx, other, store.Anyone, c.Now()) })
	c.forget(c.omer.ID)
	expect(t, "known after a member is forgotten", c.knows(own), true)
	c.forget(store.Anyone)
	expect(t, "known after the group is forgotten", c.knows(own), false)
}

func TestTheSourceOfAReplacedLessonTakesOnlyTheOldPosts(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	c.write(func(tx *store.Tx) error { return tx.EndLesson(c.ctx, c.note) })
	showsOldText := c.showLesson(c.note)
	newer := c.teach(c.say(c.omer, "remember: Noa has it"), "Key", "Noa has it")
	showsNewText := c.showLesson(newer)
	c.write(func(tx *store.Tx) error { return tx.PruneRecords(c.ctx, c.Now()) })
	expect(t, "rows of sources after pruning", c.count("lesson_sources"), 1)
	expect(t, "the old post is stored", c.isStored(showsOldText), true)

	c.delete(c.source)
	expect(t, "the newer is known", c.knows(newer), true)
	expect(t, "its post is stored", c.isStored(showsNewText), true)
	expect(t, "to be told", c.untoldLessons(), "")
	c.expectOnlyKept(markedText, nil)
}

func TestPruningDropsTheTiesOfPostsThatHaveGone(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	prune := func(tx *store.Tx) error { return tx.PruneRecords(c.ctx, c.Now()) }
	c.write(prune)
	expect(t, "ties while the history has the post", c.count("lesson_posts"), 1)
	c.write(func(tx *store.Tx) error { return tx.ForgetBefore(c.ctx, c.group, c.Now()) })
	c.sweep()
	c.write(prune)
	expect(t, "ties afterwards", c.count("lesson_posts"), 0)
}

func TestALessonMadeFromAPostGoesWithTheWordsBehindIt(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	copied := c.teach(c.say(c.omer, "save that again"), "Spare", markedText, c.confirmation)
	c.delete(c.source)
	expect(t, "known", c.knows(copied), false)
}

func TestWhatIsTaughtFromAMessageThatAwaitsErasureGoesToo(t *testing.T) {
	t.Parallel()
	for _, isWholeGroup := range []bool{false, true} {
		r := newRig(t)
		source := r.say(r.dana, markedText)
		forgotten := r.dana.ID
		if isWholeGroup {
			forgotten = store.Anyone
		}
		r.write(func(tx *store.Tx) error { return tx.Forget(r.ctx, r.group, forgotten, r.Now()) })
		r.teach(r.say(r.omer, "!remember"), "Key", markedText, source)
		later := r.teach(r.say(r.dana, "!remember: we meet at nine"), "Time", "we meet at nine")
		r.sweep()
		r.expectOnlyKept(markedText, nil)
		expect(t, "to be told", r.untoldLessons(), "Omer note 1")
		expect(t, "what she taught afterwards is known", r.knows(later), true)
	}
}

func TestTitlesCompareWithoutCaseAccentsOrExtraSpaces(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.teach(store.Message{}, "Café C++", "opens at nine")
	for title, want := range map[string]int{"  CAFE \t c++ ": 1, "Café C#": 0, "CaféC++": 0} {
		found, err := r.LessonsTitled(r.ctx, r.group, store.LessonNote, title)
		must(t, err)
		expect(t, title, len(found), want)
	}
}

// Otherwise an owner could no longer see or erase them, and a new group could be given them by its title.
func TestAGroupWithOnlyLessonsIsStillFound(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.teach(store.Message{}, "Fees", "30 a month")
	groups, err := r.Groups(r.ctx)
	must(t, err)
	expect(t, "groups", len(groups), 1)
	groups, err = r.GroupsWithContent(r.ctx)
	must(t, err)
	expect(t, "groups with content", len(groups), 1)
}
