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
	// The first bestHits are read further on, since a reply that names whom it answers may come much later.
	bestHits   = 2
	replyReach = 40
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

	// Senders, From and Until are filters: nothing outside them is returned. From is inclusive and Until is
	// exclusive. Each is open while it is zero.
	Senders     []chat.MemberID
	From, Until time.Time
	// WithCalls also searches what members wrote to the bot, and leaves out every command.
	WithCalls bool
	// OnlyAnnouncements is as in store.Scope.
	OnlyAnnouncements bool
	// IsKeywords means that Text was written to be looked for. A name or a date alone then finds the messages that
	// have it, where in a question it would ask for the latest of that sender or day.
	IsKeywords bool
	// Question is the message that the search is made for, which is never returned. It may be zero.
	Question chat.MessageID
}

// scope is the part of the history that the query may return.
func (q Query) scope() store.Scope {
	return store.Scope{
		Group: q.Group, Senders: q.Senders, From: q.From, Until: q.Until, WithCalls: q.WithCalls, Except: q.Question,
		OnlyAnnouncements: q.OnlyAnnouncements,
	}
}

// Search returns the best matches first. It leaves out the bot's messages and, without WithCalls, the calls to it.
func (r *Recaller) Search(ctx context.Context, q Query) ([]store.Message, error) {
	q.Now = cmp.Or(q.Now, r.DB.Now())
	q.Limit = min(q.Limit, maxLimit)
	if q.Limit <= 0 {
		return nil, nil
	}
	asked, err := r.read(ctx, q)
	if err != nil {
		return nil, err
	}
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
	if len(asked.people) == 0 && !asked.hasPeriod() {
		return nil, nil
	}
	// What looked like a topic may have been only a way of asking about the sender or the period.
	return r.searchLatest(ctx, q, asked)
}

// read reads a query, and reads it again if some of its words seem to be mistyped.
func (r *Recaller) read(ctx context.Context, q Query) (question, error) {
	members, err := r.DB.Senders(ctx, q.Group)
	if err != nil {
		return question{}, err
	}
	asker, err := r.DB.Member(ctx, q.Asker)
	if err != nil {
		return question{}, err
	}
	asked := readQuestion(q, asker, members, nil)
	guessed, err := guessSpellings(ctx, r.DB.KnownTerms, q.Group, asked, members)
	if err != nil {
		return question{}, err
	}
	if len(guessed) == 0 {
		return asked, nil
	}
	return readQuestion(q, asker, members, guessed), nil
}

// searchRanked searches by the question's words and meaning, and returns the best matches first.
func (r *Recaller) searchRanked(ctx context.Context, q Query, asked question) ([]store.Message, error) {
	found, inCalls, err := r.findClues(ctx, q.scope(), asked)
	if err != nil {
		return nil, err
	}
	near, err := r.readAroundHits(ctx, q, asked, found)
	if err != nil {
		return nil, err
	}
	ranking := rank(asked, found, near)
	if len(q.Senders) > 0 {
		if err := r.addRepliesToOthers(ctx, q, asked, ranking); err != nil {
			return nil, err
		}
	}
	messages, err := r.DB.SearchableByID(ctx, q.scope(), ranking.best(q.Limit))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(messages, func(a, b store.Message) int { return ranking.compare(a.ID, b.ID) })
	calls, err := r.rankCalls(ctx, q.scope(), asked, inCalls)
	if err != nil {
		return nil, err
	}
	return mixInCalls(messages, ranking, calls, q.Limit), nil
}

// addRepliesToOthers also ranks the filtered senders' messages by the words that others wrote around them.
// Dana's "Yossi" is what she said about the plumber, although it was Omer who wrote "plumber".
func (r *Recaller) addRepliesToOthers(ctx context.Context, q Query, asked question, ranking scores) error {
	unfiltered := q
	unfiltered.Senders = nil
	// Meaning is left out, since it would have the search wait for the server a second time.
	byWords := Recaller{DB: r.DB}
	found, _, err := byWords.findClues(ctx, unfiltered.scope(), asked)
	if err != nil {
		return err
	}
	near, err := r.readAroundHits(ctx, unfiltered, asked, found)
	if err != nil {
		return err
	}
	amongAll := rank(asked, found, near)
	for _, n := range near {
		score, isRanked := amongAll[n.ID]
		if isRanked && slices.Contains(q.Senders, n.Sender) {
			ranking[n.ID] = max(ranking[n.ID], score)
		}
	}
	return nil
}

// readAroundHits chooses the best matches, and reads them with the messages around each.
func (r *Recaller) readAroundHits(
	ctx context.Context, q Query, asked question, found clues,
) ([]store.Neighbour, error) {
	hits, err := r.chooseHits(ctx, q, asked, found)
	if err != nil {
		return nil, err
	}
	tiers := []struct {
		upTo  int
		reach store.Reach
	}{
		{bestHits, store.Reach{Before: wideReach, After: replyReach}},
		{topHits, store.Reach{Before: wideReach, After: wideReach}},
		{len(hits), store.Reach{Before: narrowReach, After: narrowReach}},
	}
	var near []store.Neighbour
	var done int
	for _, tier := range tiers {
		end := min(tier.upTo, len(hits))
		some, err := r.DB.Surroundings(ctx, q.scope(), hits[done:end], tier.reach)
		if err != nil {
			return nil, err
		}
		near, done = append(near, some...), end
	}
	return near, nil
}

// searchLatest returns the newest messages of some senders or of a time, whatever they say. Where the query has no
// filter for either, what its text names is used. If that leaves the whole history, there are none.
func (r *Recaller) searchLatest(ctx context.Context, q Query, asked question) ([]store.Message, error) {
	scope := q.scope()
	if len(scope.Senders) == 0 {
		scope.Senders = slices.Concat(asked.people...)
	}
	if scope.From.IsZero() && scope.Until.IsZero() {
		scope.From, scope.Until = asked.span.From, asked.span.Until
	}
	if !scope.IsNarrowed() {
		return nil, nil
	}
	return r.DB.Latest(ctx, scope, q.Limit)
}
