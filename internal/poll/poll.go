// Package poll reads a member's request for a poll.
package poll

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
)

// WhatsApp's limits.
const (
	MinOptions       = 2
	MaxOptions       = 12
	MaxOptionChars   = 100
	MaxQuestionChars = 255
)

// Flaw is why a poll can't be posted.
type Flaw int

// The flaws.
const (
	None Flaw = iota
	TooFew
	TooMany
	TooLong
	Repeated
)

const multipleWords = `multi(?:ple)?(?:[ -]?(?:choice|answers?|select))?|בחירה מרובה|מרובה|רב[ -]ברירה`

var (
	// A bare "poll" needs a colon or a line break, since "poll results?" is a question.
	explicitPoll = regexp.MustCompile(`(?is)^(?:please |can you )?(?:` +
		`(?:make|create|start|run|post|open|תפתח|פתח|תעשה|תכין|צור) (?:us |לנו )?(?:an? )?(?:(` + multipleWords + `) )?(?:poll|סקר)(?: \(?(` + multipleWords + `)\)?)?(?:\s*[:\n-]|\s)` +
		`|(?:(` + multipleWords + `)[ -]?)?(?:poll|סקר)(?: \(?(` + multipleWords + `)\)?)? *[:\n])\s*(.*)$`)
	loosePoll          = regexp.MustCompile(`(?is)^(?:poll|סקר) (.+\?.*(?:,| or | או ).*)$`)
	multipleInBrackets = regexp.MustCompile(`(?i)\s*\((?:` + multipleWords + `)\)\s*`)
	orWord             = regexp.MustCompile(`(?i)(?:^|\s)(?:or|או)\s`)
	bullet             = regexp.MustCompile(`^(?:[-*•]|\d{1,2}[.)])\s+`)
	comma              = regexp.MustCompile(`[,،]`)
	digitGroup         = regexp.MustCompile(`(\d),(\d{3})\b`)
	questionEnd        = regexp.MustCompile(`[?؟]+|\n|:\s`)
)

// Read reports false for a text that doesn't ask for a poll.
func Read(text string) (chat.Poll, Flaw, bool) {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	var p chat.Poll
	var body string
	if match := explicitPoll.FindStringSubmatch(text); match != nil {
		body, p.Multiple = match[5], cmp.Or(match[1:5]...) != ""
	} else if match := loosePoll.FindStringSubmatch(text); match != nil {
		body = match[1]
	} else {
		return chat.Poll{}, None, false
	}
	if multipleInBrackets.MatchString(body) {
		body, p.Multiple = multipleInBrackets.ReplaceAllString(body, " "), true
	}
	question, options := body, ""
	if end := questionEnd.FindStringIndex(body); end != nil {
		question, options = body[:end[1]], body[end[1]:]
	}
	p.Question = collapseSpaces(strings.TrimRight(question, ": \n"))
	// "Pizza or sushi?" holds its own options.
	p.Options = splitOptions(cmp.Or(strings.TrimSpace(options), strings.TrimRight(p.Question, "?؟")))
	return p, findFlaw(p), true
}

// splitOptions goes by lines if there are several, else by commas, else by "or".
func splitOptions(text string) []string {
	const kept = "\x00"
	parts := strings.Split(text, "\n")
	if len(parts) == 1 {
		parts = comma.Split(digitGroup.ReplaceAllString(text, "$1"+kept+"$2"), -1)
		last := len(parts) - 1
		parts = append(parts[:last], orWord.Split(parts[last], -1)...)
	}
	var options []string
	for _, part := range parts {
		if option := collapseSpaces(bullet.ReplaceAllString(strings.TrimSpace(strings.ReplaceAll(part, kept, ",")), "")); option != "" {
			options = append(options, option)
		}
	}
	return options
}

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

func findFlaw(p chat.Poll) Flaw {
	switch {
	case len(p.Options) < MinOptions || p.Question == "":
		return TooFew
	case len(p.Options) > MaxOptions:
		return TooMany
	case utf8.RuneCountInString(p.Question) > MaxQuestionChars:
		return TooLong
	}
	for i, option := range p.Options {
		if utf8.RuneCountInString(option) > MaxOptionChars {
			return TooLong
		}
		if slices.ContainsFunc(p.Options[:i], func(other string) bool { return strings.EqualFold(option, other) }) {
			return Repeated
		}
	}
	return None
}
