package backfill

import (
	"context"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// tellingChars is the length from which two people are unlikely to write the same in one minute.
	tellingChars = 10
	// maxClaims is how many matches are remembered before those far from the present minute are dropped.
	maxClaims = 20000
)

// twinFinder matches an export's messages with those already stored. A stored message is the twin
// of one at most, so two real identical messages stay two.
type twinFinder struct {
	// first and last span the history as the import began.
	first, last time.Time
	// named are the members whom the file's senders are known to be. Any other member's message may
	// be in the file under a name that only the exporting phone uses.
	named   map[chat.MemberID]bool
	claimed map[chat.MessageID]time.Time
	// sightings are whose stored messages each bare name turned out to have written.
	sightings map[chat.MemberID]map[chat.MemberID]bool
}

func newTwinFinder() twinFinder {
	return twinFinder{
		named: map[chat.MemberID]bool{}, claimed: map[chat.MessageID]time.Time{}, sightings: map[chat.MemberID]map[chat.MemberID]bool{},
	}
}

type gisted struct {
	store.Message
	gist string
}

func gist(messages []store.Message) []gisted {
	all := make([]gisted, len(messages))
	for i, m := range messages {
		all[i] = gisted{m, chat.Gist(m.Kind, m.Text)}
	}
	return all
}

func sameMinute(a, b time.Time) bool { return a.Truncate(time.Minute).Equal(b.Truncate(time.Minute)) }

// withoutTwins returns the messages of a batch that are not stored yet.
func (f *twinFinder) withoutTwins(ctx context.Context, db store.Reader, own store.ImportID, batch []store.Message) ([]store.Message, error) {
	var fresh []store.Message
	for len(batch) > 0 {
		at := batch[0].Time
		end := slices.IndexFunc(batch, func(m store.Message) bool { return !sameMinute(m.Time, at) })
		if end < 0 {
			end = len(batch)
		}
		minute := batch[:end]
		if batch = batch[end:]; at.Before(f.first.Add(-2*time.Minute)) || at.After(f.last.Add(2*time.Minute)) {
			fresh = append(fresh, minute...)
			continue
		}
		stored, err := db.Around(ctx, minute[0].Group, at, own)
		if err != nil {
			return nil, err
		}
		for _, m := range f.unmatched(gist(minute), gist(stored)) {
			fresh = append(fresh, m.Message)
		}
		if len(f.claimed) > maxClaims {
			maps.DeleteFunc(f.claimed, func(_ chat.MessageID, t time.Time) bool { return t.Sub(at).Abs() > 2*time.Minute })
		}
	}
	return fresh, nil
}

// unmatched pairs one minute's messages off, the surest pairs first, and returns the rest.
func (f *twinFinder) unmatched(minute, stored []gisted) []gisted {
	for _, alike := range []func(m, s gisted) bool{
		func(m, s gisted) bool {
			return m.gist == s.gist && m.Sender.ID == s.Sender.ID && sameMinute(m.Time, s.Time)
		},
		func(m, s gisted) bool { return m.gist == s.gist && f.mayBeOne(m, s) },
		func(m, s gisted) bool {
			return s.Source != chat.SourceImport && chat.Stem(m.gist) == chat.Stem(s.gist) && f.mayBeOne(m, s)
		},
	} {
		minute = slices.DeleteFunc(minute, func(m gisted) bool {
			i := slices.IndexFunc(stored, func(s gisted) bool { return alike(m, s) && f.claimed[s.ID].IsZero() })
			if i >= 0 {
				f.claimed[stored[i].ID] = stored[i].Time
				f.sight(m, stored[i], stored)
			}
			return i >= 0
		})
	}
	return minute
}

// mayBeOne allows for a sender under another name, and for a phone's clock against the server's.
func (f *twinFinder) mayBeOne(m, s gisted) bool {
	sameSender := m.Sender.ID == s.Sender.ID || !f.named[s.Sender.ID] && (!m.Sender.HasAccount() || !s.Sender.HasAccount())
	return sameSender && (s.Source != chat.SourceImport || sameMinute(m.Time, s.Time))
}

// sight notes a pair that shows who a bare name is: the same telling text, which no one else wrote.
func (f *twinFinder) sight(m, twin gisted, stored []gisted) {
	telling := m.Kind == chat.KindText && m.gist == twin.gist && utf8.RuneCountInString(m.gist) >= tellingChars
	if !telling || m.Sender.HasAccount() || twin.FromBot() ||
		slices.ContainsFunc(stored, func(s gisted) bool { return s.gist == m.gist && s.Sender.ID != twin.Sender.ID }) {
		return
	}
	if f.sightings[m.Sender.ID] == nil {
		f.sightings[m.Sender.ID] = map[chat.MemberID]bool{}
	}
	f.sightings[m.Sender.ID][twin.Sender.ID] = true
}

// tieNames merges each bare name into the member whose messages it wrote, if that is just one.
func (f *twinFinder) tieNames(ctx context.Context, tx *store.Tx) error {
	for name, members := range f.sightings {
		if len(members) != 1 {
			continue
		}
		for member := range members {
			if err := tx.MergeMember(ctx, name, member); err != nil {
				return err
			}
		}
	}
	return nil
}
