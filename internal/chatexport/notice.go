package chatexport

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxNotice is in bytes. It spares long messages the search through the word lists.
	maxNotice = 2048
	// minEncryptionTail is the fewest bytes that WhatsApp writes after the first sentence about encryption.
	minEncryptionTail = 50
)

// isWebNotice recognises the Web export's notices by the dash that stands where a sender would.
func isWebNotice(r record) bool {
	return r.head.layout.frame == bracketed && (strings.HasPrefix(r.text, "- ") || r.text == "-")
}

// isEncryptionOpening recognises the notice that opens a chat by its first sentence, word for word. What follows
// that sentence changes from year to year, but is long, and never asks or exclaims.
func isEncryptionOpening(text string) bool {
	if len(text) > maxNotice || strings.ContainsAny(text, "?!？！؟\n") {
		return false
	}
	folded := fold(text)
	return encryptionOpenings.find(func(opening string) bool {
		rest, found := strings.CutPrefix(folded, opening)
		next, _ := utf8.DecodeRuneInString(rest)
		// Arabic goes on after a comma, and Thai after a space.
		endsSentence := rest == "" || strings.ContainsRune(sentenceEnds+"،", next) || next == ' ' && isThai(opening)
		isRemark := rest != "" && len(rest) < minEncryptionTail && !strings.HasSuffix(rest, "tap for more info")
		return found && endsSentence && !isRemark
	})
}

func isThai(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.Is(unicode.Thai, first)
}

// mentionsEncryption is a looser test for the opening notice, which in most languages names WhatsApp. It is only for
// text that something else already shows to be the app's.
func mentionsEncryption(text string) bool {
	if len(text) > maxNotice {
		return false
	}
	folded := fold(text)
	return encryptionNotices.occursIn(folded) || strings.Contains(folded, "whatsapp")
}

// isEvent reports whether folded text has the words of a notice about the group.
func isEvent(folded string) bool {
	_, isTimer := readTimer(folded)
	return isTimer || groupEvents.occursIn(folded) || addressedEvents.startsText(folded) || addedYou.endsText(folded)
}

// isUnmarkedEvent judges a body in a file that has lost its marks. It takes only what people hardly type: a
// sentence about oneself in the third person, or the notice that the phone's owner was added.
func isUnmarkedEvent(name, text string) bool {
	if len(text) > maxPlaceholder {
		return false
	}
	folded, self := fold(text), fold(name)
	someoneAddedYou := addedYou.endsText(folded) && !strings.HasPrefix(folded, "i ")
	if someoneAddedYou || folded == "you were added" {
		return true
	}
	if rest, found := strings.CutPrefix(folded, self+" "); found {
		isGroupEvent := groupEvents.startsText(" "+rest) || groupEvents.startsText(rest)
		return isGroupEvent || rest == "left" || timerChanges.startsText(rest)
	}
	return strings.HasSuffix(folded, " added "+self) || strings.HasSuffix(folded, " removed "+self)
}

// isOwnTimerNotice reports whether text says in WhatsApp's words that the member over it changed the timer.
func isOwnTimerNotice(name, text string) bool {
	change, found := readTimer(text)
	return found && strings.HasPrefix(change.actor, fold(name)) && judgeTimer(change, name, text) == isNotice
}

// judgeMarked decides whether a body that opens with a direction mark is a notice or a message.
func judgeMarked(name, text string) verdict {
	if len(text) > maxNotice {
		return isMessage
	}
	// A notice that ends in "Tap to learn more" is two marked sentences inside a marked whole.
	before, _, _ := cutLastMark(text)
	lastOfBefore, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before))
	if leadingMarks(text) > 1 && strings.ContainsRune(sentenceEnds, lastOfBefore) {
		return isNotice
	}
	folded := fold(text)
	if encryptionNotices.occursIn(folded) || isEncryptionOpening(text) {
		return isNotice
	}
	if change, found := readTimer(text); found {
		return judgeTimer(change, name, text)
	}
	// An event stands under the name of the member whom it is about.
	beforeName, named := cutName(folded, fold(name))
	event := isEvent(folded)
	// Right-to-left keyboards mark ordinary text often, so there it takes two signs.
	isLeftToRight := strings.HasPrefix(text, leftToRight)
	switch {
	case named && (event || membershipVerbs.occursIn(folded)), isLeftToRight && event:
		return isNotice
	case named && (isLeftToRight || beforeName == ""):
		return isDoubtful
	}
	return isMessage
}

// cutName finds name in text as whole words, with others beside it.
func cutName(text, name string) (before string, found bool) {
	before, after, found := strings.Cut(text, name)
	if !found || text == name {
		return "", false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	startsWord := !unicode.IsLetter(last) || isSpaceless(last)
	// Korean joins an honorific to the name.
	endsWord := after == "" || unicode.IsSpace(next) || isSpaceless(next) || next == '님'
	return before, startsWord && endsWord
}

// isSpaceless reports whether a letter is from a script that doesn't set words apart.
func isSpaceless(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
