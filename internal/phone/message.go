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
	// earliestYear rules out a phone whose clock was reset, which says 1970 or its year of manufacture.
	earliestYear = 2020
	// leastMilliseconds tells milliseconds from seconds. As seconds it is in the year 5138, as milliseconds in 1973.
	leastMilliseconds = 1e11
)

// message converts a notification, or refuses it. If only its content is refused, the result still has its Chat.
func (n notification) message(settings *config.Settings, now time.Time) (chat.Message, *outcome) {
	if slices.ContainsFunc([]string{n.title, n.group, n.sender, n.text}, isUnexpanded) {
		return chat.Message{}, filtered(chat.Noise,
			"a variable came unexpanded; if every post does, check its name in the app")
	}
	from, refusal := n.origin(settings)
	if refusal != nil {
		return chat.Message{}, refusal
	}
	address := chat.PhoneGroupAddress(from.group.Name)
	kind, text, refusal := readContent(n.text)
	if refusal != nil {
		return chat.Message{Chat: address}, refusal
	}
	if mayBeCut(n.text) {
		text += cutMark
	}
	stamp := valueOrEmpty(n.time)
	return chat.Message{
		Source: chat.SourcePhone,
		Chat:   address,
		ID:     chat.NotificationID(valueOrEmpty(n.id), stamp),
		Sender: chat.Person{Name: from.sender},
		Time:   sentAt(stamp, now),
		Kind:   kind,
		Text:   text,
	}, nil
}

// valueOrEmpty returns an optional field's value, or "" if the app sent only a variable's name.
func valueOrEmpty(value string) string {
	if isUnexpanded(value) {
		return ""
	}
	return strings.TrimSpace(value)
}

// sentAt returns the time in stamp, or now if that is missing, in the future or absurdly old.
// Any other old time is kept, so that a late notification isn't answered as a fresh one.
func sentAt(stamp string, now time.Time) time.Time {
	sent := parseStamp(stamp, now)
	if sent.Year() < earliestYear || sent.After(now) {
		return now
	}
	return sent
}

// parseStamp reads RFC 3339, or seconds or milliseconds since 1970. It returns the zero time for anything else.
func parseStamp(stamp string, now time.Time) time.Time {
	number, err := strconv.ParseFloat(stamp, 64)
	if err != nil {
		sent, _ := time.Parse(time.RFC3339, stamp)
		return sent
	}
	inRange := number > 0 && number <= float64(now.UnixMilli())
	if !inRange {
		return time.Time{}
	}
	if number < leastMilliseconds {
		number *= 1000
	}
	return time.UnixMilli(int64(number))
}

// mayBeCut reports whether a text has a length at which Android cuts notifications. Android adds no ellipsis,
// so the length is the only sign.
func mayBeCut(text string) bool {
	return hasCutLength(text) || hasCutLength(strings.TrimSpace(text))
}

func hasCutLength(text string) bool {
	// Android cuts at 1,024 or 5,120 UTF-16 units, and half an emoji or a last space may be lost on the way.
	units := len(utf16.Encode([]rune(text)))
	return slices.Contains([]int{1023, 1024, 5119, 5120}, units)
}
