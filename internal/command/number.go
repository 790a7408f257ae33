package command

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
	"beckon/internal/store"
)

// A shorter number, such as a duration without its unit, could match the end of a member's by chance.
const minNumberDigits, maxNumberDigits = 7, 15

var phoneNumber = lazyregexp.New(`^\(?\+?[\d\pZ\p{Pd}().]+$`)

// typedNumber is a phone number as someone typed it.
type typedNumber struct {
	// digits are without any leading zeros.
	digits          string
	isInternational bool
}

// readPhoneNumber reports false for a text that is no phone number.
func readPhoneNumber(typed string) (typedNumber, bool) {
	typed = withWesternDigits(typed)
	if !phoneNumber.MatchString(typed) {
		return typedNumber{}, false
	}
	// The zero of "+44 (0)20" is dialled only within the country.
	typed = strings.Replace(typed, "(0)", "", 1)
	digits := strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	number := typedNumber{
		digits:          strings.TrimLeft(digits, "0"),
		isInternational: strings.Contains(typed, "+") || strings.HasPrefix(digits, "00"),
	}
	return number, len(number.digits) >= minNumberDigits && len(number.digits) <= maxNumberDigits
}

// isOf reports whether the number is a member's.
func (n typedNumber) isOf(member store.Member) bool {
	if n.isInternational {
		return member.Phone == n.digits
	}
	// A national number begins with 8 in place of the country code 7, and with 0 in most other countries.
	if national, found := strings.CutPrefix(n.digits, "8"); found && member.Phone == "7"+national {
		return true
	}
	return strings.HasSuffix(member.Phone, n.digits)
}

// ensureHiddenMember stores a member for a typed number that WhatsApp may be hiding among a group's members. Once the
// link has looked the number up, its holder's next message joins the two. It returns zero if there is no such number.
func (c *Invocation) ensureHiddenMember(ctx context.Context, group chat.GroupID) (namedMembers, error) {
	members, _, err := c.Tx.CurrentMembers(ctx, group)
	if err != nil {
		return namedMembers{}, err
	}
	if !slices.ContainsFunc(members, func(m store.Member) bool { return m.Phone == "" }) {
		return namedMembers{}, nil
	}
	for _, reading := range c.readings() {
		number, isNumber := readPhoneNumber(reading.name)
		if !isNumber || !number.isInternational {
			continue
		}
		member, err := c.Tx.EnsureMember(ctx, chat.Person{Phone: number.digits})
		if err != nil {
			return namedMembers{}, err
		}
		// The reply repeats what was typed, so that a wrong digit is noticed.
		member.Name = "+" + number.digits
		return namedMembers{[]store.Member{member}, reading.duration}, nil
	}
	return namedMembers{}, nil
}
