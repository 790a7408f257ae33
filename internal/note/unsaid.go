package note

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
	"beckon/internal/terms"
)

// maxOwnTitleWords is how many words of a title a model may choose freely, as "fees" for "membership costs 50".
const maxOwnTitleWords = 2

var (
	// figure is a whole number, time, date or price, so that its parts can't be put in another order.
	figure = lazyregexp.New(`\p{Nd}+(?:[.,:/-]\p{Nd}+)*`)
	// address finds a link or an email address in a field.
	address = lazyregexp.New(`[\pL\pN]\.\pL{2}|://|\S@\S`)
)

// Unsaid returns the numbers, links and main words of a note that a text lacks.
func Unsaid(title, text, said string) []string {
	whole := title + "\n" + text
	unsaid := slices.Concat(
		missing(figure.FindAllString(whole, -1), figure.FindAllString(said, -1)),
		missing(addressesIn(whole), addressesIn(said)),
		missing(turningWordsIn(whole), turningWordsIn(said)),
		unsaidWords(text, said))
	if inTitle := unsaidWords(title, said); len(inTitle) > maxOwnTitleWords {
		unsaid = append(unsaid, inTitle...)
	}
	slices.Sort(unsaid)
	return slices.Compact(unsaid)
}

// Adds reports whether a text has a number, a link or a main word that another lacks.
func Adds(text, other string) bool { return len(Unsaid("", text, other)) > 0 }

func unsaidWords(text, said string) []string {
	saidTerms := terms.Strict(said)
	isSaid := func(term string) bool { return slices.Contains(saidTerms, term) }
	var unsaid []string
	for _, word := range subjectWordsOf(text) {
		if !slices.ContainsFunc(terms.Strict(word.Text), isSaid) {
			unsaid = append(unsaid, word.Text)
		}
	}
	return unsaid
}

func addressesIn(text string) []string {
	var addresses []string
	for _, field := range fieldsOf(text) {
		if address.MatchString(field) {
			addresses = append(addresses, strings.TrimFunc(field, isNoLetterOrDigit))
		}
	}
	return addresses
}

func turningWordsIn(text string) []string {
	turning := terms.Split(turningWords)
	return slices.DeleteFunc(terms.Split(text), func(word string) bool { return !slices.Contains(turning, word) })
}

func missing(wanted, present []string) []string {
	return slices.DeleteFunc(wanted, func(item string) bool { return slices.Contains(present, item) })
}
