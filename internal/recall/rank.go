package recall

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// The weights of the ranking. Recall changes little with any of them, so they are round numbers.
const (
	asideShare     = 0.2
	neighbourShare = 0.5
	answerShare    = 0.8
	// fade is what is left of a share after each further turn.
	fade              = 0.7
	conversationShare = 0.3
	senderBoost       = 1.5
	periodBoost       = 2

	longestPause      = 3 * time.Hour
	conversationReach = time.Hour
	toldDays          = 7
)

// line is a message with what each clue is worth in it.
type line struct {
	store.Neighbour
	worths []float64
}

// rank scores hits and their neighbours.
func rank(asked question, found clues, near []store.Neighbour) scores {
	slices.SortFunc(near, func(a, b store.Neighbour) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID)) })
	var lines []line
	passages := map[chat.MessageID][]line{}
	for _, n := range near {
		if len(lines) == 0 || lines[len(lines)-1].ID != n.ID {
			lines = append(lines, line{n, found.in(n.ID)})
		}
		passages[n.Hit] = append(passages[n.Hit], lines[len(lines)-1])
	}
	ranked := scores{}
	for _, passage := range passages {
		threads := threadsIn(passage)
		for i, l := range passage {
			if score := inPassage(passage, i, threads); score > 0 {
				ranked[l.ID] = max(ranked[l.ID], score)
			}
		}
	}
	for i, l := range lines {
		if score, found := ranked[l.ID]; found {
			ranked[l.ID] = (score + conversationShare*inConversation(lines, i)) * asked.boost(l.Neighbour)
		}
	}
	return ranked
}

// in is what each word, and last the meaning, is worth in a message.
func (c clues) in(id chat.MessageID) []float64 {
	worths := make([]float64, 0, len(c.words)+1)
	for _, word := range c.words {
		worths = append(worths, word.in(id))
	}
	return append(worths, c.alike[id])
}

// inPassage counts each clue once, wherever it is worth most to a line: in the line, or lent by another.
func inPassage(passage []line, at int, threads float64) float64 {
	best := slices.Clone(passage[at].worths)
	for i, lender := range passage {
		if i != at {
			raise(best, lender.worths, share(lender, passage[at], float64(at-i)/threads))
		}
	}
	return sum(best)
}

// threadsIn guesses how many exchanges are interleaved, at one for every two speakers.
func threadsIn(passage []line) float64 {
	speakers := map[chat.MemberID]bool{}
	for _, l := range passage {
		speakers[l.Sender] = true
	}
	return max(1, float64(len(speakers))/2)
}

// share is the part of its clues that a line lends to one that comes some turns after it, or before if negative.
func share(lender, to line, turns float64) float64 {
	switch {
	case to.Quoted == lender.ID:
		turns = 1
	case lender.Quoted == to.ID:
		turns = -1
	case to.Time.Sub(lender.Time).Abs() > longestPause:
		return 0
	}
	lent := neighbourShare
	if turns > 0 && to.Sender != lender.Sender && strings.ContainsAny(lender.Text, "?؟？") {
		lent = answerShare
	}
	return lent * math.Pow(fade, max(0, math.Abs(turns)-1))
}

// inConversation is what the clues are worth in all the lines around the time of one.
func inConversation(lines []line, at int) float64 {
	best := make([]float64, len(lines[at].worths))
	for _, step := range []int{-1, 1} {
		for i := at; i >= 0 && i < len(lines) && lines[i].Time.Sub(lines[at].Time).Abs() <= conversationReach; i += step {
			raise(best, lines[i].worths, 1)
		}
	}
	return sum(best)
}

func (q question) boost(n store.Neighbour) float64 {
	boost := 1.0
	if slices.Contains(q.senders, n.Sender) {
		boost *= senderBoost
	}
	if told := q.told(); q.dated() && !n.Time.Before(told.From) && n.Time.Before(told.Until) {
		boost *= periodBoost
	}
	return boost
}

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
