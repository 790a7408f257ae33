// Package poll reads a member's request for a poll.
package poll

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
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

// The parts of a request for a poll. Each pattern's capturing groups hold the words that allow several answers.
const (
	multipleWords = `multi(?:ple)?(?:[ -]?(?:choice|answers?|select))?|בחירה מרובה|מרובה|רב[ -]ברירה`
	pollNoun      = `(?:poll|סקר)(?: \(?(` + multipleWords + `)\)?)?`
	// withVerb is "make us a multiple choice poll".
	withVerb = `(?:make|create|start|run|post|open|תפתח|פתח|תעשה|תכין|צור) (?:us |לנו )?(?:an? )?` +
		`(?:(` + multipleWords + `) )?` + pollNoun + `(?:\s*[:\n-]|\s)`
	// withoutVerb is "poll:". It needs the colon or a line break, since "poll results?" is a question.
	withoutVerb = `(?:(` + multipleWords + `)[ -]?)?` + pollNoun + ` *[:\n]`
)

var (
	explicitPoll = lazyregexp.New(`(?is)^(?:please |can you )?(?:` + withVerb + `|` + withoutVerb + `)\s*(.*)$`)
	// loosePoll needs no colon, because a question and options follow: "poll when? Friday or Sunday".
	loosePoll          = lazyregexp.New(`(?is)^(?:poll|סקר) (.+\?.*(?:,| or | או ).*)$`)
	multipleInBrackets = lazyregexp.New(`(?i)\s*\((?:` + multipleWords + `)\)\s*`)
	orWord             = lazyregexp.New(`(?i)(?:^|\s)(?:or|או)\s`)
	bullet             = lazyregexp.New(`^(?:[-*•]|\d{1,2}[.)])\s+`)
	comma              = lazyregexp.New(`[,،]`)
	digitGroup         = lazyregexp.New(`(\d),(\d{3})\b`)
	questionEnd        = lazyregexp.New(`[?؟]+|\n|:\s`)
)

// Read reads a request such as "poll: Where? Park, beach". It reports false for a text that doesn't ask for a poll.
func Read(text string) (chat.Poll, Flaw, bool) {
	body, multiple, isPoll := cutRequest(text)
	if !isPoll {
		return chat.Poll{}, None, false
	}
	p := chat.Poll{Multiple: multiple}
	if multipleInBrackets.MatchString(body) {
		p.Multiple = true
		body = multipleInBrackets.ReplaceAllString(body, " ")
	}
	question, options := cutQuestion(body)
	p.Question = collapseSpaces(strings.TrimRight(question, ": \n"))
	// "Pizza or sushi?" holds its own options.
	p.Options = splitOptions(cmp.Or(strings.TrimSpace(options), strings.TrimRight(p.Question, "?؟")))
	return p, Check(p), true
}

// cutRequest returns what follows the words that ask for a poll, and whether those words allow several answers.
func cutRequest(text string) (body string, multiple, found bool) {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if match := explicitPoll.FindStringSubmatch(text); match != nil {
		return match[5], cmp.Or(match[1:5]...) != "", true
	}
	if match := loosePoll.FindStringSubmatch(text); match != nil {
		return match[1], false, true
	}
	return "", false, false
}

// cutQuestion parts the question from the options, which are empty if nothing follows it.
func cutQuestion(body string) (question, options string) {
	end := questionEnd.FindStringIndex(body)
	if end == nil {
		return body, ""
	}
	return body[:end[1]], body[end[1]:]
}

// splitOptions splits at line breaks if there are any. Otherwise it splits at commas, and at "or" after the last comma.
func splitOptions(text string) []string {
	// The comma of "1,000" parts no options, so it is hidden during the split.
	const hiddenComma = "\x00"
	parts := strings.Split(text, "\n")
	if len(parts) == 1 {
		parts = comma.Split(digitGroup.ReplaceAllString(text, "$1"+hiddenComma+"$2"), -1)
		last := len(parts) - 1
		parts = append(parts[:last], orWord.Split(parts[last], -1)...)
	}
	var options []string
	for _, part := range parts {
		part = strings.TrimSpace(strings.ReplaceAll(part, hiddenComma, ","))
		option := collapseSpaces(bullet.ReplaceAllString(part, ""))
		if option != "" {
			options = append(options, option)
		}
	}
	return options
}

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// Check returns the reason why WhatsApp would not take a poll, or None.
func Check(p chat.Poll) Flaw {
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
