package transcript

import (
	"index/suffixarray"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
	"beckon/internal/store"
)

const (
	// A text repeats a message if it has four of its words in a row, or all of a shorter one.
	minRepeatWeight = 4 * wordWeight
	// A match of fewer letters than this may be chance, so it counts only if it is a number or a code.
	minRepeatLetters = 8
	// minCodeChars is the length from which a word with a digit is taken for a code.
	minCodeChars = 4
)

// Repeated returns the messages whose words a model's text repeats.
func Repeated(text string, shown []store.Message) []store.Message {
	written := suffixarray.New([]byte(joinKeys(splitUnits(text)) + " "))
	var repeated []store.Message
	for _, m := range shown {
		repeatsWords := repeats(written, splitUnits(m.Text)) || repeats(written, splitUnits(m.Transcript))
		if repeatsWords || repeatsPreview(written, m.Preview) {
			repeated = append(repeated, m)
		}
	}
	return repeated
}

// repeatsPreview takes each line by itself, so that a title of two words counts as a short message does.
func repeatsPreview(written *suffixarray.Index, preview string) bool {
	for line := range strings.Lines(preview) {
		if repeats(written, splitUnits(line)) {
			return true
		}
	}
	return false
}

// repeats reports whether the written text has a code from a message, or a long enough run of its words.
func repeats(written *suffixarray.Index, message []unit) bool {
	for start, first := range message {
		if isCode(first.key) && containsRun(written, message[start:start+1]) {
			return true
		}
		run, isFull := runFrom(message[start:])
		isWholeMessage := len(run) == len(message)
		isLongEnough := (isFull || isWholeMessage) && letterCount(run) >= minRepeatLetters
		if isLongEnough && containsRun(written, run) {
			return true
		}
	}
	return false
}

// runFrom returns the first units that together reach minRepeatWeight, or all of them if they weigh less.
func runFrom(units []unit) (run []unit, isFull bool) {
	weight := 0
	for i, u := range units {
		weight += u.weight
		if weight >= minRepeatWeight {
			return units[:i+1], true
		}
	}
	return units, false
}

// containsRun reports whether the written text has these units in a row, as whole words.
func containsRun(written *suffixarray.Index, run []unit) bool {
	phrase := joinKeys(run)
	// Korean quotes a sentence by adding an ending to its last word.
	if last, _ := utf8.DecodeLastRuneInString(phrase); !unicode.Is(unicode.Hangul, last) {
		phrase += " "
	}
	return len(written.Lookup([]byte(phrase), 1)) > 0
}

// joinKeys writes each unit's key after a space.
func joinKeys(units []unit) string {
	var joined strings.Builder
	for _, u := range units {
		joined.WriteString(" ")
		joined.WriteString(u.key)
	}
	return joined.String()
}

// letterCount returns the length of a run in letters, with the spaces between its units.
func letterCount(units []unit) int {
	count := len(units) - 1
	for _, u := range units {
		count += u.letters
	}
	return count
}

func isCode(word string) bool {
	return utf8.RuneCountInString(word) >= minCodeChars && strings.ContainsFunc(word, unicode.IsDigit)
}

var year = lazyregexp.New(`(?:^|\s)20[23]\d(?:\s|$)`)

// Borrowed is Repeated for a text that was written for someone who asked. A message doesn't count if every word
// that it shares with the text is in the asker's own request too.
func Borrowed(text, request string, shown []store.Message) []store.Message {
	// A year looks like a code, but is no one's own.
	text = year.ReplaceAllString(text, " ")
	added := map[string]bool{}
	for _, u := range splitUnits(text) {
		added[u.key] = true
	}
	for _, u := range splitUnits(request) {
		delete(added, u.key)
	}
	return slices.DeleteFunc(Repeated(text, shown), func(m store.Message) bool {
		return !slices.ContainsFunc(splitUnits(m.Words()), func(u unit) bool { return added[u.key] })
	})
}
