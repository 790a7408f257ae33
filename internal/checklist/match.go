package checklist

import (
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/terms"
)

// The words and endings in this file are spelled as terms.Split gives them: without accents or final letter forms.

// SameItem reports whether two texts name one item. Case, accents, plurals and articles make no difference.
func SameItem(a, b string) bool { return splitItem(a).isSame(splitItem(b)) }

// itemName is an item's text with its words, so that comparing all of a list's items splits each only once.
type itemName struct {
	text  string
	words []string
}

func splitItem(text string) itemName { return itemName{text, itemWords(text)} }

func (n itemName) isSame(other itemName) bool {
	if len(n.words) == 0 || len(other.words) == 0 {
		return n.text == other.text
	}
	return slices.EqualFunc(n.words, other.words, sameWord)
}

// SameTitle reports whether two titles name one list, as "shopping" and "The Shopping list" do.
func SameTitle(a, b string) bool {
	wordsOfA, wordsOfB := titleWords(a), titleWords(b)
	// People write "to-do" and "todo" alike.
	return slices.EqualFunc(wordsOfA, wordsOfB, sameWord) || strings.Join(wordsOfA, "") == strings.Join(wordsOfB, "")
}

// IsUnnamed reports whether a title says no more than "the list".
func IsUnnamed(title string) bool { return len(titleWords(title)) == 0 }

// Names reports whether a text has every word of an item.
func Names(text, item string) bool {
	wanted, written := itemWords(item), terms.Split(text)
	if len(wanted) == 0 {
		return strings.Contains(text, item)
	}
	return !slices.ContainsFunc(wanted, func(word string) bool { return !hasWord(written, word) })
}

// hasWord also finds a Hebrew word behind its particles, as in "and the eggs".
func hasWord(written []string, word string) bool {
	return slices.ContainsFunc(written, func(candidate string) bool {
		return slices.ContainsFunc(terms.Bare(candidate), func(bare string) bool { return sameWord(bare, word) })
	})
}

func itemWords(text string) []string {
	words := terms.Split(text)
	// Only a first word is taken for an article, so that "vitamin A" keeps its letter.
	if len(words) > 1 && isArticle(words[0]) {
		return words[1:]
	}
	return words
}

func titleWords(title string) []string {
	var words []string
	for _, word := range terms.Split(title) {
		if !isArticle(word) && !isTitleFiller(word) {
			// German joins its word for a list to the name, as in "Einkaufsliste".
			words = append(words, strings.TrimSuffix(word, "liste"))
		}
	}
	return words
}

func isArticle(word string) bool {
	switch word {
	case "the", "an", "some", "el", "la", "los", "las", "le", "les", "der", "die", "das", "os", "את":
		return true
	}
	return false
}

// isTitleFiller reports whether a word is "list", or one that joins that to a name.
func isTitleFiller(word string) bool {
	switch word {
	case "list", "lista", "liste", "список", "списка", "قايمة", "القايمة", "רשימה", "רשימת", "הרשימה",
		"our", "my", "of", "for", "de", "des", "da", "של", "שלנו":
		return true
	}
	return false
}

// sameWord doesn't go by the stems of a search, since those also join "ice" with "icing".
func sameWord(a, b string) bool {
	for _, bareA := range withoutArticle(a) {
		for _, bareB := range withoutArticle(b) {
			if bareA == bareB || isPluralOf(bareA, bareB) || isPluralOf(bareB, bareA) {
				return true
			}
		}
	}
	return false
}

// fewestStemLetters keeps a short word from matching another by chance, as "a" would match "as".
const fewestStemLetters = 2

// withoutArticle returns a word, and also the rest of it if it may begin with the Hebrew or Arabic "the".
func withoutArticle(word string) []string {
	for _, article := range []string{"ה", "ال"} {
		rest, found := strings.CutPrefix(word, article)
		if found && utf8.RuneCountInString(rest) >= fewestStemLetters {
			return []string{word, rest}
		}
	}
	return []string{word}
}

func isPluralOf(plural, singular string) bool {
	if utf8.RuneCountInString(singular) < fewestStemLetters {
		return false
	}
	return slices.ContainsFunc(regularPlurals(), func(e endings) bool {
		stem, found := strings.CutSuffix(singular, e.singular)
		return found && plural == stem+e.plural
	})
}

type endings struct{ singular, plural string }

// regularPlurals lacks the German "e" and "er", which would join "tap" with "tape" and "toast" with "toaster".
func regularPlurals() []endings {
	return []endings{
		{"", "s"}, {"", "es"}, {"y", "ies"}, {"f", "ves"}, {"fe", "ves"},
		{"z", "ces"}, {"ao", "oes"}, {"ao", "aes"}, {"m", "ns"}, {"l", "is"},
		{"u", "ux"}, {"al", "aux"}, {"e", "en"}, {"el", "eln"}, {"ei", "eier"},
		{"", "ы"}, {"", "и"}, {"а", "ы"}, {"а", "и"}, {"я", "и"}, {"о", "а"}, {"о", "и"},
		{"", "ימ"}, {"", "ות"}, {"ה", "ימ"}, {"ה", "ות"}, {"יה", "ות"}, {"ת", "ות"},
		{"", "ات"}, {"ة", "ات"},
	}
}
