package chatexport

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
)

const (
	// maxNameLength is in characters. No name is longer, so what stands before the colon is a sentence.
	maxNameLength = 128
	// International numbers have at most 15 digits, and the shortest have 7.
	minPhoneDigits, maxPhoneDigits = 7, 15
)

// cutSender splits "Name: body" at the first colon that a space or the end of the line follows.
func cutSender(text string) (name, body string, found bool) {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] != ':' {
			continue
		}
		next, size := utf8.DecodeRuneInString(text[i+1:])
		if size == 0 || unicode.IsSpace(next) {
			return text[:i], text[i+1+size:], true
		}
	}
	return "", "", false
}

// isSentence tells the first half of a notice that holds a colon from a sender's name.
func isSentence(name, body string) bool {
	folded := fold(name)
	return utf8.RuneCountInString(name) > maxNameLength || groupEvents.occursIn(folded) ||
		addressedEvents.opens(folded) || endsInsideQuotes(visible(name)) && strings.ContainsFunc(body, isQuote)
}

func isQuote(r rune) bool { return strings.ContainsRune(`"“”„«»「」`, r) }

// endsInsideQuotes works in any language, because every notice puts a group's name in quotes.
func endsInsideQuotes(s string) bool {
	letters := []rune(s)
	isLetter := func(i int) bool { return i >= 0 && i < len(letters) && unicode.IsLetter(letters[i]) }
	inside := false
	for i, r := range letters {
		// Hebrew writes abbreviations, such as the titles in contacts' names, with a quote before the last letter.
		abbreviates := isLetter(i-1) && isLetter(i+1) && !isLetter(i+2)
		if isQuote(r) && !abbreviates {
			inside = !inside && i > 0 && i < len(letters)-1
		}
	}
	return inside
}

func personOf(shown string) chat.Person {
	// The tilde says that the name is the person's own choice and not a contact's.
	name := visible(strings.TrimPrefix(visible(shown), "~"))
	if phone, ok := phoneOf(name); ok {
		return chat.Person{Phone: phone}
	}
	if name == "" {
		// Some people choose a name that shows nothing.
		name = "~"
	}
	return chat.Person{Name: name}
}

func phoneOf(name string) (string, bool) {
	number, ok := strings.CutPrefix(name, "+")
	if !ok {
		return "", false
	}
	var digits []byte
	for _, r := range number {
		if value, ok := digitValue(r); ok {
			digits = append(digits, byte('0'+value))
		} else if !strings.ContainsRune(" ().", r) && !unicode.Is(unicode.Dash, r) {
			return "", false
		}
	}
	return string(digits), len(digits) >= minPhoneDigits && len(digits) <= maxPhoneDigits
}
