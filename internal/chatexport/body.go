package chatexport

import (
	"strings"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
)

// maxPlaceholder is in bytes. It spares long messages the search through the word lists.
const maxPlaceholder = 160

var (
	pollOption = lazyregexp.New(`^([^:]{1,40}): (.*) \([^()]+\)$`)
	mapLink    = lazyregexp.New(`^([^:]{1,40}): (https://maps\.google\.com/\?q=[-\d.,]+)$`)
	venueLink  = lazyregexp.New(`(?:\n|\): )https://foursquare\.com/v/\w+$`)
)

// body is what follows a sender's name.
type body struct {
	text    string
	android bool
	// web says that the file is a Web export, which writes all of its placeholders in angle brackets.
	web bool
	// needsMark says that the app's words have a direction mark here, so words without one were typed.
	needsMark bool
}

// withoutEditMark drops the "<This message was edited>" that ends an edited message.
func withoutEditMark(text string, android bool) string {
	inner, closed := strings.CutSuffix(strings.TrimRightFunc(text, isBlank), ">")
	open := strings.LastIndexByte(inner, '<')
	if !closed || open < 0 {
		return text
	}
	before, words := inner[:open], fold(inner[open+1:])
	unmarked := strings.TrimRight(before, directionMarks)
	// In a language that the list lacks, iOS's direction mark between the text and the bracket gives it away.
	followsMarkedText := !android && unmarked != before && trim(before) != ""
	isOtherPlaceholder := strings.ContainsAny(words, ":.\n") || isOmission(words)
	isEditMark := editMarks.has(words) || followsMarkedText && !isOtherPlaceholder
	if !isEditMark {
		return text
	}
	return strings.TrimSuffix(strings.TrimSuffix(unmarked, " "), "\n")
}

// placeholder reads what the app wrote in place of content, and returns the person's own words.
func (b body) placeholder() (kind chat.Kind, text string, ok bool) {
	// A view-once message is exported with no text, or on Android as "null".
	if trim(b.text) == "" || b.android && b.text == "null" {
		return chat.KindViewOnce, "", true
	}
	for _, read := range []func() (chat.Kind, string, bool){b.fixedPhrase, b.attachment, b.location, b.poll} {
		if kind, text, ok = read(); ok {
			break
		}
	}
	if kind == chat.KindViewOnce {
		text = ""
	}
	return kind, text, ok
}

// fixedPhrase reads a body that is one of the app's own sentences, such as "This message was deleted".
func (b body) fixedPhrase() (chat.Kind, string, bool) {
	marked := leadingMarks(b.text) > 0
	if len(b.text) > 2*maxPlaceholder || b.needsMark && !marked {
		return "", "", false
	}
	folded := fold(b.text)
	switch {
	case deletions.has(folded), (marked || b.web) && deletionsByAdmin.startsText(folded):
		return chat.KindDeleted, "", true
	case awaitedMessages.has(folded):
		return chat.KindMedia, "", true
	case liveLocations.has(folded):
		return chat.KindLocation, "", true
	case marked && viewOnceNotes.startsText(folded):
		return chat.KindViewOnce, "", true
	case marked && calls.startsText(folded):
		return chat.KindText, visible(b.text), true
	}
	return "", "", false
}

// location reads "location: https://maps.google.com/?q=…", or a venue with its link.
func (b body) location() (chat.Kind, string, bool) {
	switch {
	case strings.Contains(b.text, "https://maps.google.com/?q="):
		m := mapLink.FindStringSubmatch(visible(b.text))
		isMarkedByApp := b.needsMark && leadingMarks(b.text) > 0
		if m != nil && (isMarkedByApp || locationLabels.has(fold(m[1]))) {
			return chat.KindLocation, m[2], true
		}
	case strings.Contains(b.text, "https://foursquare.com/v/") && venueLink.MatchString(b.text):
		return chat.KindLocation, b.text, true
	}
	return "", "", false
}

// poll returns the question and the options, a line each. The votes are left out, because they differ
// between two exports of the same poll.
func (b body) poll() (chat.Kind, string, bool) {
	label, rest, found := strings.Cut(b.text, "\n")
	if !found || !strings.HasSuffix(trim(label), ":") {
		return "", "", false
	}
	// The labels are in capitals in every script that has them.
	isInCapitals := label == strings.ToUpper(label) && label != strings.ToLower(label)
	if !isInCapitals && !pollLabels.has(fold(label)) {
		return "", "", false
	}
	lines := strings.Split(rest, "\n")
	options, optionLabel := 0, ""
	for i := len(lines) - 1; i > 0; i-- {
		m := pollOption.FindStringSubmatch(visible(lines[i]))
		if m == nil || options > 0 && m[1] != optionLabel {
			break
		}
		optionLabel = m[1]
		lines[i] = m[2]
		options++
	}
	if options < 2 {
		return "", "", false
	}
	return chat.KindPoll, strings.Join(lines, "\n"), true
}
