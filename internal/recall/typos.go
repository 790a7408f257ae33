package recall

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

const (
	// maxRespelledWords bounds the probe of the index, which asks for about 50 terms for each letter of a word.
	maxRespelledWords = 2
	// maxGuesses is how many other spellings of one word are searched for.
	maxGuesses = 8
	// shortestMistypedName keeps "date" from being read as Dave.
	shortestMistypedName = 5
)

// guesses has, for each word that the history lacks, the words one slip away that it holds or that name a member.
type guesses map[string][]string

// spelling is a word that may have been meant, and its closest term.
type spelling struct{ text, term string }

// vocabulary returns those of some terms that a group's messages have, or that its documents have.
type vocabulary func(ctx context.Context, group chat.GroupID, wanted []string) ([]string, error)

// guessSpellings finds what a question's unknown words may have been meant as. The index holds only hashes, and no
// list of the words that were written, so every possible spelling is hashed and asked for.
func guessSpellings(
	ctx context.Context, knownTerms vocabulary, group chat.GroupID, asked question, members []store.Member,
) (guesses, error) {
	unknown, err := unknownWords(ctx, knownTerms, group, asked)
	if err != nil {
		return nil, err
	}
	respellings := map[string][]spelling{}
	var wanted []string
	for _, text := range unknown {
		if len(respellings) == maxRespelledWords {
			break
		}
		for _, respelling := range terms.Respellings(text) {
			term := terms.Closest(respelling)
			respellings[text] = append(respellings[text], spelling{text: respelling, term: term})
			wanted = append(wanted, term)
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	known, err := knownTerms(ctx, group, wanted)
	if err != nil {
		return nil, err
	}
	names := nameParts(members)
	guessed := guesses{}
	for text, candidates := range respellings {
		guessed[text] = likelySpellings(candidates, known, names)
	}
	return guessed, nil
}

// unknownWords returns the question's topic words that are not known in any form. The longest come first, since a
// long word says more, and is more often mistyped.
func unknownWords(ctx context.Context, knownTerms vocabulary, group chat.GroupID, asked question) ([]string, error) {
	var forms []string
	for _, w := range asked.words {
		forms = append(forms, w.Forms...)
	}
	known, err := knownTerms(ctx, group, forms)
	if err != nil {
		return nil, err
	}
	isKnown := func(term string) bool { return slices.Contains(known, term) }
	var unknown []string
	for _, w := range asked.words {
		if !w.isWhoOrWhen && !slices.ContainsFunc(w.Forms, isKnown) {
			unknown = append(unknown, w.Text)
		}
	}
	slices.SortStableFunc(unknown, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return unknown, nil
}

// likelySpellings keeps the candidates that are a name, and one for each known term.
func likelySpellings(candidates []spelling, known []string, names map[string]bool) []string {
	var asNames, asWords, taken []string
	for _, candidate := range candidates {
		if names[candidate.text] {
			asNames = append(asNames, candidate.text)
		} else if slices.Contains(known, candidate.term) && !slices.Contains(taken, candidate.term) {
			asWords = append(asWords, candidate.text)
			taken = append(taken, candidate.term)
		}
	}
	likely := slices.Concat(asNames, asWords)
	return likely[:min(len(likely), maxGuesses)]
}

// nameParts tells, of each part of a member's name, whether a slip for it is recognised.
func nameParts(members []store.Member) map[string]bool {
	parts := map[string]bool{}
	for _, member := range members {
		for _, part := range terms.Name(member.Name) {
			parts[part] = utf8.RuneCountInString(part) >= shortestMistypedName
		}
	}
	return parts
}
