package backfill

import (
	"context"
	"sort"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// timerRecord is what Beckon itself knows of a group's disappearing timer. Both lists are oldest first.
type timerRecord struct {
	// observed is what WhatsApp said of the group. The last span holds until Beckon sees a change.
	observed []store.TimerSpan
	// live is what received messages carried. Their senders' apps set that, so it only fills the gaps in observed.
	live []store.TimerSpan
}

func loadTimerRecord(ctx context.Context, db store.Reader, id chat.GroupID) (timerRecord, error) {
	group, err := db.Group(ctx, id)
	if err != nil {
		return timerRecord{}, err
	}
	observed, err := db.ObservedTimers(ctx, group.Address)
	if err != nil {
		return timerRecord{}, err
	}
	live, err := db.TimersOfLiveMessages(ctx, id)
	if err != nil {
		return timerRecord{}, err
	}
	if len(observed) > 0 {
		// The first span starts when Beckon first looked, and not at a change. An export without seconds dates the
		// messages that followed at the start of that minute, so the span must start there too.
		observed[0].First = observed[0].First.Truncate(time.Minute)
	}
	return timerRecord{observed: observed, live: live}, nil
}

// lifetimeOf is the timer under which an entry was sent. It is zero unless something shows that the timer was on.
func (t timerRecord) lifetimeOf(entry chat.Entry) time.Duration {
	observedBefore, observedAfter := spansAround(t.observed, entry.Time)
	notice := entry.Timer
	// Android may date the notices that open a file days after the messages that follow them.
	hasNotice := !notice.Time.IsZero() && !entry.Time.Before(notice.Time.Truncate(time.Minute))
	noticeIsNewest := observedBefore == nil || !notice.Time.Before(observedBefore.First)
	if hasNotice && noticeIsNewest {
		return notice.Lifetime
	}
	wasObserved := observedBefore != nil && (observedAfter == nil || !entry.Time.After(observedBefore.Last))
	if wasObserved {
		return observedBefore.Lifetime
	}
	// A notice that Beckon's later look confirms still holds, since the file would show a change.
	if hasNotice && notice.Lifetime == observedBefore.Lifetime {
		return notice.Lifetime
	}
	liveBefore, liveAfter := spansAround(t.live, entry.Time)
	if liveBefore != nil && !entry.Time.After(liveBefore.Last) {
		return liveBefore.Lifetime
	}
	before, after := observedBefore, observedAfter
	if before == nil || liveBefore != nil && liveBefore.Last.After(before.Last) {
		before = liveBefore
	}
	if after == nil || liveAfter != nil && liveAfter.First.Before(after.First) {
		after = liveAfter
	}
	return lifetimeBetween(before, after)
}

// lifetimeBetween returns the timer to assume in the gap between two spans, either of which may be nil. The timer
// must have been on at both ends. The longer of the two never erases a message early.
func lifetimeBetween(before, after *store.TimerSpan) time.Duration {
	if before == nil || after == nil || before.Lifetime == 0 || after.Lifetime == 0 {
		return 0
	}
	return max(before.Lifetime, after.Lifetime)
}

// spansAround returns the last span that began by a time, and the first that began after it. Either may be nil.
func spansAround(spans []store.TimerSpan, at time.Time) (before, after *store.TimerSpan) {
	next := sort.Search(len(spans), func(i int) bool { return spans[i].First.After(at) })
	if next > 0 {
		before = &spans[next-1]
	}
	if next < len(spans) {
		after = &spans[next]
	}
	return before, after
}
