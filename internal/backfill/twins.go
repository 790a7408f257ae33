package backfill

import (
	"context"
	"maps"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// maxCached is how many stored messages are kept in memory before those far from the present minute are dropped.
const maxCached = 20_000

// These stand for the senders of stored messages whom the file doesn't seem to name. Any such message may be in the
// file under a name that only the exporting phone uses.
const (
	otherAccount chat.MemberID = -1
	otherName    chat.MemberID = -2
)

// twinFinder matches an export's messages with those already stored. A stored message is the twin
// of one at most, so two real identical messages stay two.
type twinFinder struct {
	db    store.Reader
	group chat.GroupID
	// ownImport is the import under way, whose messages can't be twins.
	ownImport store.ImportID
	// first and last span the history as the import began.
	first, last time.Time
	// shownAs maps a member to the file's sender who is, or has the name of, that member.
	shownAs map[chat.MemberID]chat.MemberID

	minutes map[int64]*storedMinute
	// cached counts the minutes and the messages in minutes.
	cached int
}

// storedMinute is the stored messages of one minute.
type storedMinute struct {
	messages []store.Candidate
	claimed  []bool
	// queues hold places in messages, in order of time.
	queues map[twinKey][]int
	// authors has the sender of each telling text, or severalAuthors.
	authors map[chat.Hash]chat.MemberID
}

const severalAuthors chat.MemberID = -1

// twinKey is what a message is looked up by.
type twinKey struct {
	text chat.Hash
	// byStem says that text is the part before the first mention.
	byStem bool
	sender chat.MemberID
	// live says that the message was received, and not imported.
	live bool
}

// search is one way to look for a twin.
type search struct {
	// anySender also takes a message of someone whom the file doesn't name.
	anySender bool
	// nearby also takes a received message of the minute before or after, since a phone's clock is not the server's.
	nearby bool
	byStem bool
}

// match finds the twins of a batch's items.
func (f *twinFinder) match(ctx context.Context, batch []item) error {
	// A file need not be in order of time, and each minute should be read once.
	byMinute := map[int64][]*item{}
	for i := range batch {
		it := &batch[i]
		isNearHistory := it.Time.After(f.first.Add(-2*time.Minute)) && it.Time.Before(f.last.Add(2*time.Minute))
		if isNearHistory {
			minute := minuteOf(it.Time)
			byMinute[minute] = append(byMinute[minute], it)
		}
	}
	for _, minute := range slices.Sorted(maps.Keys(byMinute)) {
		if err := f.matchMinute(ctx, minute, byMinute[minute]); err != nil {
			return err
		}
	}
	return nil
}

// matchMinute pairs one minute's items off, the surest pairs first.
func (f *twinFinder) matchMinute(ctx context.Context, minute int64, items []*item) error {
	if err := f.loadAround(ctx, minute); err != nil {
		return err
	}
	likenesses := make([]chat.Likeness, len(items))
	for i, it := range items {
		likenesses[i] = chat.LikenessOf(it.Kind, it.Text)
	}
	for _, how := range []search{
		{},
		{nearby: true},
		{nearby: true, anySender: true},
		{nearby: true, anySender: true, byStem: true},
	} {
		for i, it := range items {
			if !it.isDuplicate {
				it.twin, it.isDuplicate = f.claim(minute, it.Sender, likenesses[i], how)
			}
		}
	}
	for i, it := range items {
		// From here on, a telling twin is one with the very same text, which no one else wrote.
		it.twin.Telling = it.twin.Telling && it.twin.Gist == likenesses[i].Gist && !f.othersWrote(minute, it.twin)
	}
	return nil
}

// claim takes the first stored message that a search finds and that is not yet anything's twin.
func (f *twinFinder) claim(minute int64, sender store.Member, like chat.Likeness, how search) (store.Candidate, bool) {
	senders := []chat.MemberID{sender.ID}
	if how.anySender && !sender.HasAccount() {
		senders = append(senders, otherAccount)
	}
	if how.anySender {
		senders = append(senders, otherName)
	}
	text := like.Gist
	if how.byStem {
		text = like.Stem
	}
	for _, id := range senders {
		live := twinKey{text: text, byStem: how.byStem, sender: id, live: true}
		if twin, found := f.minutes[minute].take(live); found {
			return twin, true
		}
		imported := twinKey{text: text, byStem: how.byStem, sender: id}
		if twin, found := f.minutes[minute].take(imported); found {
			return twin, true
		}
		if !how.nearby {
			continue
		}
		for _, other := range []int64{minute - 1, minute + 1} {
			if twin, found := f.minutes[other].take(live); found {
				return twin, true
			}
		}
	}
	return store.Candidate{}, false
}

// take claims the earliest unclaimed message under a key. A message can be in two queues, so claims are kept apart.
func (m *storedMinute) take(key twinKey) (store.Candidate, bool) {
	for len(m.queues[key]) > 0 {
		place := m.queues[key][0]
		m.queues[key] = m.queues[key][1:]
		if !m.claimed[place] {
			m.claimed[place] = true
			return m.messages[place], true
		}
	}
	return store.Candidate{}, false
}

// othersWrote reports whether anyone but its sender has a stored message with a twin's text, around a minute.
func (f *twinFinder) othersWrote(minute int64, twin store.Candidate) bool {
	for near := minute - 1; near <= minute+1; near++ {
		if author, found := f.minutes[near].authors[twin.Gist]; found && author != twin.Sender.ID {
			return true
		}
	}
	return false
}

// loadAround brings a minute and its two neighbours into memory.
func (f *twinFinder) loadAround(ctx context.Context, minute int64) error {
	if f.cached > maxCached {
		f.dropFarFrom(minute)
	}
	for near := minute - 1; near <= minute+1; near++ {
		if f.minutes[near] != nil {
			continue
		}
		messages, err := f.db.Candidates(ctx, f.group, time.Unix(near*60, 0), f.ownImport)
		if err != nil {
			return err
		}
		f.minutes[near] = f.index(messages)
		// An empty minute takes memory too.
		f.cached += len(messages) + 1
	}
	return nil
}

func (f *twinFinder) dropFarFrom(minute int64) {
	for other, stored := range f.minutes {
		if other < minute-2 || other > minute+2 {
			delete(f.minutes, other)
			f.cached -= len(stored.messages) + 1
		}
	}
}

// index arranges one minute's stored messages for look-up by twinKey.
func (f *twinFinder) index(messages []store.Candidate) *storedMinute {
	m := &storedMinute{
		messages: messages, claimed: make([]bool, len(messages)),
		queues: map[twinKey][]int{}, authors: map[chat.Hash]chat.MemberID{},
	}
	for place, c := range messages {
		key := twinKey{text: c.Gist, sender: f.senderKey(c.Sender), live: c.Import == 0}
		m.queues[key] = append(m.queues[key], place)
		// Every phone writes mentions its own way, and Beckon a third way.
		if key.live {
			key.text = c.Stem
			key.byStem = true
			m.queues[key] = append(m.queues[key], place)
		}
		if author, found := m.authors[c.Gist]; found && author != c.Sender.ID {
			m.authors[c.Gist] = severalAuthors
		} else if c.Telling {
			m.authors[c.Gist] = c.Sender.ID
		}
	}
	return m
}

// senderKey returns the file's sender who stands for a stored message's sender, or else otherAccount or otherName.
func (f *twinFinder) senderKey(sender store.Member) chat.MemberID {
	if shown, found := f.shownAs[sender.ID]; found {
		return shown
	}
	if sender.HasAccount() {
		return otherAccount
	}
	return otherName
}
