package chatexport

import (
	"strings"

	"beckon/internal/chat"
)

// verdict is what a record is taken for.
type verdict int

const (
	isMessage verdict = iota
	isNotice
	// isDoubtful is left out as a notice, though it may have been a message.
	isDoubtful
	// isUnderTitle is a notice by the name over it alone. That is doubtful if someone types under that name.
	isUnderTitle
)

// sorted is a record with what it was taken for.
type sorted struct {
	record
	verdict verdict
	// entry is a message, without its Time, because that takes the date order.
	entry chat.Entry
	// selfChosen is set where the sender's name has a tilde.
	selfChosen bool
	// notice is the text of any other record, without the name over it.
	notice string
}

// sorter tells people's messages from WhatsApp's notices, one record after the other.
//
// Android writes a notice with no sender, and the Web export with a dash in the sender's place. iOS writes it
// under a member's or the group's name, and opens it with a direction mark. Keyboards put such marks before typed
// text too, so it takes the mark and a second sign to make a notice.
type sorter struct {
	habits
	// people is keyed by the name as written.
	people map[string]chat.Person
	// titleSpeaks is set once someone has typed under the title, which is then not only a group's.
	titleSpeaks bool
	// usesMarks is set once the file has shown that it marks the app's own words.
	usesMarks bool
	// omitsSpaces is set once the file has had a message with no space after its sender.
	omitsSpaces bool
}

func newSorter(h habits) *sorter { return &sorter{habits: h, people: map[string]chat.Person{}} }

func (s *sorter) sort(r record) sorted {
	if r.undated {
		return leftOut(r, r.text, isEncryptionOpening(r.text) || mentionsEncryption(r.text))
	}
	if s.isWeb && isWebNotice(r) {
		name, written, found := cutSender(r.text)
		return leftOut(r, r.text, !found || isSentence(name, written))
	}
	name, written, found := s.findSender(r.text)
	if !found {
		return leftOut(r, r.text, !mayHoldSender(r.text))
	}
	sender, known := s.people[name]
	if !known {
		// A part of the record would keep all of it in memory.
		name = strings.Clone(name)
		sender = personOf(name)
		s.people[name] = sender
	}
	result := s.sortBody(r, name, written)
	if result.verdict == isMessage {
		result.entry.Sender = sender
		result.selfChosen = isSelfChosen(name)
		s.titleSpeaks = s.titleSpeaks || name == s.title
	}
	return result
}

// leftOut makes a notice of a record. Lines after a notice's first may be a message that lost its head.
func leftOut(r record, text string, sure bool) sorted {
	if !sure || strings.Contains(text, "\n") {
		return sorted{record: r, verdict: isDoubtful, notice: text}
	}
	return sorted{record: r, verdict: isNotice, notice: text}
}

// findSender splits a record's text at the colon after its sender, whether or not a space follows that.
func (s *sorter) findSender(text string) (name, written string, found bool) {
	name, written, found = cutSender(text)
	if _, known := s.people[name]; found && known {
		return name, written, true
	}
	short, rest, hasTightColon := cutTightSender(text)
	if hasTightColon {
		_, known := s.people[short]
		// "Re:Zero: hello" has a colon in its name, unless the file has shown that it leaves spaces out.
		isInsideName := found && !s.omitsSpaces && !strings.Contains(name[len(short):], " ")
		isNewName := !isInsideName && text[len(short)] == ':' && looksLikeName(short, rest)
		if known || isNewName {
			s.omitsSpaces = true
			return short, rest, true
		}
	}
	return name, written, found && !isSentence(name, written)
}

// sortBody judges what follows a name.
func (s *sorter) sortBody(r record, name, written string) sorted {
	android := r.head.layout.frame == dashed
	marked := !android && leadingMarks(written) > 0
	s.usesMarks = s.usesMarks || marked && !s.isWeb

	var entry chat.Entry
	b := body{text: withoutEditMark(written, android), android: android, web: s.isWeb, needsMark: s.usesMarks}
	wasEdited := b.text != written
	if !android && (!s.usesMarks || marked) {
		b.text, entry.Forwarded = withoutForwardLabel(b.text)
	}
	var isPlaceholder bool
	entry.Kind, entry.Text, isPlaceholder = b.placeholder()
	if entry.Forwarded && trim(b.text) == "" {
		entry.Kind = chat.KindMedia
	}
	if isPlaceholder {
		return sorted{record: r, entry: entry}
	}
	if !wasEdited && !entry.Forwarded {
		switch v := s.judge(r, name, written, marked); v {
		case isNotice, isDoubtful:
			return leftOut(r, written, v == isNotice)
		case isUnderTitle:
			return sorted{record: r, verdict: isUnderTitle, notice: written}
		case isMessage:
		}
	}
	entry.Kind, entry.Text = chat.KindText, b.text
	if r.head.marked && !android {
		entry.Kind, entry.Text = b.unknownAttachment()
	}
	return sorted{record: r, entry: entry}
}

// judge looks for a notice under a name.
func (s *sorter) judge(r record, name, written string, marked bool) verdict {
	underTitle := name == s.title && !s.titleSpeaks && !r.head.marked
	switch {
	case r.line == s.titleLine && isEncryptionOpening(written):
		return isNotice
	case r.line == s.titleLine:
		return isUnderTitle
	case marked:
		v := judgeMarked(name, written)
		if v != isNotice && underTitle {
			return isUnderTitle
		}
		return v
	case !s.lostMarks || r.head.layout.frame == dashed:
		return isMessage
	case underTitle && len(written) <= maxNotice && (isEvent(fold(written)) || isEncryptionOpening(written)):
		return isUnderTitle
	case isOwnTimerNotice(name, written):
		return isNotice
	case isUnmarkedEvent(name, written), underTitle && s.isGroup, r.line < s.titleLine:
		return isDoubtful
	}
	return isMessage
}

// withoutForwardLabel drops the "[Forwarded]" that opens a forwarded message in a Web export.
// Any other word in square brackets may be a member's own.
func withoutForwardLabel(text string) (rest string, forwarded bool) {
	label, rest, found := cutBracketed(text, '[', ']')
	if !found || !forwardLabels.has(fold(label)) {
		return text, false
	}
	return rest, true
}
