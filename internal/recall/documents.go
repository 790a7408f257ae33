package recall

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// minPassagesRead is how many of the best passages are read, to be ranked again by the order of their words.
	minPassagesRead = 20
	// A passage is left out if its score is less than weakestShare of the best one's.
	weakestShare = 0.4
)

// DocumentHit is a passage that a search of a group's documents has found.
type DocumentHit struct {
	store.Passage
	// Focus is the end of the passage's text, from the sentence that matches best. It is for where the whole
	// doesn't fit.
	Focus string
	// HasMostWords means that the passage has at least half of the question's words.
	HasMostWords bool

	score float64
}

// passageScores has what one word of a question is worth in each passage that holds it.
type passageScores map[store.PassageID]float64

// SearchDocuments returns the passages that match best, the best first. It reads only the query's Group, Text, Now,
// Zone, Limit and IsKeywords, since a document has no senders or times.
func (r *Recaller) SearchDocuments(ctx context.Context, q Query) ([]DocumentHit, error) {
	size, err := r.DB.CountPassages(ctx, q.Group)
	if err != nil {
		return nil, err
	}
	q.Now = cmp.Or(q.Now, r.DB.Now())
	q.Limit = min(q.Limit, maxLimit)
	if size == 0 || q.Limit <= 0 {
		return nil, nil
	}
	guessed, err := guessSpellings(ctx, r.DB.KnownPassageTerms, q.Group, readQuestion(q, store.Member{}, nil, nil), nil)
	if err != nil {
		return nil, err
	}
	asked := readQuestion(q, store.Member{}, nil, guessed)
	byWord := make([]passageScores, len(asked.words))
	for i, w := range asked.words {
		if byWord[i], err = r.lookUpInDocuments(ctx, q.Group, w, size); err != nil {
			return nil, err
		}
	}
	passages, err := r.DB.Passages(ctx, bestPassages(byWord, max(minPassagesRead, q.Limit)))
	if err != nil {
		return nil, err
	}
	var hits []DocumentHit
	pairs := newPairSet(asked.text)
	for _, passage := range passages {
		hits = append(hits, scorePassage(passage, asked, byWord, pairs))
	}
	slices.SortStableFunc(hits, func(a, b DocumentHit) int { return cmp.Compare(b.score, a.score) })
	isWeak := func(h DocumentHit) bool { return h.score < weakestShare*hits[0].score }
	if weak := slices.IndexFunc(hits, isWeak); weak > 0 {
		hits = hits[:weak]
	}
	return hits[:min(len(hits), q.Limit)], nil
}

// lookUpInDocuments finds the passages that hold a word. It counts once in each, in its rarest form.
func (r *Recaller) lookUpInDocuments(ctx context.Context, group chat.GroupID, w word, size int) (passageScores, error) {
	worths := passageScores{}
	for i, term := range slices.Concat(w.Forms, w.guessedForms) {
		ids, err := r.DB.PassagesWithTerm(ctx, group, term)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			worths[id] = max(worths[id], w.shareOfForm(i)*w.worth(len(ids), size))
		}
	}
	return worths, nil
}

// bestPassages ranks by the sum of the words' worths. Of equals it puts the earlier first, so that a question that
// only names a document gets its start.
func bestPassages(byWord []passageScores, limit int) []store.PassageID {
	sums := passageScores{}
	for _, worths := range byWord {
		for id, worth := range worths {
			sums[id] += worth
		}
	}
	ids := slices.SortedFunc(maps.Keys(sums), func(a, b store.PassageID) int {
		return cmp.Or(cmp.Compare(sums[b], sums[a]), cmp.Compare(a, b))
	})
	return ids[:min(len(ids), limit)]
}

// scorePassage adds to the words' worths what they gain by standing together in one sentence.
func scorePassage(passage store.Passage, asked question, byWord []passageScores, pairs pairSet) DocumentHit {
	worths := make([]float64, len(byWord))
	var held int
	for i := range byWord {
		worths[i] = byWord[i][passage.ID]
		if worths[i] > 0 {
			held++
		}
	}
	start, sentenceScore := bestSentence(passage.Text, asked.words, worths, pairs)
	return DocumentHit{
		Passage:      passage,
		Focus:        passage.Text[start:],
		HasMostWords: 2*held >= len(asked.words),
		score:        sum(worths) + sentenceScore,
	}
}
