package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/store"
	"beckon/internal/terms"
)

// Most calls that match a question are the same question, asked before. A few tell the bot what is now asked for.
// No list of words could tell the two apart in every language, so a call is weighed by what it adds to the question.
const (
	// maxCalls is how many of the calls that match best are read and weighed.
	maxCalls = 200
	// Calls get one in every placesPerCall places of the results, and any that the plain messages leave empty.
	placesPerCall = 3
	// numberBoost is for a word with a digit, as codes, prices, dates and addresses have.
	numberBoost = 2
	// questionMarkShare is the part of its weight that a call keeps if it has a question mark.
	questionMarkShare = 0.5
)

// call is a member's message to the bot that matches a question.
type call struct {
	store.Message
	// terms are those of its text, sorted.
	terms []string
	// match is the score that it would have as a plain message that stands alone.
	match float64
	// news is how much it adds to the question. It is 1 for a statement with a word that no other call has.
	news float64
}

// rankCalls reads the calls that the clues point to, and returns first those that match well and add most.
// Of several with the same words it returns only the latest.
func (r *Recaller) rankCalls(ctx context.Context, scope store.Scope, asked question, found clues) ([]call, error) {
	candidates := found.candidates()
	messages, err := r.DB.SearchableByID(ctx, scope, candidates.best(maxCalls))
	if err != nil {
		return nil, err
	}
	calls := make([]call, len(messages))
	callsWithTerm := map[string]int{}
	for i, m := range messages {
		match := candidates[m.ID] * (1 + conversationShare) * asked.boost(m.Sender.ID, m.Time)
		calls[i] = call{Message: m, terms: terms.Strict(clip(m.Text, maxQuestionRunes)), match: match}
		for _, term := range calls[i].terms {
			callsWithTerm[term]++
		}
	}
	askedTerms := terms.Strict(asked.text)
	for i, c := range calls {
		calls[i].news = c.weighNews(askedTerms, callsWithTerm, len(calls))
	}
	slices.SortFunc(calls, func(a, b call) int {
		return cmp.Or(cmp.Compare(b.match*b.news, a.match*a.news), b.Position().Compare(a.Position()))
	})
	return withoutRepetitions(calls), nil
}

// weighNews weighs a call by the rarest of its terms that the question lacks. A term that many of the matching calls
// have, such as the bot's name or "please", says little.
func (c call) weighNews(askedTerms []string, callsWithTerm map[string]int, callCount int) float64 {
	// A call with no such term weighs as if every call had it.
	news := 1 / float64(callCount)
	for _, term := range c.terms {
		if _, isAsked := slices.BinarySearch(askedTerms, term); isAsked {
			continue
		}
		weight := 1 / float64(callsWithTerm[term])
		if strings.ContainsFunc(term, unicode.IsDigit) {
			weight *= numberBoost
		}
		news = max(news, weight)
	}
	if hasQuestionMark(c.Text) {
		return news * questionMarkShare
	}
	return news
}

// withoutRepetitions keeps the first of the calls that have the same terms.
func withoutRepetitions(calls []call) []call {
	var distinct []call
	seen := map[string]bool{}
	for _, c := range calls {
		key := strings.Join(c.terms, " ")
		if !seen[key] {
			seen[key] = true
			distinct = append(distinct, c)
		}
	}
	return distinct
}

// mixInCalls merges the plain messages and the calls, which both come best first. A call goes before a plain message
// only if it scores as much and the calls haven't had their share of the places so far. So a caller that keeps just
// the first few results still gets the best plain messages.
func mixInCalls(plain []store.Message, ranking scores, calls []call, limit int) []store.Message {
	var mixed []store.Message
	// The first place is for a plain message.
	nextPlaceForCall := 1
	for len(plain) > 0 && len(mixed) < limit {
		outscores := func(c call) bool { return c.match*c.news >= ranking[plain[0].ID] }
		if len(calls) > 0 && len(mixed) >= nextPlaceForCall && outscores(calls[0]) {
			mixed = append(mixed, calls[0].Message)
			calls = calls[1:]
			nextPlaceForCall += placesPerCall
			continue
		}
		mixed = append(mixed, plain[0])
		plain = plain[1:]
	}
	for _, c := range calls[:min(len(calls), limit-len(mixed))] {
		mixed = append(mixed, c.Message)
	}
	return mixed
}
