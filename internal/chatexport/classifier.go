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

// judgedRecord is a record with what it was taken for.
type judgedRecord struct {
	record
	verdict verdict
	// entry is a message, without its Time, because that takes the date order.
	entry chat.Entry
	// selfChosen is set where the sender's name has a tilde.
	selfChosen bool
	// notice is the text of any other record, without the name over it.
	notice string
}

// classifier tells people's messages from WhatsApp's notices, one record after the other.
//
// Android writes a notice with no sender, and the Web export with a dash in the sender's place. iOS writes it
// under a member's or the group's name, and opens it with a direction mark. Keyboards put such marks before typed
// text too, so it takes the mark and a second sign to make a notice.
type classifier struct {
	habits
	// people is keyed by the name as written.
	people map[string]chat.Person
	// titleIsSender is set once someone has typed under the title, which is then not only a group's.
	titleIsSender bool
	// usesMarks is set once the file has shown that it marks the app's own words.
	usesMarks bool
	// omitsSpaces is set once the file has had a message with no space after its sender.
	omitsSpaces bool
}

func newClassifier(h habits) *classifier {
	return &classifier{habits: h, people: map[string]chat.Person{}}
}

// classify decides whether the file's next record is a message or a notice.
func (c *classifier) classify(r record) judgedRecord {
	if r.undated {
		return asNotice(r, r.text, isEncryptionOpening(r.text) || mentionsEncryption(r.text))
	}
	if c.isWeb && isWebNotice(r) {
		name, written, found := cutSender(r.text)
		return asNotice(r, r.text, !found || isSentence(name, written))
	}
	name, written, found := c.findSender(r.text)
	if !found {
		return asNotice(r, r.text, !mayHoldSender(r.text))
	}
	sender, known := c.people[name]
	if !known {
		// A part of the record would keep all of it in memory.
		name = strings.Clone(name)
		sender = personOf(name)
		c.people[name] = sender
	}
	result := c.classifyBody(r, name, written)
	if result.verdict == isMessage {
		result.entry.Sender = sender
		result.selfChosen = isSelfChosen(name)
		c.titleIsSender = c.titleIsSender || name == c.title
	}
	return result
}

// asNotice makes a notice of a record. Lines after a notice's first may be a message that lost its head.
func asNotice(r record, text string, sure bool) judgedRecord {
	if !sure || strings.Contains(text, "\n") {
		return judgedRecord{record: r, verdict: isDoubtful, notice: text}
	}
	return judgedRecord{record: r, verdict: isNotice, notice: text}
}

// findSender splits a record's text at the colon after its sender, whether or not a space follows that.
func (c *classifier) findSender(text string) (name, written string, found bool) {
	name, written, found = cutSender(text)
	if _, known := c.people[name]; found && known {
		return name, written, true
	}
	short, rest, hasTightColon := cutTightSender(text)
	if hasTightColon {
		_, known := c.people[short]
		// "Re:Zero: hello" has a colon in its name, unless the file has shown that it leaves spaces out.
		isInsideName := found && !c.omitsSpaces && !strings.Contains(name[len(short):], " ")
		isNewName := !isInsideName && text[len(short)] == ':' && looksLikeName(short, rest)
		if known || isNewName {
			c.omitsSpaces = true
			return short, rest, true
		}
	}
	return name, written, found && !isSentence(name, written)
}

// classifyBody decides what follows a name: a placeholder, a notice or a person's text.
func (c *classifier) classifyBody(r record, name, written string) judgedRecord {
	android := r.head.layout.frame == dashed
	marked := !android && leadingMarks(written) > 0
	c.usesMarks = c.usesMarks || marked && !c.isWeb

	var entry chat.Entry
	b := body{text: withoutEditMark(written, android), android: android, web: c.isWeb, needsMark: c.usesMarks}
	wasEdited := b.text != written
	if !android && (!c.usesMarks || marked) {
		b.text, entry.Forwarded = withoutForwardLabel(b.text)
	}
	var isPlaceholder bool
	entry.Kind, entry.Text, isPlaceholder = b.placeholder()
	if entry.Forwarded && trim(b.text) == "" {
		entry.Kind = chat.KindMedia
	}
	if isPlaceholder {
		return judgedRecord{record: r, entry: entry}
	}
	if !wasEdited && !entry.Forwarded {
		switch v := c.judge(r, name, written, marked); v {
		case isNotice, isDoubtful:
			return asNotice(r, written, v == isNotice)
		case isUnderTitle:
			return judgedRecord{record: r, verdict: isUnderTitle, notice: written}
		case isMessage:
		}
	}
	entry.Kind, entry.Text = chat.KindText, b.text
	if r.head.marked && !android {
		entry.Kind, entry.Text = b.unknownAttachment()
	}
	return judgedRecord{record: r, entry: entry}
}

// judge decides whether the text under a name is a notice, as it may be in an iOS export.
func (c *classifier) judge(r record, name, written string, marked bool) verdict {
	underTitle := name == c.title && !c.titleIsSender && !r.head.marked
	switch {
	case r.line == c.titleLine && isEncryptionOpening(written):
		return isNotice
	case r.line == c.titleLine:
		return isUnderTitle
	case marked:
		v := judgeMarked(name, written)
		if v != isNotice && underTitle {
			return isUnderTitle
		}
		return v
	case !c.lostMarks || r.head.layout.frame == dashed:
		return isMessage
	case underTitle && len(written) <= maxNotice && (isEvent(fold(written)) || isEncryptionOpening(written)):
		return isUnderTitle
	case isOwnTimerNotice(name, written):
		return isNotice
	case isUnmarkedEvent(name, written), underTitle && c.isGroup, r.line < c.titleLine:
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
