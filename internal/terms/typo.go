package terms

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// A word that is shorter than shortestTypo has too many neighbours to tell which was meant.
	shortestTypo = 4
	longestTypo  = 20
	// In a word that is shorter than longWord, another first letter usually makes another word: cake, make, lake.
	longWord = 6
)

// Respellings returns the words that a word from Split may be a slip for: those with one letter more, one fewer or
// one other, or with two neighbours swapped. A number, a short word and a word in an unspaced script have none.
func Respellings(word string) []string {
	letters := []rune(word)
	if len(letters) < shortestTypo || len(letters) > longestTypo {
		return nil
	}
	alphabet := alphabetOf(word)
	if alphabet == "" {
		return nil
	}
	var respellings []string
	for at := range len(letters) + 1 {
		before, after := string(letters[:at]), letters[at:]
		for _, letter := range alphabet {
			respellings = append(respellings, before+string(letter)+string(after))
		}
		if len(after) > 1 {
			respellings = append(respellings, before+string(after[1])+string(after[0])+string(after[2:]))
		}
		mayChange := len(after) > 0 && (at > 0 || len(letters) >= longWord)
		if !mayChange {
			continue
		}
		respellings = append(respellings, before+string(after[1:]))
		for _, letter := range alphabet {
			respellings = append(respellings, before+string(letter)+string(after[1:]))
		}
	}
	slices.Sort(respellings)
	return slices.DeleteFunc(slices.Compact(respellings), func(other string) bool { return other == word })
}

// alphabetOf returns the letters of a word's script as Split gives them, or nothing for any other word.
func alphabetOf(word string) string {
	switch scriptOf(word) {
	case unicode.Latin:
		return "abcdefghijklmnopqrstuvwxyz"
	case unicode.Hebrew:
		return "אבגדהוזחטיכלמנסעפצקרשת"
	case unicode.Cyrillic:
		return "абвгдежзиклмнопрстуфхцчшщъыьэюяі"
	case unicode.Greek:
		return "αβγδεζηθικλμνξοπρστυφχψω"
	case unicode.Arabic:
		return lettersBetween('ا', 'غ') + lettersBetween('ف', 'ي')
	case unicode.Devanagari:
		return lettersBetween('क', 'ह') + lettersBetween('ा', '्') + "ं"
	}
	return ""
}

func lettersBetween(first, last rune) string {
	var letters strings.Builder
	for letter := first; letter <= last; letter++ {
		letters.WriteRune(letter)
	}
	return letters.String()
}
