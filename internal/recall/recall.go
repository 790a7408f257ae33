// Package recall finds the messages of a group's history that bear on a question.
package recall

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// Recaller searches histories. It is usable with only DB set.
type Recaller struct {
	DB *store.DB
}

// Query is a question about one group's history.
type Query struct {
	Group chat.GroupID
	Text  string
	// Now and Zone place a period such as "last week".
	Now  time.Time
	Zone *time.Location
	// Asker is who "I" is, or zero.
	Asker chat.MemberID
	Limit int
}

// Search returns the best matches first. It leaves out the bot's messages and the calls to it.
func (r *Recaller) Search(ctx context.Context, q Query) ([]store.Message, error) {
	scores := map[chat.MessageID]float64{}
	for _, word := range terms.Query(q.Text) {
		for _, form := range word.Forms {
			ids, err := r.DB.Holders(ctx, q.Group, form, 2000)
			if err != nil {
				return nil, err
			}
			for _, id := range ids {
				scores[id] += math.Log(1 + 2000/float64(len(ids)))
			}
		}
	}
	better := func(a, b chat.MessageID) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(b, a)) }
	ids := slices.SortedFunc(maps.Keys(scores), better)
	found, err := r.DB.Evidence(ctx, q.Group, ids[:min(len(ids), max(q.Limit, 0))])
	slices.SortFunc(found, func(a, b store.Message) int { return better(a.ID, b.ID) })
	return found, err
}
