package control

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// FeedStatus tells what notifications the phone has sent. Its JSON is a public interface.
type FeedStatus struct {
	Enabled bool `json:"enabled"`
	// LastPost is when anything last came from an allowed address. Even a notification that is filtered out
	// shows that the phone is working.
	LastPost   time.Time `json:"last_post,omitzero"`
	AgeSeconds int       `json:"age_seconds,omitempty"`
	// Quiet means that nothing has come for longer than phone.quiet_after.
	Quiet bool        `json:"quiet"`
	Posts []FeedCount `json:"posts"`
}

// FeedCount is how many notifications had one outcome.
type FeedCount struct {
	Outcome chat.Reason `json:"outcome"`
	Count   int         `json:"count"`
	Last    time.Time   `json:"last"`
}

// ReadFeed reads the phone's part of the Status.
func ReadFeed(ctx context.Context, db store.Reader, settings *config.Settings) (FeedStatus, error) {
	counts, err := db.Feed(ctx)
	if err != nil {
		return FeedStatus{}, err
	}
	status := FeedStatus{Enabled: settings.Phone.Enabled, Posts: []FeedCount{}}
	now := db.Now()
	for _, count := range counts {
		last := count.Last.In(settings.Location)
		status.Posts = append(status.Posts, FeedCount{Outcome: count.Outcome, Count: count.Count, Last: last})
		if count.Outcome != chat.NotAllowed && last.After(status.LastPost) {
			status.LastPost = last
			status.AgeSeconds = int(now.Sub(last).Seconds())
		}
	}
	silentSince := status.LastPost
	if silentSince.IsZero() {
		// The phone has never sent anything, so its silence is counted from the bot's start.
		link, err := db.Link(ctx)
		if err != nil {
			return FeedStatus{}, err
		}
		silentSince = link.Started
	}
	limit := settings.Phone.QuietAfter
	isWatched := status.Enabled && limit > 0
	isOverdue := !silentSince.IsZero() && now.Sub(silentSince) > limit
	status.Quiet = isWatched && isOverdue
	return status, nil
}

// FilteredDecisions returns a decision for each reason why notifications did not become messages, dated by the latest.
func (f FeedStatus) FilteredDecisions() []Decision {
	var decisions []Decision
	for _, count := range f.Posts {
		if count.Outcome != chat.Accepted {
			decisions = append(decisions, Decision{
				Time: count.Last, Group: "phone", Sender: "a notification", Reason: count.Outcome,
				Explanation: phrase.English().Reasons[count.Outcome], Detail: fmt.Sprintf("%d so far", count.Count),
			})
		}
	}
	return decisions
}
