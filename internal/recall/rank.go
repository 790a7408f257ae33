package recall

import (
	"cmp"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// The weights of the ranking. Recall changes little with any of them, so they are round numbers.
const (
	// whoOrWhenShare is the part of its worth that a word keeps if it says who or when, and not what.
	whoOrWhenShare = 0.5
	// guessShare is the part of its worth that a word keeps if it is only what the asker may have meant.
	guessShare = 0.8
	// senderShare is what a named sender is worth, against a word that is as rare as their messages.
	senderShare = 1.5
	// pairWorth is for each two words that stand together both in the question and in a message.
	pairWorth = 1
	// conversationShare is the part that a message gets of the worth of all words within conversationReach.
	conversationShare = 0.2
	// senderBoost and periodBoost multiply the score of a message from the sender or the period that was asked for.
	senderBoost = 1.5
	periodBoost = 2

	conversationReach = time.Hour
	// extensionDays is how long after a period its events are still talked about.
	extensionDays = 7
)

// line is a message with what each clue is worth in it.
type line struct {
	store.Neighbour
	worths []float64
	// addressees are those whom the message speaks to by name.
	addressees []chat.MemberID
}

func (l line) hasClue() bool { return sum(l.worths) > 0 }

// rank scores the hits and the messages around them. A message that no clue reaches gets no score.
func rank(asked question, found clues, near []store.Neighbour) scores {
	lines, passages := groupIntoPassages(found, near, newAddressBook(asked.members, near))
	byWords := scores{}
	for _, passage := range passages {
		threads := estimateThreads(passage)
		for i, l := range passage {
			byWords[l.ID] = max(byWords[l.ID], scoreInPassage(passage, i, threads))
		}
	}
	pairs := newPairSet(asked.text)
	ranked := scores{}
	for i, l := range lines {
		score, byPerson := byWords[l.ID], found.personWorthIn(l.ID)
		if score == 0 && byPerson == 0 {
			continue
		}
		score += conversationShare * scoreInConversation(lines, i)
		if l.hasClue() {
			score += pairWorth * float64(pairs.countIn(l.Text))
		}
		ranked[l.ID] = score*asked.boost(l.Sender, l.Time) + byPerson
	}
	return ranked
}

// groupIntoPassages returns every message once, and each hit's passage: the hit with the messages around it.
// Both are in order of time. A message may be in several passages, and near then has it once for each.
func groupIntoPassages(
	found clues, near []store.Neighbour, book addressBook,
) (lines []line, passages map[chat.MessageID][]line) {
	slices.SortFunc(near, func(a, b store.Neighbour) int {
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID))
	})
	passages = map[chat.MessageID][]line{}
	for _, n := range near {
		isRepeat := len(lines) > 0 && lines[len(lines)-1].ID == n.ID
		if !isRepeat {
			lines = append(lines, line{Neighbour: n, worths: found.worthsIn(n.ID), addressees: book.addressees(n.Text)})
		}
		passages[n.Hit] = append(passages[n.Hit], lines[len(lines)-1])
	}
	return lines, passages
}

// worthsIn lists what each word is worth in a message. The last item is what the message's meaning is worth.
func (c clues) worthsIn(id chat.MessageID) []float64 {
	worths := make([]float64, 0, len(c.words)+1)
	for _, word := range c.words {
		worths = append(worths, word.worthIn(id))
	}
	return append(worths, c.alike[id])
}

// scoreInConversation is what the clues are worth, each counted once, in all lines within conversationReach of one.
func scoreInConversation(lines []line, at int) float64 {
	best := make([]float64, len(lines[at].worths))
	inReach := func(i int) bool { return lines[i].Time.Sub(lines[at].Time).Abs() <= conversationReach }
	for i := at; i >= 0 && inReach(i); i-- {
		raise(best, lines[i].worths, 1)
	}
	for i := at + 1; i < len(lines) && inReach(i); i++ {
		raise(best, lines[i].worths, 1)
	}
	return sum(best)
}

// boost is the factor for a message's score: more than 1 if it has the sender or the period that was asked for.
func (q question) boost(sender chat.MemberID, sent time.Time) float64 {
	boost := 1.0
	if q.namesSender(sender) {
		boost *= senderBoost
	}
	span := q.extendedSpan()
	inSpan := !sent.Before(span.From) && sent.Before(span.Until)
	if q.hasPeriod() && inSpan {
		boost *= periodBoost
	}
	return boost
}

// raise lifts each item of best to the given share of the same item of worths, where that is higher.
func raise(best, worths []float64, share float64) {
	for i, worth := range worths {
		best[i] = max(best[i], share*worth)
	}
}

func sum(worths []float64) (total float64) {
	for _, worth := range worths {
		total += worth
	}
	return total
}
