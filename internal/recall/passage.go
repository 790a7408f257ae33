package recall

import (
	"math"
	"slices"
	"strings"
	"time"

	"beckon/internal/chat"
)

// An answer often lacks the words of its question, so a message lends its clues to those around it.
const (
	// neighbourShare is the part of a word's worth that a message gets when only its neighbour has the word.
	neighbourShare = 0.5
	// answerShare replaces neighbourShare for a message that follows someone else's question.
	answerShare = 0.8
	// addressedShare replaces both for a later message that names the lender's sender.
	addressedShare = 1.0
	// elsewhereShare is what is left of a share for a message that names someone else.
	elsewhereShare = 0.5
	// fade is what is left of any share after each further message in between.
	fade = 0.7
	// Two messages that are more than longestPause apart aren't neighbours, unless one quotes the other.
	longestPause = 3 * time.Hour
)

// scoreInPassage scores the line at a position in a passage. Each clue counts once, where it gives most: at its
// full worth if the line has it, or at a share of that if another line has it.
func scoreInPassage(passage []line, at int, threads float64) float64 {
	best := slices.Clone(passage[at].worths)
	for i, lender := range passage {
		if i != at && lender.hasClue() {
			raise(best, lender.worths, lentShare(lender, passage[at], distanceIn(passage, i, at, threads)))
		}
	}
	return sum(best)
}

// estimateThreads guesses how many conversations are mixed in a passage, at one for every two speakers.
// Where there are several, messages of the same conversation stand further apart.
func estimateThreads(passage []line) float64 {
	speakers := map[chat.MemberID]bool{}
	for _, l := range passage {
		speakers[l.Sender] = true
	}
	return max(1, float64(len(speakers))/2)
}

// distanceIn is how many messages of their conversation one line comes after another, and is negative if it comes
// before. A line that names a member comes right after that member's last one, whatever others said in between.
func distanceIn(passage []line, from, to int, threads float64) float64 {
	if to < from {
		return -distanceIn(passage, to, from, threads)
	}
	distance := float64(to-from) / threads
	if !passage[to].speaksTo(passage[from]) {
		return distance
	}
	ownBetween := 0.0
	for _, between := range passage[from+1 : to] {
		if between.Sender == passage[from].Sender {
			ownBetween++
		}
	}
	return min(distance, 1+ownBetween)
}

// lentShare is the part of its clues' worth that one line lends to another, which comes distance messages after it.
func lentShare(lender, to line, distance float64) float64 {
	isQuoted := to.Quoted == lender.ID || lender.Quoted == to.ID
	switch {
	// A reply counts as right after the message that it quotes, however late it came.
	case to.Quoted == lender.ID:
		distance = 1
	case lender.Quoted == to.ID:
		distance = -1
	case to.Time.Sub(lender.Time).Abs() > longestPause:
		return 0
	}
	lent := neighbourShare
	isFromAnother := to.Sender != lender.Sender
	if distance > 0 && isFromAnother && hasQuestionMark(lender.Text) {
		lent = answerShare
	}
	isSameThread := isQuoted || !isFromAnother || to.speaksTo(lender) || lender.speaksTo(to)
	if distance > 0 && to.speaksTo(lender) {
		lent = addressedShare
	} else if len(to.addressees) > 0 && !isSameThread {
		lent *= elsewhereShare
	}
	between := max(0, math.Abs(distance)-1)
	return lent * math.Pow(fade, between)
}

func hasQuestionMark(text string) bool { return strings.ContainsAny(text, "?؟？") }
