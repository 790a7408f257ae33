package phone

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/lazyregexp"
)

var (
	// afterGroup is what follows a group's name: perhaps a count, then perhaps the sender.
	afterGroup   = lazyregexp.New(`^(?: ?[(（]([^()（）]+)[)）])?(?: ?(?:: |:$|： ?)(.*))?$`)
	lastBrackets = lazyregexp.New(`^(.*?) ?[(（]([^()（）]+)[)）]$`)
	separator    = lazyregexp.New(`: |：| @ `)
)

// origin is the group and the sender that a notification may be from. A summary has no sender.
type origin struct {
	group  config.Group
	sender string
}

// origin finds the listed group and the sender of a notification. It refuses one that could be from another group.
func (n notification) origin(settings *config.Settings) (origin, *outcome) {
	candidates := n.possibleOrigins(settings.Groups)
	if len(candidates) == 0 {
		title := normalize(n.title)
		if title == "WhatsApp" || title == "WhatsApp Business" {
			return origin{}, filtered(chat.Noise, "this is the app's own notification")
		}
		return origin{}, filtered(chat.WrongGroup,
			"no listed group has this name; list it exactly as WhatsApp shows it")
	}
	from := candidates[0]
	// With "Family" listed, "Family: Kids: Ana" may well be from the group "Family: Kids".
	senderLooksLikeTitle := separator.MatchString(from.sender) || withoutCount(from.sender) != from.sender
	isAmbiguous := len(candidates) > 1 || (n.has("title") && senderLooksLikeTitle)
	switch {
	case isAmbiguous:
		return origin{}, filtered(chat.WrongGroup,
			"this could be from another group; rename the group or the contact, or send group and sender apart")
	case from.group.Address != "" && settings.WhatsApp.Enabled:
		return origin{}, filtered(chat.WrongGroup, "this group is followed through the linked device")
	case from.sender == "" && n.has("sender"):
		return origin{}, filtered(chat.BadSchema, "the sender is empty")
	case from.sender == "":
		return origin{}, filtered(chat.Noise, "the title names no sender, as in a summary")
	}
	return from, nil
}

// possibleOrigins returns an origin for each listed group that the notification fits. The linked device's
// groups are tried too, so that one of their titles is not taken for another group's.
func (n notification) possibleOrigins(groups []config.Group) []origin {
	var candidates []origin
	for _, group := range groups {
		name := normalize(group.Name)
		if name == "" {
			continue
		}
		if sender, fits := n.senderIfFrom(name); fits {
			candidates = append(candidates, origin{group, strings.TrimLeft(sender, "~ ")})
		}
	}
	return candidates
}

// senderIfFrom returns the sender, and whether the notification fits the group with this normalized name.
func (n notification) senderIfFrom(group string) (sender string, fits bool) {
	if n.has("title") {
		return senderIn(normalize(n.title), group)
	}
	named := normalize(n.group)
	return normalize(n.sender), named == group || withoutCount(named) == group
}

// senderIn reads "Group: Sender" and "Sender @ Group", with or without a count after the group.
// It looks for the name and doesn't split the title, since names hold colons and brackets.
func senderIn(title, group string) (sender string, fits bool) {
	if rest, ok := strings.CutPrefix(title, group); ok {
		if parts := afterGroup.FindStringSubmatch(rest); parts != nil {
			inBrackets, sender := parts[1], parts[2]
			if inBrackets == "" || isCount(inBrackets) {
				return sender, true
			}
		}
	}
	if sender, ok := strings.CutSuffix(title, " @ "+group); ok {
		return sender, true
	}
	return strings.CutSuffix(withoutCount(title), " @ "+group)
}

// withoutCount turns "Family (3 messages)" into "Family".
func withoutCount(name string) string {
	if parts := lastBrackets.FindStringSubmatch(name); parts != nil && isCount(parts[2]) {
		return parts[1]
	}
	return name
}

// normalize returns a name on one line, without the invisible characters that differ from phone to phone.
func normalize(name string) string {
	visible := strings.Map(func(r rune) rune {
		const emojiSelector = '\uFE0F'
		isControl := unicode.IsControl(r) && !unicode.IsSpace(r)
		if isInvisibleMark(r) || r == emojiSelector || isControl {
			return -1
		}
		return r
	}, name)
	return norm.NFC.String(strings.Join(strings.Fields(visible), " "))
}

func isInvisibleMark(r rune) bool {
	return unicode.Is(unicode.Bidi_Control, r) || r == '\u200B' || r == '\uFEFF'
}
