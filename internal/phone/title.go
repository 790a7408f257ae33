package phone

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beckon/internal/chat"
	"beckon/internal/config"
)

var (
	// afterGroup is what follows a group's name: perhaps a count, then perhaps the sender.
	afterGroup   = regexp.MustCompile(`^(?: ?[(（]([^()（）]+)[)）])?(?: ?(?:: |:$|： ?)(.*))?$`)
	lastBrackets = regexp.MustCompile(`^(.*?) ?[(（]([^()（）]+)[)）]$`)
	separator    = regexp.MustCompile(`: |：| @ `)
)

// origin is one reading of where a post comes from. A summary has no sender.
type origin struct {
	group  config.Group
	sender string
}

func (p notification) origin(settings *config.Settings) (origin, *outcome) {
	title, named := normalize(p.title), normalize(p.group)
	// The linked device's groups are tried too, lest one of their titles pass for another group's.
	var readings []origin
	for _, group := range settings.Groups {
		name := normalize(group.Name)
		sender, fits := normalize(p.sender), named == name || withoutCount(named) == name
		if p.has("title") {
			sender, fits = senderIn(title, name)
		}
		if fits && name != "" {
			readings = append(readings, origin{group, strings.TrimLeft(sender, "~ ")})
		}
	}
	if len(readings) == 0 {
		if title == "WhatsApp" || title == "WhatsApp Business" {
			return origin{}, filtered(chat.Noise, "this is the app's own notification")
		}
		return origin{}, filtered(chat.WrongGroup, "no listed group has this name; list it exactly as WhatsApp shows it")
	}
	from := readings[0]
	switch {
	// With "Family" listed, "Family: Kids: Ana" may well be from the group "Family: Kids".
	case len(readings) > 1, p.has("title") && (separator.MatchString(from.sender) || withoutCount(from.sender) != from.sender):
		return origin{}, filtered(chat.WrongGroup, "this could be from another group; rename the group or the contact, or send group and sender apart")
	case from.group.Address != "" && settings.WhatsApp.Enabled:
		return origin{}, filtered(chat.WrongGroup, "this group is followed through the linked device")
	case from.sender == "" && p.has("sender"):
		return origin{}, filtered(chat.BadSchema, "the sender is empty")
	case from.sender == "":
		return origin{}, filtered(chat.Noise, "the title names no sender, as in a summary")
	}
	return from, nil
}

// senderIn reads "Group: Sender" and "Sender @ Group", with or without a count after the group.
// It looks for the name and doesn't split the title, since names hold colons and brackets.
func senderIn(title, group string) (sender string, fits bool) {
	if rest, ok := strings.CutPrefix(title, group); ok {
		if parts := afterGroup.FindStringSubmatch(rest); parts != nil && (parts[1] == "" || isCount(parts[1])) {
			return parts[2], true
		}
	}
	if sender, ok := strings.CutSuffix(title, " @ "+group); ok {
		return sender, true
	}
	return strings.CutSuffix(withoutCount(title), " @ "+group)
}

func withoutCount(name string) string {
	if parts := lastBrackets.FindStringSubmatch(name); parts != nil && isCount(parts[2]) {
		return parts[1]
	}
	return name
}

// normalize is a name on one line, without the invisible characters that differ from phone to phone.
func normalize(name string) string {
	visible := strings.Map(func(r rune) rune {
		if isInvisibleMark(r) || r == '\uFE0F' || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
	return norm.NFC.String(strings.Join(strings.Fields(visible), " "))
}

func isInvisibleMark(r rune) bool {
	return unicode.Is(unicode.Bidi_Control, r) || r == '\u200B' || r == '\uFEFF'
}
