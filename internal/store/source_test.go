package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// addReminderFrom stores a reminder that is due in a day, with its sources.
func (r *rig) addReminderFrom(reminder store.Reminder, sources ...store.Message) store.Reminder {
	r.t.Helper()
	reminder.Group = r.group
	reminder.Due = r.Now().Add(24 * time.Hour)
	r.write(func(tx *store.Tx) (err error) {
		reminder.ID, err = tx.AddReminder(r.ctx, reminder)
		if err != nil {
			return err
		}
		return tx.AddReminderSources(r.ctx, reminder, sources)
	})
	return reminder
}

// queuePollFrom queues the poll that a question asked for, which repeats a message.
func (r *rig) queuePollFrom(question, source store.Message) {
	r.t.Helper()
	cause := fmt.Sprint("poll:", question.ID)
	poll := chat.Poll{Question: source.Text, Options: []string{"park", "beach"}}
	r.queue(store.Post{Cause: cause, Kind: store.PostPoll, Text: poll.Text(), Quoted: question.ID})
	r.write(func(tx *store.Tx) error {
		return tx.AddPollSources(r.ctx, cause, question, phrase.LangHebrew, []store.Message{question, source})
	})
}

// scene is a reminder that Omer set for Noa from Dana's words, with its confirmation in the history.
type scene struct {
	*rig
	noa                           store.Member
	source, request, confirmation store.Message
	reminder                      store.Reminder
}

// newScene's source disappears after an hour.
func newScene(t *testing.T) scene {
	t.Helper()
	s := scene{rig: newRig(t)}
	s.noa = s.member(chat.Person{LID: "33", Name: "Noa"})
	s.source = s.add(store.Message{Sender: s.dana, Text: markedText, Expires: s.Now().Add(time.Hour)})
	s.request = s.ask(store.Message{Sender: s.omer, Text: "remind Noa of that"})
	wanted := store.Reminder{Member: s.omer, Message: s.request.ID, For: s.noa, Subject: markedText}
	s.reminder = s.addReminderFrom(wanted, s.source, s.request, s.source)
	s.confirmation = s.show(s.reminder)
	return s
}

// show sends a post with a reminder's words.
func (r *rig) show(reminder store.Reminder) store.Message {
	r.t.Helper()
	cause := chat.NewOutgoingID()
	post := r.send(store.Post{Cause: cause, Kind: store.PostConfirmation, Text: reminder.Subject})
	r.write(func(tx *store.Tx) error { return tx.AddReminderPost(r.ctx, reminder, cause) })
	return post
}

func (r *rig) isPending(reminder store.Reminder) bool {
	r.t.Helper()
	_, found, err := r.Reminder(r.ctx, reminder.ID)
	must(r.t, err)
	return found
}

// untold lists the removals that members have yet to be told of, each as a name and a reminder's number.
func (r *rig) untold() string {
	r.t.Helper()
	removals, err := r.Removals(r.ctx)
	must(r.t, err)
	var listed []string
	for _, removal := range removals {
		listed = append(listed, fmt.Sprint(removal.Member.Name, " ", removal.Reminder))
	}
	return strings.Join(listed, ", ")
}

func (r *rig) expireAll() {
	r.t.Helper()
	r.clock.Advance(2 * time.Hour)
	r.write(func(tx *store.Tx) error { return tx.EraseExpired(r.ctx, r.Now()) })
}

// forgottenAccount returns a new member who has just been forgotten.
func (r *rig) forgottenAccount() store.Member {
	r.t.Helper()
	account := r.member(chat.Person{LID: "99", Name: "Account"})
	r.forget(account.ID)
	r.clock.Advance(time.Second)
	return account
}

func TestAReminderGoesWithWhatItWasMadeFrom(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		act      func(s scene)
		wantTold string
	}{
		"the source is deleted":      {func(s scene) { s.delete(s.source) }, "Omer 1"},
		"its author is forgotten":    {func(s scene) { s.forget(s.dana.ID) }, "Omer 1"},
		"For is forgotten":           {func(s scene) { s.forget(s.noa.ID) }, "Omer 1"},
		"the setter is forgotten":    {func(s scene) { s.forget(s.omer.ID) }, ""},
		"the group is forgotten":     {func(s scene) { s.forget(store.Anyone) }, ""},
		"the setter deletes his own": {func(s scene) { s.delete(s.request) }, ""},
		"an admin deletes the request": {func(s scene) {
			s.write(func(tx *store.Tx) error {
				return tx.DeleteMessageBy(s.ctx, s.group, s.request.ExternalID, store.Anyone, s.noa.ID)
			})
		}, "Omer 1"},
		"the author is forgotten after the source expired": {func(s scene) {
			s.expireAll()
			s.write(func(tx *store.Tx) error { return tx.PruneRecords(s.ctx, s.Now()) })
			expect(s.t, "the source is stored", s.isStored(s.source), false)
			expect(s.t, "pending after the timer", s.isPending(s.reminder), true)
			s.forget(s.dana.ID)
		}, "Omer 1"},
		"the author is forgotten after retention": {func(s scene) {
			s.write(func(tx *store.Tx) error { return tx.ForgetBefore(s.ctx, s.group, s.Now()) })
			s.sweep()
			expect(s.t, "pending after retention", s.isPending(s.reminder), true)
			s.forget(s.dana.ID)
		}, "Omer 1"},
		"the author is merged with someone forgotten": {func(s scene) { s.merge(s.dana, s.forgottenAccount()) }, "Omer 1"},
		"For is merged with someone forgotten":        {func(s scene) { s.merge(s.forgottenAccount(), s.noa) }, "Omer 1"},
		"the setter is merged with someone forgotten": {func(s scene) { s.merge(s.omer, s.forgottenAccount()) }, ""},
		"the author is merged with someone who had opted out": {func(s scene) {
			account := s.member(chat.Person{LID: "99"})
			s.write(func(tx *store.Tx) error { return tx.OptOut(s.ctx, s.group, account.ID, s.source.Time) })
			s.merge(s.dana, account)
		}, "Omer 1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			c.act(s)
			expect(t, "pending", s.isPending(s.reminder), false)
			expect(t, "the confirmation is stored", s.isStored(s.confirmation), false)
			expect(t, "to be told", s.untold(), c.wantTold)
			// The janitor finishes what a merge began.
			s.sweep()
			s.expireAll()
			s.expectOnlyKept(markedText, nil)
			s.delete(s.source)
			expect(t, "to be told after another deletion", s.untold(), c.wantTold)
		})
	}
}

func TestOptingOutLeavesEarlierReminders(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, member := range []store.Member{s.dana, s.omer, s.noa} {
		s.write(func(tx *store.Tx) error { return tx.OptOut(s.ctx, s.group, member.ID, s.Now()) })
	}
	expect(t, "pending", s.isPending(s.reminder), true)
}

func TestReminderSourcesAreTheStoredOnesAndTheRequest(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	sources := func() string {
		messages, err := s.ReminderSources(s.ctx, s.reminder.ID)
		must(t, err)
		var texts []string
		for _, m := range messages {
			texts = append(texts, m.Text)
		}
		return strings.Join(texts, "; ")
	}
	expect(t, "sources", sources(), markedText+"; remind Noa of that")
	s.expireAll()
	expect(t, "sources after the timer", sources(), "remind Noa of that")
}

func TestTheOldSourceOfAReplacedSubjectTakesOnlyTheOldPosts(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.reminder.Subject = "buy milk"
	s.write(func(tx *store.Tx) error {
		must(t, tx.ClearReminderSources(s.ctx, s.reminder.ID))
		return tx.ChangeReminder(s.ctx, s.reminder)
	})
	later := s.show(s.reminder)
	s.delete(s.source)
	expect(t, "pending", s.isPending(s.reminder), true)
	expect(t, "the later post is stored", s.isStored(later), true)
	s.expectOnlyKept(markedText, nil)
}

func TestASourceStillReachesThePostsOfAReminderThatHasEnded(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.write(func(tx *store.Tx) error {
		_, err := tx.CancelReminder(s.ctx, s.reminder.ID)
		return err
	})
	s.show(s.reminder)
	s.expireAll()
	s.write(func(tx *store.Tx) error { return tx.PruneRecords(s.ctx, s.Now()) })
	expect(t, "rows of the ended reminder", s.count("reminder_sources"), 0)
	s.forget(s.dana.ID)
	s.expectOnlyKept(markedText, nil)
	expect(t, "to be told", s.untold(), "")
}

func TestAReminderMadeFromAnAnswerFollowsTheMessagesBehindIt(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	original := r.add(store.Message{Sender: r.dana, Text: markedText, Expires: r.Now().Add(time.Hour)})
	unrelated := r.say(r.omer, "dinner is at eight")
	answer := r.send(store.Post{
		Cause: "answer", Text: markedText + ", and " + unrelated.Text, Repeats: []store.Message{original, unrelated},
	})
	reminder := r.addReminderFrom(store.Reminder{Member: r.omer, Subject: markedText}, answer)

	r.expireAll()
	expect(t, "the answer is stored", r.isStored(answer), false)
	r.delete(unrelated)
	expect(t, "pending", r.isPending(reminder), true)
	r.forget(r.dana.ID)
	r.expectOnlyKept(markedText, nil)
	expect(t, "to be told", r.untold(), "Omer 1")
}

func TestAPollGoesWithItsSourceButNotWithItsRequest(t *testing.T) {
	t.Parallel()
	for name, act := range map[string]func(r *rig, source store.Message){
		"deleted": func(r *rig, source store.Message) { r.delete(source) },
		"forgotten after it expired": func(r *rig, _ store.Message) {
			r.expireAll()
			expect(r.t, "votes after the timer", r.count("votes"), 1)
			r.forget(r.dana.ID)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			source := r.add(store.Message{Sender: r.dana, Text: markedText, Expires: r.Now().Add(time.Hour)})
			request := r.say(r.omer, "make a poll of that")
			r.queuePollFrom(request, source)
			post := r.nextPost()
			r.markSent(post)
			poll := r.add(store.Message{Sender: r.omer, Kind: chat.KindPoll, ExternalID: post.ExternalID, Text: post.Text})
			r.vote(r.omer, poll, "park")
			r.delete(request)
			expect(t, "stored without its request", r.isStored(poll), true)

			act(r, source)
			r.vote(r.omer, poll, "beach")
			expect(t, "votes", r.count("votes"), 0)
			r.expectOnlyKept(markedText, nil)
			expect(t, "to be told", r.untold(), "Omer 0")
		})
	}
}

func TestAMergeWithAForgottenMemberErasesOnlyTheOthersEarlierVotesAndReminders(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	voteAndSet := func() (store.Message, store.Reminder) {
		poll := r.addPoll(r.omer)
		r.vote(r.dana, poll, "park")
		// The request disappears, so only its question tells when it was sent.
		request := r.ask(store.Message{Sender: r.dana, Text: "remind me", Expires: r.Now().Add(time.Hour)})
		return poll, r.addReminderFrom(store.Reminder{Member: r.dana, Message: request.ID})
	}
	_, earlier := voteAndSet()
	account := r.forgottenAccount()
	laterPoll, later := voteAndSet()
	r.expireAll()

	r.merge(r.dana, account)
	expect(t, "the earlier reminder is pending", r.isPending(earlier), false)
	expect(t, "the later reminder is pending", r.isPending(later), true)
	expect(t, "polls with votes", strings.Join(texts(t, r.raw, `SELECT poll_id FROM votes`), " "), laterPoll.ExternalID)
}

// A search takes "casa" (house) and "caso" (case) for forms of one word.
func TestASharedStemDoesNotTieAReminderToAMessageBehindAnAnswer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	original := r.say(r.dana, "casa")
	unrelated := r.say(r.omer, "caso")
	answer := r.send(store.Post{Cause: "answer", Text: "casa, caso", Repeats: []store.Message{original, unrelated}})
	reminder := r.addReminderFrom(store.Reminder{Member: r.omer, Subject: "casa"}, answer)
	sources, err := r.ReminderSources(r.ctx, reminder.ID)
	must(t, err)
	isSource := func(m store.Message) bool {
		return slices.ContainsFunc(sources, func(source store.Message) bool { return source.ID == m.ID })
	}
	expect(t, "the message with the word is a source", isSource(original), true)
	expect(t, "the message with its stem is a source", isSource(unrelated), false)
}
