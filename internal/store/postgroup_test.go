package store_test

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// announcementScene has an announcement of Dana's in another group than the club. It disappears after an hour.
type announcementScene struct {
	*rig
	announcement store.Message
}

func newAnnouncementScene(t *testing.T) announcementScene {
	t.Helper()
	r := newRig(t)
	news := r.addGroup("News", "2002@g.us")
	announcement := r.add(store.Message{Group: news, Sender: r.dana, Text: markedText, Expires: r.Now().Add(time.Hour)})
	return announcementScene{r, announcement}
}

func (s announcementScene) forgetThere(member chat.MemberID) {
	s.t.Helper()
	s.write(func(tx *store.Tx) error { return tx.Forget(s.ctx, s.announcement.Group, member, s.Now()) })
	s.sweep()
}

func (s announcementScene) pruneOutbox() {
	s.t.Helper()
	s.write(func(tx *store.Tx) error { return tx.PruneRecords(s.ctx, s.Now()) })
	expect(s.t, "rows of the outbox", s.count("outbox"), 0)
}

func TestErasureFollowsAPostIntoAnotherChat(t *testing.T) {
	t.Parallel()
	for name, act := range map[string]func(s announcementScene){
		"deleted":   func(s announcementScene) { s.delete(s.announcement) },
		"edited":    func(s announcementScene) { s.edit(s.announcement, "never mind") },
		"expired":   func(s announcementScene) { s.expireAll() },
		"forgotten": func(s announcementScene) { s.forgetThere(s.dana.ID) },
		"deleted after the outbox was pruned": func(s announcementScene) {
			s.pruneOutbox()
			s.delete(s.announcement)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newAnnouncementScene(t)
			answer := s.send(store.Post{Cause: "answer", Text: markedText, Repeats: []store.Message{s.announcement}})
			s.send(store.Post{Cause: "second answer", Text: markedText, Repeats: []store.Message{answer}})
			act(s)
			s.expectOnlyKept(markedText, nil)
		})
	}
}

func TestAPostThatIsOnItsWayToAnotherChatIsNotStoredAfterItsSourceWent(t *testing.T) {
	t.Parallel()
	s := newAnnouncementScene(t)
	s.queue(store.Post{Cause: "answer", Text: markedText, Repeats: []store.Message{s.announcement}})
	post := s.nextPost()
	s.delete(s.announcement)
	expect(t, "the next post", s.nextPost().ID, 0)
	s.add(store.Message{ExternalID: post.ExternalID, Text: post.Text})
	s.expectOnlyKept(markedText, nil)
}

func TestRemindersAndPollsGoWithASourceInAnotherGroup(t *testing.T) {
	t.Parallel()
	for name, act := range map[string]func(s announcementScene){
		"deleted":                func(s announcementScene) { s.delete(s.announcement) },
		"the group is forgotten": func(s announcementScene) { s.forgetThere(store.Anyone) },
		"forgotten after it expired": func(s announcementScene) {
			s.expireAll()
			s.pruneOutbox()
			expect(s.t, "reminders after the timer", s.count("reminders"), 2)
			s.forgetThere(s.dana.ID)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newAnnouncementScene(t)
			wanted := store.Reminder{Member: s.omer, Subject: markedText}
			s.show(s.addReminderFrom(wanted, s.announcement))
			answer := s.send(store.Post{Cause: "answer", Text: markedText, Repeats: []store.Message{s.announcement}})
			s.addReminderFrom(wanted, answer)
			s.queuePollFrom(s.say(s.omer, "make a poll of that"), s.announcement)
			post := s.nextPost()
			s.markSent(post)
			poll := s.add(store.Message{Sender: s.omer, Kind: chat.KindPoll, ExternalID: post.ExternalID, Text: post.Text})
			s.vote(s.omer, poll, "park")

			// What Dana has wiped in the club doesn't cover what she announced elsewhere.
			s.forget(s.dana.ID)
			expect(t, "reminders after a forgetting in the club", s.count("reminders"), 2)

			act(s)
			expect(t, "votes", s.count("votes"), 0)
			expect(t, "to be told", s.untold(), "Omer 1, Omer 2, Omer 0")
			s.expectOnlyKept(markedText, nil)
		})
	}
}

func TestAReadershipIsPrunedWithTheLastAnnouncementThatItsPostsRepeat(t *testing.T) {
	t.Parallel()
	s := newAnnouncementScene(t)
	repeats := []store.Message{s.announcement}
	s.send(store.Post{Cause: "answer", Text: markedText, Repeats: repeats})
	readership := store.Readership{Reader: s.group, Source: s.announcement.Group}
	s.write(func(tx *store.Tx) error { return tx.AddAnnouncementPost(s.ctx, readership, "answer", repeats) })
	s.pruneOutbox()
	expect(t, "records while the announcement is stored", s.count("announcement_posts"), 1)
	s.expireAll()
	s.pruneOutbox()
	expect(t, "records after it has expired", s.count("announcement_posts"), 0)
}

func TestAMembersMessageWithAPostsIDDoesNotKeepThePostFromBeingErased(t *testing.T) {
	t.Parallel()
	s := newAnnouncementScene(t)
	const choirAddress = "2003@g.us"
	choir := s.addGroup("Choir", choirAddress)
	s.queue(store.Post{Cause: "answer", Chat: choirAddress, Text: markedText, Repeats: []store.Message{s.announcement}})
	post := s.nextPost()
	s.markSent(post)
	s.add(store.Message{Group: choir, ExternalID: post.ExternalID, Text: post.Text})
	s.pruneOutbox()
	s.add(store.Message{Sender: s.omer, ExternalID: post.ExternalID, Text: "the same ID, in the club"})

	s.delete(s.announcement)
	s.expectOnlyKept(markedText, nil)
}
