package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxTellingWords is how much of a text is compared with the signs of each language.
	maxTellingWords = 100
	// minTellingMessages keeps one stray message from deciding for a group.
	minTellingMessages = 2
)

// Detect returns the language that a text plainly shows. It returns "" for a short or mixed text, and for a
// language that has no table.
func Detect(text string) Lang { return newDetector().detect(text).Or("") }

// DetectMain returns the language of more than half of those messages that show one, or else "".
func DetectMain(messages []string) Lang {
	d := newDetector()
	counts := map[Lang]int{}
	var telling int
	for _, text := range messages {
		if lang := d.detect(text); lang != "" {
			counts[lang]++
			telling++
		}
	}
	for _, lang := range Langs() {
		if counts[lang] >= minTellingMessages && 2*counts[lang] > telling {
			return lang
		}
	}
	return ""
}

// detector knows the signs of the languages that have a table, and of those that could be mistaken for them.
type detector struct {
	signs []signs
	// langsByWord has the languages in which each folded word is common.
	langsByWord map[string][]Lang
}

func newDetector() detector {
	d := detector{signs: slices.Concat(latinSigns(), cyrillicSigns(), arabicSigns()), langsByWord: map[string][]Lang{}}
	for _, s := range d.signs {
		for word := range strings.FieldsSeq(fold(s.words)) {
			d.langsByWord[word] = append(d.langsByWord[word], s.lang)
		}
	}
	return d
}

// detect may also return a language that has no table.
func (d detector) detect(text string) Lang {
	if isHebrew(text) {
		return LangHebrew
	}
	words := tellingWords(text)
	if len(words) < 2 {
		return ""
	}
	var found evidence
	for _, word := range words {
		found = append(found, d.langsOf(word))
	}
	for _, s := range d.signs {
		if found.count(s.lang) >= s.enough && d.leads(found, s.lang) {
			return s.lang
		}
	}
	return ""
}

// langsOf returns the languages that a word in lower case is a sign of.
func (d detector) langsOf(word string) []Lang {
	langs := slices.Clone(d.langsByWord[fold(word)])
	for _, s := range d.signs {
		if strings.ContainsAny(word, s.letters) {
			langs = append(langs, s.lang)
		}
	}
	return langs
}

// leads reports whether a language has more than twice the signs of each other one, apart from those that they share.
func (d detector) leads(found evidence, lang Lang) bool {
	for _, rival := range d.signs {
		if rival.lang != lang && found.countExcept(lang, rival.lang) <= 2*found.countExcept(rival.lang, lang) {
			return false
		}
	}
	return true
}

// evidence has, for each word of a text, the languages that it is a sign of.
type evidence [][]Lang

func (e evidence) count(lang Lang) int { return e.countExcept(lang, "") }

// countExcept counts the words that are a sign of one language and not of another.
func (e evidence) countExcept(lang, other Lang) int {
	var count int
	for _, langs := range e {
		if slices.Contains(langs, lang) && !slices.Contains(langs, other) {
			count++
		}
	}
	return count
}

func isNotInWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }

// isHebrew reports whether at least a third of a text's words are, since Hebrew speakers mix in English more than
// the other way round.
func isHebrew(text string) bool {
	isHebrewLetter := func(r rune) bool { return unicode.Is(unicode.Hebrew, r) }
	var words, hebrewWords int
	for word := range strings.FieldsFuncSeq(text, isNotInWord) {
		words++
		if strings.ContainsFunc(word, isHebrewLetter) {
			hebrewWords++
		}
	}
	return hebrewWords > 0 && 3*hebrewWords >= words
}

// tellingWords returns a text's first words in lower case, each once. It leaves out links, tags and what looks
// like a name, such as "Los Angeles".
func tellingWords(text string) []string {
	var words []string
	startsSentence := true
	for field := range strings.FieldsSeq(text) {
		if strings.Contains(field, "://") || strings.Contains(field, "@") {
			continue
		}
		// Only Spanish has these marks, so they count as a word.
		if strings.ContainsAny(field, "¿¡") && !slices.Contains(words, "¿") {
			words = append(words, "¿")
		}
		for word := range strings.FieldsFuncSeq(field, isNotInWord) {
			isName := !startsSentence && isCapitalised(word)
			startsSentence = false
			word = strings.ToLower(word)
			if !isName && !slices.Contains(words, word) {
				words = append(words, word)
			}
			if len(words) >= maxTellingWords {
				return words
			}
		}
		startsSentence = startsSentence || strings.ContainsAny(field, ".!?")
	}
	return words
}

// isCapitalised is false for a word that is all in capitals.
func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && strings.ContainsFunc(word, unicode.IsLower)
}
