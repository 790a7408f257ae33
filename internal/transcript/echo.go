package transcript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/store"
)

const (
	// A text repeats a message if it has this many of its words in a row, or all of a shorter one.
	echoWords = 4
	// Fewer characters than this are anyone's, unless they are a number or a code.
	echoChars = 8
)

// Echoed returns the messages whose words a model's text repeats.
func Echoed(text string, shown []store.Message) []store.Message {
	written := " " + strings.Join(plainWords(text), " ") + " "
	return slices.DeleteFunc(slices.Clone(shown), func(m store.Message) bool {
		words := plainWords(m.Text)
		run := min(echoWords, len(words))
		for i, word := range words {
			phrase := strings.Join(words[i:min(i+run, len(words))], " ")
			isCode := utf8.RuneCountInString(word) >= 4 && strings.ContainsFunc(word, unicode.IsDigit)
			if isCode && strings.Contains(written, " "+word+" ") ||
				i+run <= len(words) && utf8.RuneCountInString(phrase) >= echoChars && strings.Contains(written, " "+phrase+" ") {
				return false
			}
		}
		return true
	})
}

func plainWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
