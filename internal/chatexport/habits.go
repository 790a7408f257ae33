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
}

// habitReader works out a file's habits from its first records.
type habitReader struct {
	habits
	speakers  map[string]bool
	usesMarks bool
	// hasTyped is set from the first record that no notice could be.
	hasTyped bool
	// likelyTitle is the group's name according to the unmarked records so far, if they prove to be notices.
	likelyTitle string
}

// readHabits reads a file's first records, up to openingRecords of them.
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

// add notes what one record shows about the file.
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
	if !h.hasTyped {
		h.lookForTitle(r, name, written, marked)
	}
}

// lookForTitle reads a record from before anyone has typed. Only there can the notice about encryption stand, with the
// chat's title over it.
func (h *habitReader) lookForTitle(r record, name, written string, marked bool) {
	mayBeTitle := h.title == "" && (h.likelyTitle == "" || h.likelyTitle == visible(name))
	switch {
	case mayBeTitle && (isEncryptionOpening(written) || marked && mentionsEncryption(written)):
		h.title = strings.Clone(name)
		h.titleLine = r.line
		h.lostMarks = !marked
		h.usesMarks = h.usesMarks || marked
		h.isGroup = h.isGroup || h.likelyTitle == visible(name)
	case isUnmarkedEvent(name, written):
		h.isGroup = true
	case h.title == "" && !marked:
		title := titleShownBy(name, written)
		h.hasTyped = title == "" || h.likelyTitle != "" && title != h.likelyTitle
		h.likelyTitle = strings.Clone(title)
	case !marked || r.head.marked:
		h.hasTyped = true
	}
}

// titleShownBy returns what the group is called if an unmarked record is a notice, or "" if it can't be one.
func titleShownBy(name, written string) string {
	if len(written) > maxNotice {
		return ""
	}
	folded := fold(written)
	if isEvent(folded) || namingEvents.occursIn(folded) || membershipVerbs.occursIn(folded) {
		return visible(name)
	}
	// In any language, the notice that a group was created quotes its name.
	if quoted := quotedText.FindStringSubmatch(visible(written)); quoted != nil {
		return trim(quoted[1])
	}
	return ""
}

// addWebSigns notes a placeholder that only the Web export writes.
func (h *habitReader) addWebSigns(written string) {
	if _, _, found := cutWebPlaceholder(written); found {
		h.isWeb = true
	}
}
