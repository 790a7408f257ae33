package phone

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"beckon/internal/chat"
	"beckon/internal/config"
)

const (
	cutMark = " [may be cut]"
	// A phone whose clock was reset says 1970 or its year of manufacture.
	earliestYear = 2020
	// Read as seconds, this is in the year 5138; as milliseconds, in 1973.
	leastMilliseconds = 1e11
)

// message gives only the Chat if a listed group's post is refused for its content.
func (p notification) message(settings *config.Settings, now time.Time) (chat.Message, *outcome) {
	if slices.ContainsFunc([]string{p.title, p.group, p.sender, p.text}, isUnexpanded) {
		return chat.Message{}, filtered(chat.Noise, "a variable came unexpanded; if every post does, check its name in the app")
	}
	from, refusal := p.origin(settings)
	if refusal != nil {
		return chat.Message{}, refusal
	}
	address := chat.PhoneGroupAddress(from.group.Name)
	kind, text, refusal := readContent(p.text)
	if refusal != nil {
		return chat.Message{Chat: address}, refusal
	}
	if mayBeCut(p.text) {
		text += cutMark
	}
	stamp := valueOrEmpty(p.time)
	return chat.Message{
		Source: chat.SourcePhone, Chat: address, ID: chat.NotificationID(valueOrEmpty(p.id), stamp),
		Sender: chat.Person{Name: from.sender}, Time: sentAt(stamp, now), Kind: kind, Text: text,
	}, nil
}

func valueOrEmpty(value string) string {
	if isUnexpanded(value) {
		return ""
	}
	return strings.TrimSpace(value)
}

// sentAt is never after now. An old time is kept, so that a late post isn't answered as a fresh one.
func sentAt(stamp string, now time.Time) time.Time {
	sent, _ := time.Parse(time.RFC3339, stamp)
	if number, err := strconv.ParseFloat(stamp, 64); err == nil && number > 0 && number <= float64(now.UnixMilli()) {
		if number < leastMilliseconds {
			number *= 1000
		}
		sent = time.UnixMilli(int64(number))
	}
	if sent.Year() < earliestYear || sent.After(now) {
		return now
	}
	return sent
}

// mayBeCut goes by length, since Android adds no ellipsis. It cuts at 1,024 or 5,120 UTF-16 units,
// and half an emoji or a last space may be lost on the way.
func mayBeCut(text string) bool {
	return slices.ContainsFunc([]string{text, strings.TrimSpace(text)}, func(form string) bool {
		return slices.Contains([]int{1023, 1024, 5119, 5120}, len(utf16.Encode([]rune(form))))
	})
}
