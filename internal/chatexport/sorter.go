package chatexport

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
)

// sorter tells people's messages from WhatsApp's notices, one record after the other.
//
// Android writes a notice with no sender. iOS writes it under a member's or the group's name, and
// opens it with a direction mark. Keyboards put such marks before typed text too, so it takes the
// mark and a second sign to make a notice.
type sorter struct {
	// people is keyed by the name as written.
	people  map[string]chat.Person
	records int
	// title is the name over the opening notice. That is the group's, unless someone types under it.
	title string
	// usesMarks is set once the file has shown that it marks the app's own words.
	usesMarks bool
}

func (s *sorter) sort(h head, text string) (entry chat.Entry, notice bool) {
	s.records++
	name, written, found := cutSender(text)
	sender, known := s.people[name]
	if !found || !known && isSentence(name, written) {
		return chat.Entry{}, true
	}
	if !known {
		sender = personOf(name)
		s.people[strings.Clone(name)] = sender
	}
	android := h.layout.frame == dashed
	marked := !android && leadingMarks(written) > 0
	s.usesMarks = s.usesMarks || marked

	b := body{text: withoutEditMark(written, android), android: android, needsMark: s.usesMarks}
	kind, content, ok := b.placeholder()
	switch {
	case ok:
	case s.records == 1 && isOpeningNotice(written, marked):
		s.title = strings.Clone(name)
		return chat.Entry{}, true
	case marked && b.text == written && !h.marked && name == s.title, marked && isNotice(name, written):
		return chat.Entry{}, true
	case h.marked && !android:
		kind, content = b.unknownAttachment()
	default:
		kind, content = chat.KindText, b.text
	}
	if name == s.title {
		s.title = ""
	}
	return chat.Entry{Sender: sender, Kind: kind, Text: content}, false
}

// isOpeningNotice knows the notice about encryption, which in most languages names WhatsApp.
func isOpeningNotice(text string, marked bool) bool {
	folded := fold(text)
	encrypted, namesApp := encryptionNotices.occursIn(folded), strings.Contains(folded, "whatsapp")
	return marked && (encrypted || namesApp) || encrypted && namesApp
}

// isNotice judges a body that opens with a direction mark.
func isNotice(name, text string) bool {
	// A notice that ends in "Tap to learn more" is two marked sentences inside a marked whole.
	if before, _, _ := cutLastMark(text); leadingMarks(text) > 1 && strings.HasSuffix(before, ". ") {
		return true
	}
	folded := fold(text)
	if encryptionNotices.occursIn(folded) {
		return true
	}
	// An event stands under the name of the member whom it is about.
	before, named := cutName(folded, fold(name))
	event := groupEvents.occursIn(folded) || addressedEvents.opens(folded)
	if strings.HasPrefix(text, leftToRight) {
		return named || event
	}
	// Right-to-left keyboards mark ordinary text often, so there it takes both signs.
	return named && (before == "" || event || membershipVerbs.occursIn(folded))
}

// cutName finds name in text as whole words, with others beside it.
func cutName(text, name string) (before string, found bool) {
	before, after, found := strings.Cut(text, name)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return before, found && text != name && !unicode.IsLetter(last) && (after == "" || unicode.IsSpace(next))
}
