package terms

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

// The words in this file are spelled as Split gives them, without final letter forms.

// These lengths are in bytes, of which every Hebrew letter has two.
const (
	hebrewLetter     = 2
	shortestWord     = 2 * hebrewLetter
	shortestStem     = 3 * hebrewLetter
	longestParticles = 4 * hebrewLetter
)

// particles are "and", "that", "when", "in", "as", "to", "from" and "the", in the order in which they attach.
var particles = lazyregexp.New(`^ו?(ש|כש|מש)?(מה|[בכלמה])?$`)

// Bare returns a word as it stands, then as it would be without each run of Hebrew particles that
// it may begin with. Only a dictionary could tell which is meant: the ש of שבת is not a particle.
func Bare(word string) []string {
	readings := []string{word}
	longestCut := min(longestParticles, len(word)-shortestWord)
	for cut := hebrewLetter; cut <= longestCut; cut += hebrewLetter {
		if particles.MatchString(word[:cut]) {
			readings = append(readings, word[cut:])
		}
	}
	return readings
}

// hebrewForms returns each reading of a word from Bare, with and without its ending.
func hebrewForms(word string) []string {
	var found []string
	for _, reading := range Bare(word) {
		for _, form := range []string{reading, hebrewStem(reading)} {
			if !slices.Contains(found, form) {
				found = append(found, form)
			}
		}
	}
	return found
}

// hebrewStem drops an ending of number, gender, person or possession.
func hebrewStem(word string) string {
	// Longer endings come first, since the first that fits is taken.
	endings := [...]string{
		"ותיהמ", "ותיו", "יהמ", "יהנ", "ינו", "יות", "יימ",
		"ימ", "ות", "יה", "ית", "יו", "נו", "תי", "תמ", "תו", "תה",
		"ה", "ת", "י", "ו",
	}
	for _, ending := range endings {
		if stem, cut := strings.CutSuffix(word, ending); cut && len(stem) >= shortestStem {
			return stem
		}
	}
	return word
}

// isHebrewStopWord reports whether a word is a particle, a pronoun or a question word, with or without "and" before it.
func isHebrewStopWord(word string) bool {
	switch strings.TrimPrefix(word, "ו") {
	case "ב", "ה", "כ", "ל", "מ", "ש", "של", "את", "על", "אל", "עמ",
		"כי", "אמ", "או", "גמ", "אבל", "אז", "רק", "כל", "לא", "יש",
		"אני", "אתה", "הוא", "היא", "אנחנו", "אתמ", "המ", "הנ",
		"זה", "זו", "זאת", "אלה", "אשר", "היה", "היתה", "הייתה", "היו",
		"לי", "לכ", "לו", "לה", "לנו", "להמ", "שלי", "שלכ", "שלו", "שלה", "שלנו", "שלהמ", "אותו", "אותה",
		"מה", "מי", "מתי", "איפה", "היכנ", "איכ", "כיצד", "למה", "מדוע", "כמה", "האמ", "לאנ",
		"מהו", "מהי", "מיהו", "במה", "ממה", "למי",
		"איזה", "איזו", "אילו", "באיזה", "באיזו", "באילו", "לאיזה", "לאיזו", "מאיזה", "מאיזו":
		return true
	}
	return false
}
