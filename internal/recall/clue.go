package recall

import (
	"cmp"
	"context"
	"math"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// maxHolders is how far back one term is followed. A term in more messages says little.
	maxHolders = 50_000
	// maxCandidates bounds the messages that are scored at all. The rarest terms choose them.
	maxCandidates = 20_000
)

// form is one term of a question's word, with the messages that hold it.
type form struct {
	worth   float64
	holders []chat.MessageID
}

// clue is one word of a question, its rarest form first.
type clue []form

// in is what the word is worth in a message: as much as the rarest of its forms there.
func (c clue) in(id chat.MessageID) float64 {
	for _, f := range c {
		if holds(f.holders, id) {
			return f.worth
		}
	}
	return 0
}

func holds(ids []chat.MessageID, id chat.MessageID) bool {
	_, found := slices.BinarySearch(ids, id)
	return found
}

// clues are all that points to messages. The words are in order of worth.
type clues struct {
	words []clue
	// alike is what the messages nearest in meaning are worth, on the scale of the words.
	alike scores
}

func (r *Recaller) gather(ctx context.Context, q Query, asked question) (clues, error) {
	size, err := r.DB.RoughSize(ctx, q.Group)
	if err != nil {
		return clues{}, err
	}
	var found clues
	for _, w := range asked.words {
		var c clue
		for _, term := range w.Forms {
			holders, err := r.DB.MessagesWithTerm(ctx, q.Group, term, maxHolders)
			if err != nil {
				return clues{}, err
			}
			if len(holders) > 0 {
				c = append(c, form{w.worth(len(holders), size), holders})
			}
		}
		if len(c) > 0 {
			slices.SortFunc(c, func(a, b form) int { return cmp.Compare(b.worth, a.worth) })
			found.words = append(found.words, c)
		}
	}
	slices.SortStableFunc(found.words, func(a, b clue) int { return cmp.Compare(b[0].worth, a[0].worth) })
	if r.Meaning != nil {
		found.alike, err = r.Meaning.nearest(ctx, r.DB, q.Group, asked.text)
		// The nearest message gains as much as from a word that it alone holds.
		for id := range found.alike {
			found.alike[id] *= rarity(1, size)
		}
	}
	return found, err
}

func rarity(holders, size int) float64 { return math.Log(1 + float64(size)/float64(holders)) }

func (w word) worth(holders, size int) float64 {
	if w.aside {
		return asideShare * rarity(holders, size)
	}
	return rarity(holders, size)
}

// hits chooses the messages whose surroundings are worth reading.
func (r *Recaller) hits(ctx context.Context, q Query, asked question, found clues) ([]chat.MessageID, error) {
	candidates := found.candidates()
	count := max(minHits, q.Limit)
	if len(candidates) <= count {
		return candidates.best(count), nil
	}
	// The boosts are needed this early, or one member's mention of a common word would not make the cut.
	boost := func(scope store.Scope, by float64) error {
		ids, err := r.DB.Within(ctx, scope, maxHolders)
		for _, id := range ids {
			if score, found := candidates[id]; found {
				candidates[id] = score * by
			}
		}
		return err
	}
	for _, scope := range asked.senderScopes(q.Group) {
		if err := boost(scope, senderBoost); err != nil {
			return nil, err
		}
	}
	if asked.dated() {
		told := asked.told()
		if err := boost(store.Scope{Group: q.Group, From: told.From, Until: told.Until}, periodBoost); err != nil {
			return nil, err
		}
	}
	return candidates.best(count), nil
}

// candidates scores messages by what they hold themselves.
func (c clues) candidates() scores {
	found := scores{}
	for id, worth := range c.alike {
		found[id] = worth
	}
	for _, word := range c.words {
		for i, f := range word {
			for _, id := range slices.Backward(f.holders) {
				if _, known := found[id]; (known || len(found) < maxCandidates) && word[:i].in(id) == 0 {
					found[id] += f.worth
				}
			}
		}
	}
	return found
}
