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
	// maxNameWords and maxSpacelessName, which is in characters, bound a new name that no space follows.
	maxNameWords     = 4
	maxSpacelessName = 8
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

// cutTightSender splits "Name:body" at the first colon, if a message follows it with no space between.
func cutTightSender(text string) (name, body string, found bool) {
	i := strings.IndexAny(text, ":：\n")
	if i < 1 || text[i] == '\n' {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	name, body = text[:i], text[i+size:]
	next, _ := utf8.DecodeRuneInString(body)
	// A full stop ends a sentence there, and slashes continue a link.
	if body == "" || body == "." || unicode.IsSpace(next) || strings.HasPrefix(body, "//") {
		return "", "", false
	}
	return name, body, true
}

// looksLikeName judges a new name that no space follows. That is weak evidence of a sender, since a notice may hold
// a time or a colon of its own, so the name has to be plainly one.
func looksLikeName(name, body string) bool {
	if personOf(name).Phone != "" {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(name)
	next, _ := utf8.DecodeRuneInString(body)
	words := strings.Fields(strings.TrimPrefix(visible(name), "~"))
	if len(words) == 0 || len(words) > maxNameWords || unicode.IsSpace(last) || isSentence(name, body) {
		return false
	}
	isColonOfTime := len(words) > 1 && unicode.IsDigit(last) && unicode.IsDigit(next)
	if isColonOfTime {
		return false
	}
	if strings.ContainsFunc(name, isSpaceless) && utf8.RuneCountInString(name) > maxSpacelessName {
		return false
	}
	// "Jan van Dijk" ends with a capital, and "Mira hat geschrieben" doesn't.
	initial, _ := utf8.DecodeRuneInString(words[len(words)-1])
	return len(words) < 3 || !unicode.IsLower(initial)
}

// mayHoldSender reports whether a text that was taken for a notice has a colon that its words don't account for.
func mayHoldSender(text string) bool {
	i := strings.IndexAny(text, ":：")
	if i < 0 {
		return false
	}
	if i > maxNotice {
		return true
	}
	beforeColon := text[:i]
	return !isEvent(fold(beforeColon)) && !endsInsideQuotes(visible(beforeColon))
}

// isSelfChosen reports whether a name has the tilde which says that it is the person's own choice and not a contact's.
func isSelfChosen(shown string) bool { return strings.HasPrefix(trim(shown), "~") }

// isSentence reports whether what stands before a colon is the first half of a notice, and not a sender's name.
func isSentence(name, body string) bool {
	if utf8.RuneCountInString(name) > maxNameLength || isEvent(fold(name)) {
		return true
	}
	return endsInsideQuotes(visible(name)) && strings.ContainsFunc(body, isQuote)
}

func isQuote(r rune) bool { return strings.ContainsRune(`"“”„«»「」`, r) }

// endsInsideQuotes reports whether s opens a quotation and doesn't close it. That shows a notice in any language,
// because every notice puts a group's name in quotes.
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

// personOf turns a sender as the file shows them into a name or a phone number.
func personOf(shown string) chat.Person {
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

// phoneOf returns the digits of a sender who is shown as a number, such as "+1 (555) 010-0000".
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
