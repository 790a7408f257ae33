package chatexport

import (
	"strings"
	"time"
)

const (
	oneDay = 24 * time.Hour
	// minTimerTail is the fewest bytes in the sentence that gives a timer's length.
	minTimerTail = 40
)

// timerChange is what a notice about disappearing messages says.
type timerChange struct {
	// actor is the folded words before the change, which say who made it.
	actor string
	// lifetime is zero where the notice gives no length of time, which turns the timer off.
	lifetime time.Duration
}

// readTimer reads a notice about disappearing messages. A timer withholds all that follows it, so a mention is not
// enough: the first sentence has to end with the change, and the next has to give the length.
func readTimer(notice string) (timerChange, bool) {
	if len(notice) > maxNotice || strings.Contains(notice, "\n") {
		return timerChange{}, false
	}
	folded := fold(notice)
	actor, tail, found := cutTimerChange(folded, timerChanges)
	explainsTimer := timerExplanations.occursIn(tail)
	if !found {
		actor, tail, found = cutTimerChange(folded, timerChangesWithUnknownTail)
		explainsTimer = len(tail) >= minTimerTail
	}
	if !found || strings.ContainsAny(tail, "?!") {
		return timerChange{}, false
	}
	// Members choose their own names and the group's, which other notices repeat.
	isInQuotedName := endsInsideQuotes(actor + " x")
	isOtherNotice := groupEvents.occursIn(actor+" ") || addressedEvents.startsText(folded) ||
		membershipVerbs.endsText(actor)
	if isInQuotedName || isOtherNotice {
		return timerChange{}, false
	}
	// A number before the change may be part of a name or a phone number.
	lifetime := lifetimeIn(tail)
	if lifetime > 0 && !explainsTimer {
		return timerChange{}, false
	}
	return timerChange{actor: actor, lifetime: lifetime}, true
}

// cutTimerChange splits folded text around one of changes that ends a sentence.
func cutTimerChange(folded string, changes wordList) (actor, tail string, found bool) {
	found = changes.find(func(phrase string) (occurs bool) {
		actor, tail, occurs = strings.Cut(folded, phrase)
		return occurs && (tail == "" || strings.HasPrefix(tail, ". "))
	})
	return strings.TrimSpace(actor), tail, found
}

// judgeTimer judges the wording of a timer's notice where it stands under a name, and so may have been typed.
func judgeTimer(change timerChange, name, text string) verdict {
	rest, isOwnName := strings.CutPrefix(change.actor, fold(name))
	// Some languages put a verb after the name, or after their word for "you".
	otherWords := len(strings.Fields(rest))
	switch {
	case change.actor == "i", change.actor == "we":
		return isMessage
	case change.lifetime > 0, change.actor == "you", isOwnName && otherWords <= 1:
		return isNotice
	case !isOwnName && otherWords <= 2 && strings.HasSuffix(trim(text), "."):
		return isNotice
	}
	return isDoubtful
}

// timerChange reads the record's change of the timer, unless the record may have been a message.
func (r judgedRecord) timerChange() (timerChange, bool) {
	if r.verdict != isNotice && r.verdict != isUnderTitle {
		return timerChange{}, false
	}
	return readTimer(r.notice)
}

// lifetimeIn reads the first number in text. WhatsApp offers 24 hours, 7 days and 90 days, so the number tells its
// unit in any language. Any other number needs its unit in English.
func lifetimeIn(text string) time.Duration {
	start := strings.IndexFunc(text, func(r rune) bool {
		_, isDigit := digitValue(r)
		return isDigit
	})
	if start < 0 {
		return 0
	}
	c := cursor{text[start:]}
	number, _ := c.number()
	unit := strings.TrimSpace(c.rest)
	switch {
	case strings.HasPrefix(unit, "minute"):
		return time.Duration(number) * time.Minute
	case strings.HasPrefix(unit, "hour"):
		return time.Duration(number) * time.Hour
	case strings.HasPrefix(unit, "day"), number == 7, number == 90:
		return time.Duration(number) * oneDay
	case number == 24:
		return oneDay
	}
	return 0
}
