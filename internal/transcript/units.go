package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A script without spaces is compared by characters, each of which weighs a part of a word.
const (
	wordWeight      = 12
	ideographWeight = 8
	letterWeight    = 4
)

// prefixLetters are the words of one letter that Hebrew and Arabic join to the next word.
const prefixLetters = "ושבלכמה" + "وفبلكساأ"

// unit is a word, or a character of a script without spaces.
type unit struct {
	// key is the same for a word with and without prefixes.
	key    string
	weight int
	// letters is about how many letters of an alphabet would say as much.
	letters int
}

// script is a kind of writing, by how its words are told apart.
type script int

const (
	noScript script = iota
	spaced
	// prefixed is Hebrew or Arabic.
	prefixed
	ideographic
	unspaced
)

func scriptOf(r rune) script {
	switch {
	case unicode.IsDigit(r):
		return spaced
	case !unicode.IsLetter(r):
		return noScript
	case r <= unicode.MaxLatin1: // Most letters are these, and the searches below are slow.
		return spaced
	case unicode.In(r, unicode.Hebrew, unicode.Arabic):
		return prefixed
	case unicode.Is(unicode.Han, r):
		return ideographic
	case unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	}
	return spaced
}

// splitUnits cuts a text into the units by which it is compared. Case, punctuation and emoji are dropped.
func splitUnits(text string) []unit {
	runes := []rune(strings.Map(withoutDecoration, strings.ToLower(norm.NFKC.String(text))))
	var units []unit
	for start := 0; start < len(runes); {
		kind := scriptOf(runes[start])
		isWord := kind == spaced || kind == prefixed
		end := start + 1
		// Hindi and Thai write vowels as marks, which belong to the letter before them.
		for end < len(runes) && (unicode.IsMark(runes[end]) || isWord && scriptOf(runes[end]) == kind) {
			end++
		}
		if kind != noScript {
			units = append(units, newUnit(kind, string(runes[start:end])))
		}
		start = end
	}
	return units
}

// withoutDecoration drops what a writer may add or leave out: vowel points, direction marks and lengthening strokes.
func withoutDecoration(r rune) rune {
	isPoint := unicode.Is(unicode.Mn, r) && unicode.In(r, unicode.Inherited, unicode.Hebrew, unicode.Arabic)
	if isPoint || unicode.Is(unicode.Cf, r) || r == 'ـ' || r == 'ー' {
		return -1
	}
	return r
}

func newUnit(kind script, text string) unit {
	letters := utf8.RuneCountInString(text)
	switch kind {
	case ideographic:
		return unit{key: text, weight: ideographWeight, letters: 2}
	case unspaced:
		return unit{key: text, weight: letterWeight, letters: letters}
	case prefixed:
		return unit{key: withoutPrefixes(text), weight: wordWeight, letters: letters}
	default:
		// A Korean syllable counts as the letters that it is made of.
		return unit{key: text, weight: wordWeight, letters: utf8.RuneCountInString(norm.NFD.String(text))}
	}
}

// withoutPrefixes takes the prefix letters off a Hebrew or Arabic word. It may also take letters of the word itself,
// which does no harm, as it takes them from both texts.
func withoutPrefixes(word string) string {
	const shortestWord = 2
	letters := []rune(word)
	for len(letters) > shortestWord && strings.ContainsRune(prefixLetters, letters[0]) {
		letters = letters[1:]
	}
	return string(letters)
}
