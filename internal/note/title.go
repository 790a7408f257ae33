package note

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
	"beckon/internal/lesson"
	"beckon/internal/store"
)

const (
	// maxTitleWords is the most that may stand before a colon as a title.
	maxTitleWords = 6
	// subjectWords is how many words make the title of a text whose subject has no clear end.
	subjectWords = 3
	// numberChars is the room that a title leaves for a number such as " (12)".
	numberChars = 6
)

// titleColon is not the colon of "19:30" or of a link.
var titleColon = lazyregexp.New(`:(\s|$)`)

var titleNumber = lazyregexp.New(` \(\d+\)$`)

// CutTitle reads "title: text". The title is empty if the fact has none.
func CutTitle(fact string) (title, text string) {
	fact = strings.TrimSpace(fact)
	colon := titleColon.FindStringIndex(fact)
	if colon == nil {
		return "", fact
	}
	words := fieldsOf(fact[:colon[0]])
	title = strings.Join(words, " ")
	if len(words) > maxTitleWords || utf8.RuneCountInString(title) > lesson.MaxTitleChars {
		return "", fact
	}
	return title, strings.TrimSpace(fact[colon[1]:])
}

// CutTitleInReply is CutTitle for a reply to a message. The text is empty if that message is the one to keep: for
// "this", and for a few words that can only be its title.
func CutTitleInReply(fact string) (title, text string) {
	fields := fieldsOf(fact)
	if isOnly(fields, pointers) {
		return "", ""
	}
	title, text = CutTitle(fact)
	if title == "" && len(fields) <= subjectWords && !slices.ContainsFunc(fields, endsSubject) {
		return strings.Join(fields, " "), ""
	}
	return title, text
}

// TitleFor makes a title of a text's subject: "the gate code" for "the gate code is 4821". It leaves the value out,
// since a newer note may take the title over.
func TitleFor(text string) string {
	fields := fieldsOf(text)
	length := slices.IndexFunc(fields, endsSubject)
	if length < 1 || length > maxTitleWords {
		length = min(len(fields), subjectWords)
	}
	return strings.Join(fields[:length], " ")
}

func endsSubject(field string) bool {
	return hasDigit(field) || isListed(field, copulas) || slices.Contains([]string{"-", "–", "—", "="}, field)
}

// FreeTitle returns a title that none of the notes has, with a number after it if need be.
func FreeTitle(notes []store.Lesson, title string) string {
	runes := []rune(title)
	title = strings.TrimSpace(string(runes[:min(len(runes), lesson.MaxTitleChars-numberChars)]))
	free := title
	for number := 2; Titled(notes, free).ID != 0; number++ {
		free = fmt.Sprintf("%s (%d)", title, number)
	}
	return free
}

// Titled returns the note that has a title, or zero.
func Titled(notes []store.Lesson, title string) store.Lesson {
	for _, n := range notes {
		if n.HasTitle(title) {
			return n
		}
	}
	return store.Lesson{}
}

// subjectOf is a note's title without the number that FreeTitle gave it.
func subjectOf(n store.Lesson) string { return titleNumber.ReplaceAllString(n.Title, "") }
