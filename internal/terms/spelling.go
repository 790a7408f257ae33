package terms

import (
	"cmp"
	"strings"
)

// plainSpelling replaces the letters that writers swap for others, and that Split keeps since they have no accent to
// drop: German "ß", Turkish "ı", French "œ", and the variants of Arabic letters.
func plainSpelling(word string) string {
	if isAllASCIILetters(word) {
		return word
	}
	plain := strings.ReplaceAll(word, "ß", "ss")
	plain = strings.ReplaceAll(plain, "œ", "oe")
	// A word that is only a drawn-out line would be left empty.
	return cmp.Or(strings.Map(plainLetter, plain), word)
}

// plainLetter returns -1 for a letter that is dropped.
func plainLetter(letter rune) rune {
	const tatweel = 'ـ' // It only draws an Arabic word out.
	switch letter {
	case 'ı':
		return 'i'
	case 'ٱ':
		return 'ا'
	case 'ة':
		return 'ه'
	case 'ى', 'ی':
		return 'ي'
	case 'ک':
		return 'ك'
	case tatweel:
		return -1
	}
	return letter
}
