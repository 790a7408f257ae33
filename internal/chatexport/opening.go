package chatexport

import (
	"iter"
	"strings"
)

// openingRecords is how many records are read ahead to learn a file's habits.
const openingRecords = 2000

// habits is what a file's first records show about all of them.
type habits struct {
	// title is the name over the notice about encryption: the group's, or in a direct chat the contact's.
	title string
	// titleLine is that notice's line. Other notices may come before it.
	titleLine int
	// lostMarks is set for a file whose notices stand under names, as on iOS, with no direction mark.
	lostMarks bool
	// isGroup is set where notices or the number of speakers rule out a direct chat.
	isGroup bool
	// isWeb is set for the export of WhatsApp Web and Desktop.
	isWeb bool
	// forwardLabel is the word in square brackets that the file puts before a forwarded attachment.
	forwardLabel string
}

// habitReader works out a file's habits from its first records.
type habitReader struct {
	habits
	speakers  map[string]bool
	usesMarks bool
	// hasTyped is set from the first record that no notice could be.
	hasTyped bool
}

func readHabits(records iter.Seq2[record, error]) (habits, error) {
	h := habitReader{speakers: map[string]bool{}}
	count := 0
	for r, err := range records {
		if err != nil {
			return habits{}, err
		}
		h.add(r)
		count++
		if count == openingRecords {
			break
		}
	}
	delete(h.speakers, h.title)
	h.isGroup = h.isGroup || len(h.speakers) > 1
	h.isWeb = h.isWeb && !h.usesMarks
	return h.habits, nil
}

func (h *habitReader) add(r record) {
	if r.undated || isWebNotice(r) {
		h.isWeb = true
		return
	}
	name, written, found := cutSender(r.text)
	if !found || isSentence(name, written) {
		return
	}
	h.speakers[strings.Clone(name)] = true
	inBrackets := r.head.layout.frame == bracketed
	marked := r.head.layout.frame != dashed && leadingMarks(written) > 0
	// Only the notice about encryption and the attachments are sure to have been marked by the app.
	h.usesMarks = h.usesMarks || marked && r.head.marked
	if inBrackets && !marked {
		h.addWebSigns(written)
	}
	if h.hasTyped {
		return
	}
	switch {
	case h.title == "" && (isEncryptionOpening(written) || marked && mentionsEncryption(written)):
		h.title, h.titleLine, h.lostMarks = strings.Clone(name), r.line, !marked
		h.usesMarks = h.usesMarks || marked
	case isUnmarkedEvent(name, written):
		h.isGroup = true
	case !marked || r.head.marked:
		h.hasTyped = true
	}
}

func (h *habitReader) addWebSigns(written string) {
	label, rest, hasLabel := cutBracketed(written, '[', ']')
	if hasLabel {
		written = rest
	}
	words, _, found := cutBracketed(written, '<', '>')
	if !found || !isOmittedFile(fold(words)) {
		return
	}
	h.isWeb = true
	if hasLabel && h.forwardLabel == "" {
		h.forwardLabel = strings.Clone(fold(label))
	}
}
