package recall

import (
	"cmp"
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/store"
)

const (
	// maxTermMessages is how many messages are looked up for one term, the newest first. A term that is
	// more common than that says little about any of them.
	maxTermMessages = 50_000
	// A word that commonWordMessages have as it was asked isn't looked up in its looser forms. Those are commoner
	// still, so they take long to read and say little.
	commonWordMessages = 5000
	// maxCandidates limits how many messages are scored at all. Those with the rarest terms are taken first.
	maxCandidates = 20_000
	// wordsAtOnce are looked up side by side, since in a long history that is most of a search's time. More would leave
	// too few of the database's connections for other work.
	wordsAtOnce = 2
)

// form is one term that a question's word may appear as, with the sorted IDs of the messages that hold it.
type form struct {
	worth    float64
	messages []chat.MessageID
}

// clue is one word of a question, as those of its forms that occur in the history. The rarest comes first.
type clue []form

// worthIn is what the word is worth in a message: as much as the rarest of its forms that the message holds, or zero.
func (c clue) worthIn(id chat.MessageID) float64 {
	for _, f := range c {
		if containsID(f.messages, id) {
			return f.worth
		}
	}
	return 0
}

func containsID(ids []chat.MessageID, id chat.MessageID) bool {
	_, found := slices.BinarySearch(ids, id)
	return found
}

// clues are everything in a question that points to messages. The words that are worth most come first.
type clues struct {
	words []clue
	// senders has a form for each person whom the question names, with the messages that they wrote.
	senders clue
	// names and topics have the forms of the words that name those people, and of those that say what is asked.
	names, topics clue
	// alike is what the messages nearest in meaning are worth, on the scale of the words.
	alike scores
}

// findClues looks up the question's words in the index and, if embeddings are on, its meaning. The clues in calls
// are kept apart, so that they change nothing about how the plain messages rank.
func (r *Recaller) findClues(ctx context.Context, scope store.Scope, asked question) (plain, calls clues, err error) {
	historySize, err := r.DB.RoughSize(ctx, scope.Group)
	if err != nil {
		return clues{}, clues{}, err
	}
	inPlain, inCalls, err := r.lookUpWords(ctx, scope, asked.words, historySize)
	if err != nil {
		return clues{}, clues{}, err
	}
	for i, w := range asked.words {
		if w.isName {
			plain.names = append(plain.names, inPlain[i]...)
		} else if !w.isWhoOrWhen {
			plain.topics = append(plain.topics, inPlain[i]...)
		}
		plain.addWord(inPlain[i])
		calls.addWord(inCalls[i])
	}
	if plain.senders, err = r.lookUpPeople(ctx, scope, asked.people, historySize); err != nil {
		return clues{}, clues{}, err
	}
	if r.Meaning == nil {
		return plain, calls, nil
	}

	alike, err := r.Meaning.nearest(ctx, r.DB, scope, asked.withoutNames())
	if err != nil {
		return clues{}, clues{}, err
	}
	// The nearest message gains as much as it would from a word that no other message holds.
	plain.alike = alike.plain.times(rarity(1, historySize))
	calls.alike = alike.calls.times(rarity(1, historySize))
	return plain, calls, nil
}

// personWorthIn is what the question's people are worth in a message. One that names a person and the topic is worth
// as much as one by them, or whatever a quiet Dana wrote would hide "Dana's birthday is in August".
func (c clues) personWorthIn(id chat.MessageID) float64 {
	if len(c.senders) == 0 {
		return 0
	}
	if worth := c.senders.worthIn(id); worth > 0 {
		return worth
	}
	if c.names.worthIn(id) > 0 && c.topics.worthIn(id) > 0 {
		return c.senders[0].worth
	}
	return 0
}

// addWord puts a word's clue in its place, with its forms in order. It leaves out a clue that has no forms.
func (c *clues) addWord(word clue) {
	if len(word) == 0 {
		return
	}
	slices.SortFunc(word, func(a, b form) int { return cmp.Compare(b.worth, a.worth) })
	c.words = append(c.words, word)
	slices.SortStableFunc(c.words, func(a, b clue) int { return cmp.Compare(b[0].worth, a[0].worth) })
}

// lookUpWords is lookUpWord for each of some words.
func (r *Recaller) lookUpWords(
	ctx context.Context, scope store.Scope, words []word, historySize int,
) (plain, calls []clue, err error) {
	plain = make([]clue, len(words))
	calls = make([]clue, len(words))
	lookUps, ctx := errgroup.WithContext(ctx)
	lookUps.SetLimit(wordsAtOnce)
	for i, w := range words {
		lookUp := func() (err error) {
			plain[i], calls[i], err = r.lookUpWord(ctx, scope, w, historySize)
			return err
		}
		lookUps.Go(func() error { return jobs.WithRecover(lookUp) })
	}
	if err := lookUps.Wait(); err != nil {
		return nil, nil, err
	}
	return plain, calls, nil
}

// lookUpWord finds the plain messages and the calls that hold each form of a word.
func (r *Recaller) lookUpWord(
	ctx context.Context, scope store.Scope, w word, historySize int,
) (plain, calls clue, err error) {
	for i, term := range slices.Concat(w.Forms, w.guessedForms) {
		share := w.shareOfForm(i)
		found, err := r.DB.MessagesWithTerm(ctx, scope, term, maxTermMessages)
		if err != nil {
			return nil, nil, err
		}
		if len(found.Plain) > 0 {
			worth := share * w.worth(len(found.Plain), historySize)
			plain = append(plain, form{worth: worth, messages: found.Plain})
		}
		if len(found.Calls) > 0 {
			// However often it was asked about, a word is worth as much in a call as in a plain message.
			worth := share * w.worth(max(1, len(found.Plain)), historySize)
			calls = append(calls, form{worth: worth, messages: found.Calls})
		}
		if i == 0 && len(found.Plain) >= commonWordMessages {
			break
		}
	}
	return plain, calls, nil
}

// lookUpPeople finds the messages of each person. Like a word, a sender is worth more the fewer messages they have.
func (r *Recaller) lookUpPeople(
	ctx context.Context, scope store.Scope, people []person, historySize int,
) (clue, error) {
	var found clue
	for _, senders := range people {
		var messages []chat.MessageID
		for _, sender := range senders {
			if len(scope.Senders) > 0 && !slices.Contains(scope.Senders, sender) {
				continue
			}
			own := scope
			own.Senders = []chat.MemberID{sender}
			ids, err := r.DB.Within(ctx, own, maxTermMessages)
			if err != nil {
				return nil, err
			}
			messages = append(messages, ids...)
		}
		if len(messages) > 0 {
			slices.Sort(messages)
			found = append(found, form{worth: senderShare * rarity(len(messages), historySize), messages: messages})
		}
	}
	slices.SortFunc(found, func(a, b form) int { return cmp.Compare(b.worth, a.worth) })
	return found, nil
}

// rarity is the inverse document frequency of a term, given how many of the history's messages have it.
func rarity(matches, historySize int) float64 {
	return math.Log(1 + float64(historySize)/float64(matches))
}

// shareOfForm is the part of its worth that a word keeps in one of its forms. The guessed ones are counted last.
func (w word) shareOfForm(i int) float64 {
	if i >= len(w.Forms) {
		return guessShare
	}
	return 1
}

// worth is the score that a form of this word gives to each message that holds it.
func (w word) worth(matches, historySize int) float64 {
	if w.isWhoOrWhen {
		return whoOrWhenShare * rarity(matches, historySize)
	}
	return rarity(matches, historySize)
}

// chooseHits chooses the best matches, which are then ranked together with the messages around them.
func (r *Recaller) chooseHits(ctx context.Context, q Query, asked question, found clues) ([]chat.MessageID, error) {
	candidates := found.candidates()
	count := max(minHits, q.Limit)
	// The sender and the period are needed this early, or a named member's use of a common word would be lost among
	// the others.
	for id, score := range candidates {
		if found.senders.worthIn(id) > 0 {
			score *= senderBoost
		}
		candidates[id] = score + found.personWorthIn(id)
	}
	// A message may be the one that is meant only by who wrote it.
	for _, sender := range found.senders {
		for _, id := range sender.messages[max(0, len(sender.messages)-count):] {
			candidates[id] = max(candidates[id], sender.worth)
		}
	}
	if asked.hasPeriod() && len(candidates) > count {
		span := asked.extendedSpan()
		scope := store.Scope{Group: q.Group, From: span.From, Until: span.Until}
		if err := r.boostWithin(ctx, candidates, scope, periodBoost); err != nil {
			return nil, err
		}
	}
	return candidates.best(count), nil
}

// boostWithin multiplies the scores of those candidates that are in a scope.
func (r *Recaller) boostWithin(ctx context.Context, candidates scores, scope store.Scope, factor float64) error {
	ids, err := r.DB.Within(ctx, scope, maxTermMessages)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if score, found := candidates[id]; found {
			candidates[id] = score * factor
		}
	}
	return nil
}

// candidates scores messages by their own text alone, without their neighbours.
func (c clues) candidates() scores {
	found := scores{}
	for id, worth := range c.alike {
		found[id] = worth
	}
	for _, word := range c.words {
		for i, f := range word {
			rarerForms := word[:i]
			for _, id := range slices.Backward(f.messages) {
				_, isCandidate := found[id]
				if !isCandidate && len(found) >= maxCandidates {
					continue
				}
				// A word counts once in a message, in its rarest form.
				if rarerForms.worthIn(id) == 0 {
					found[id] += f.worth
				}
			}
		}
	}
	return found
}
