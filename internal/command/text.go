package command

import (
	"strings"

	"beckon/internal/lazyregexp"
	"beckon/internal/phrase"
)

// openingWord is a word at the start of a text. A colon ends it, as in "!remember:the run is on Thursday".
var openingWord = lazyregexp.New(`^\s*[^\s:]+`)

// ReadRemember returns the text of a "!remember", and false for anything else.
func ReadRemember(text string) (fact string, isCommand bool) {
	c, found := parseWithText(text, Form{})
	return c.text, found && c.verb == phrase.VerbRemember
}

// parseWithText reads a command that is followed by free text, which keeps its punctuation and may be long. Such a
// command needs its "!" in a group, since "remember when we went to Rome?" is a question.
func parseWithText(text string, form Form) (Command, bool) {
	rest, hasMark := strings.CutPrefix(strings.TrimLeft(text, " \t\r\n\u200e\u200f"), "!")
	// "@claude! remember when we went to Rome?" has a "!" too, but it belongs to the name.
	hasMark = hasMark && (!form.Called || !strings.HasPrefix(rest, " "))
	needsNoMark := form.Direct && form.Called && !strings.HasSuffix(strings.TrimSpace(rest), "?")
	if !hasMark && !needsNoMark {
		return Command{}, false
	}
	var words, after []string
	for range maxSpellingWords {
		word := openingWord.FindString(rest)
		if word == "" || len(word) > maxBytes {
			break
		}
		rest = rest[len(word):]
		words = append(words, strings.TrimRight(withoutInvisibleMarks(strings.TrimSpace(word)), ",.?"))
		after = append(after, rest)
	}
	c, left, found := findVerb(words)
	if !found || !c.takesText {
		return Command{}, false
	}
	if !hasMark && c.verb == phrase.VerbRemember && !strings.Contains(text, ": ") {
		return Command{}, false
	}
	c.hasMark = hasMark
	c.text = strings.TrimSpace(strings.TrimLeft(after[len(words)-len(left)-1], ": "))
	return c, true
}
