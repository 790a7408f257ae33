package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// A word is rare if one in rareWordShare messages has it, within the two bounds. A code is rare up to the higher one.
const (
	rareWordShare                    = 200
	minRareMessages, maxRareMessages = 3, 20
	// minCodeLength is the length from which a word with a digit is taken for a code, a price or a phone number.
	minCodeLength = 3
)

// readSharers returns the later messages that share each statement's rare terms, those that share most first.
func (r *Recaller) readSharers(
	ctx context.Context, scope store.Scope, statements map[chat.MessageID]store.Message,
) (map[chat.MessageID][]FollowUp, error) {
	termsOf := map[chat.MessageID][]string{}
	var allTerms []string
	for id, statement := range statements {
		termsOf[id] = likelyRareTerms(statement)
		allTerms = append(allTerms, termsOf[id]...)
	}
	rare, err := r.rareTerms(ctx, scope.Group, allTerms)
	if err != nil {
		return nil, err
	}
	sharersOf := map[chat.MessageID][]chat.MessageID{}
	var allSharers []chat.MessageID
	for id := range statements {
		sharersOf[id] = rare.bestSharers(id, termsOf[id])
		allSharers = append(allSharers, sharersOf[id]...)
	}
	messages, err := r.DB.SearchableByID(ctx, scope, allSharers)
	if err != nil {
		return nil, err
	}
	inScope := map[chat.MessageID]store.Message{}
	for _, m := range messages {
		inScope[m.ID] = m
	}
	found := map[chat.MessageID][]FollowUp{}
	for id, statement := range statements {
		for _, sharer := range sharersOf[id] {
			m, isInScope := inScope[sharer]
			if isInScope && m.Position().Compare(statement.Position()) > 0 {
				replacesCode := rare.sharesCode(sharer, termsOf[id]) && changesNumber(statement, m)
				found[id] = append(found[id], FollowUp{m, replacesCode})
			}
		}
	}
	return found, nil
}

// likelyRareTerms returns the terms of a message that are worth looking up: its codes, and then its longest words.
func likelyRareTerms(m store.Message) []string {
	words := terms.Query(clip(m.Words(), maxQuestionRunes))
	slices.SortStableFunc(words, func(a, b terms.Word) int {
		return cmp.Compare(utf8.RuneCountInString(b.Text), utf8.RuneCountInString(a.Text))
	})
	var codes, closest, others []string
	for _, w := range words {
		if isCode(w.Forms[0]) {
			codes = append(codes, w.Forms[0])
		} else {
			closest = append(closest, w.Forms[0])
		}
		others = append(others, w.Forms[1:]...)
	}
	all := slices.Concat(codes, closest, others)
	return all[:min(len(all), termsLookedUp)]
}

func isCode(term string) bool {
	return utf8.RuneCountInString(term) >= minCodeLength && strings.ContainsFunc(term, unicode.IsDigit)
}

// rareTerms has the sorted IDs of the messages that hold each rare term.
type rareTerms map[string][]chat.MessageID

// rareTerms finds out which of some terms are rare in a group.
func (r *Recaller) rareTerms(ctx context.Context, group chat.GroupID, wanted []string) (rareTerms, error) {
	historySize, err := r.DB.RoughSize(ctx, group)
	if err != nil {
		return nil, err
	}
	rare, err := r.DB.RareTerms(ctx, group, wanted, maxRareMessages)
	if err != nil {
		return nil, err
	}
	for term, holders := range rare {
		if !isCode(term) && len(holders) > max(minRareMessages, historySize/rareWordShare) {
			delete(rare, term)
		}
	}
	return rare, nil
}

// bestSharers returns the other messages that have most of a statement's rare terms. A code outweighs any word.
func (r rareTerms) bestSharers(statement chat.MessageID, ownTerms []string) []chat.MessageID {
	shared := scores{}
	for _, term := range ownTerms {
		for _, id := range r[term] {
			shared[id] += 1 / float64(len(r[term]))
			if isCode(term) {
				shared[id]++
			}
		}
	}
	delete(shared, statement)
	return shared.best(sharersRead)
}

// sharesCode reports whether a message has one of the rare codes among some terms.
func (r rareTerms) sharesCode(id chat.MessageID, ownTerms []string) bool {
	return slices.ContainsFunc(ownTerms, func(term string) bool { return isCode(term) && containsID(r[term], id) })
}
