package config

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beckon/internal/lazyregexp"
)

const (
	day = 24 * time.Hour

	minPhoneDigits = 7
	maxPhoneDigits = 15
)

var (
	phoneShape  = lazyregexp.New(`^\(?\+?[0-9][0-9().\p{Pd}]*$`)
	nonDigits   = lazyregexp.New(`[^0-9]`)
	leadingDays = lazyregexp.New(`^([0-9]+(?:\.[0-9]+)?)d`)
)

// ParsePhone returns the digits of an international number as people type or paste it.
func ParsePhone(text string) (string, error) {
	const remedy = `write it with "+" and the country code, such as "+1 555 010 0001"`
	if !looksLikePhone(text) {
		return "", fmt.Errorf("%q is not a phone number; %s", text, remedy)
	}
	typed := withoutSpaces(text)
	if strings.HasPrefix(typed, "+") {
		// "+44 (0)20 ..." marks a digit that is dialled only from inside the country.
		typed = strings.Replace(typed, "(0)", "", 1)
	}
	digits := nonDigits.ReplaceAllString(typed, "")
	switch {
	case strings.HasPrefix(digits, "0"):
		return "", fmt.Errorf("%q is a local number; drop the leading 0 and %s", text, remedy)
	case typed[0] == '(' && typed[1] != '+': // An area code, as in "(555) 010 0001".
		return "", fmt.Errorf("%q is a local number; %s", text, remedy)
	case len(digits) < minPhoneDigits || len(digits) > maxPhoneDigits:
		return "", fmt.Errorf("%q has %d digits, and a phone number has %d to %d; %s",
			text, len(digits), minPhoneDigits, maxPhoneDigits, remedy)
	}
	return digits, nil
}

func looksLikePhone(text string) bool { return phoneShape.MatchString(withoutSpaces(text)) }

// ParseDuration reads a length of time such as "20s", "1h30m" or "30d". It is never negative.
func ParseDuration(text string) (time.Duration, error) {
	const maxDays = 36500
	rest := withoutSpaces(text)
	var days float64
	if match := leadingDays.FindStringSubmatch(rest); match != nil {
		days, _ = strconv.ParseFloat(match[1], 64) // An overflow is infinite, and refused below.
		rest = rest[len(match[0]):]
		if rest == "" {
			rest = "0s"
		}
	}
	length, err := time.ParseDuration(rest)
	if err != nil {
		return 0, durationError(text)
	}
	if length < 0 || days+length.Hours()/24 > maxDays {
		return 0, durationError(text)
	}
	return time.Duration(days*float64(day)) + length, nil
}

func durationError(text string) error {
	const remedy = `write it like "20s", "10m", "1h30m" or "30d", up to 100 years`
	return fmt.Errorf("%q is not a length of time; %s", text, remedy)
}

// withoutSpaces drops spaces, and the direction marks that come along when text is copied from a phone.
func withoutSpaces(text string) string {
	return strings.Join(strings.Fields(withoutInvisible(text)), "")
}

// withoutInvisible drops Unicode's invisible formatting characters, such as direction marks.
func withoutInvisible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)
}

// sameName compares names as a reader would: it ignores letter case, extra spaces, invisible characters
// and the way in which accents are encoded.
func sameName(a, b string) bool { return strings.EqualFold(normaliseName(a), normaliseName(b)) }

func normaliseName(name string) string {
	words := strings.Fields(withoutInvisible(name))
	return norm.NFC.String(strings.Join(words, " "))
}
