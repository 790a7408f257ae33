// Package recall finds the messages of a group's history that bear on a question.
// docs/recall.md describes the ranking.
package recall

import (
	"cmp"
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// minHits is how many of the best matches are looked at with their surroundings.
	minHits = 30
	// The first topHits hits are read with wideReach messages on each side, and the rest with narrowReach.
	// Only a strong hit can raise the score of a message that is several places away by enough to matter.
	topHits     = 8
	wideReach   = 6
	narrowReach = 2
	// maxLimit bounds the work and memory of one search.
	maxLimit = 1000
)

// Recaller searches histories. It is usable with only DB set.
type Recaller struct {
	DB *store.DB
	// Meaning, if set, also finds messages that say the same in other words.
	Meaning *Meaning
}

// Query is a question about one group's history.
type Query struct {
	Group chat.GroupID
	Text  string
	// Now and Zone place a period such as "last week". They default to the store's clock and the system's zone.
	Now  time.Time
	Zone *time.Location
	// Asker is who "I" is, or zero.
	Asker chat.MemberID
	Limit int
}

// Search returns the best matches first. It leaves out the bot's messages and the questions to it.
func (r *Recaller) Search(ctx context.Context, q Query) ([]store.Message, error) {
	q.Now = cmp.Or(q.Now, r.DB.Now())
	q.Limit = min(q.Limit, maxLimit)
	if q.Limit <= 0 {
		return nil, nil
	}
	members, err := r.DB.Senders(ctx, q.Group)
	if err != nil {
		return nil, err
	}
	asker, err := r.DB.Member(ctx, q.Asker)
	if err != nil {
		return nil, err
	}
	asked := readQuestion(q, asker, members)
	// "What did Dana say yesterday?" has no topic to rank by.
	if !asked.hasTopic() {
		found, err := r.searchLatest(ctx, q, asked)
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			return found, nil
		}
	}
	found, err := r.searchRanked(ctx, q, asked)
	if err != nil {
		return nil, err
	}
	if len(found) > 0 {
		return found, nil
	}
	return r.searchLatest(ctx, q, asked)
}

// searchRanked searches by the question's words and meaning, and returns the best matches first.
func (r *Recaller) searchRanked(ctx context.Context, q Query, asked question) ([]store.Message, error) {
	found, err := r.findClues(ctx, q, asked)
	if err != nil {
		return nil, err
	}
	hits, err := r.chooseHits(ctx, q, asked, found)
	if err != nil {
		return nil, err
	}
	if len(hits) == 0 {
		return nil, nil
	}
	near, err := r.surroundings(ctx, q.Group, hits)
	if err != nil {
		return nil, err
	}
	ranking := rank(asked, found, near)
	messages, err := r.DB.SearchableByID(ctx, q.Group, ranking.best(q.Limit))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(messages, func(a, b store.Message) int { return ranking.compare(a.ID, b.ID) })
	return messages, nil
}

// surroundings reads the hits, which are given best first, with the messages around each.
func (r *Recaller) surroundings(
	ctx context.Context, group chat.GroupID, hits []chat.MessageID,
) ([]store.Neighbour, error) {
	split := min(len(hits), topHits)
	wide, err := r.DB.Surroundings(ctx, group, hits[:split], wideReach)
	if err != nil {
		return nil, err
	}
	narrow, err := r.DB.Surroundings(ctx, group, hits[split:], narrowReach)
	if err != nil {
		return nil, err
	}
	return append(wide, narrow...), nil
}

// searchLatest returns the newest messages of the senders and the period that a question names, whatever they say.
// If it names neither, there are none.
func (r *Recaller) searchLatest(ctx context.Context, q Query, asked question) ([]store.Message, error) {
	var found []store.Message
	scopes := asked.senderScopes(q.Group)
	if len(scopes) == 0 && asked.hasPeriod() {
		scopes = []store.Scope{{Group: q.Group}}
	}
	for _, scope := range scopes {
		scope.From, scope.Until = asked.span.From, asked.span.Until
		some, err := r.DB.Latest(ctx, scope, q.Limit)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	slices.SortStableFunc(found, func(a, b store.Message) int { return b.Time.Compare(a.Time) })
	return found[:min(len(found), q.Limit)], nil
}
