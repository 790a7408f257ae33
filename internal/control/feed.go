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

// FeedStatus is how the phone's posts stand. Its JSON is a public interface.
type FeedStatus struct {
	Enabled bool `json:"enabled"`
	// LastPost counts whatever came from an allowed address, since noise too shows the phone alive.
	LastPost   time.Time `json:"last_post,omitzero"`
	AgeSeconds int       `json:"age_seconds,omitempty"`
	// Quiet means that nothing has come for longer than phone.quiet_after.
	Quiet bool        `json:"quiet"`
	Posts []FeedCount `json:"posts"`
}

// FeedCount is how many posts had one outcome.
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
	for _, c := range counts {
		status.Posts = append(status.Posts, FeedCount{c.Outcome, c.Count, c.Last.In(settings.Location)})
		if c.Outcome != chat.NotAllowed && c.Last.After(status.LastPost) {
			status.LastPost, status.AgeSeconds = c.Last.In(settings.Location), int(db.Now().Sub(c.Last).Seconds())
		}
	}
	heard := status.LastPost
	if heard.IsZero() {
		link, err := db.Link(ctx)
		if heard = link.Started; err != nil {
			return FeedStatus{}, err
		}
	}
	limit := settings.Phone.QuietAfter
	status.Quiet = status.Enabled && limit > 0 && !heard.IsZero() && db.Now().Sub(heard) > limit
	return status, nil
}

// Filtered gives the latest of each kind of post that never became a message, as decisions.
func (f FeedStatus) Filtered() []Decision {
	var decisions []Decision
	for _, posts := range f.Posts {
		if posts.Outcome != chat.Accepted {
			decisions = append(decisions, Decision{
				Time: posts.Last, Group: "phone", Sender: "a notification", Reason: posts.Outcome,
				Explanation: phrase.English().Reasons[posts.Outcome], Detail: fmt.Sprintf("%d so far", posts.Count),
			})
		}
	}
	return decisions
}
