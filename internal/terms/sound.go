package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	anyascii "github.com/anyascii/go"
)

// shortestSpelling is the fewest Latin letters by which names are compared. A shorter one is like too many words.
const shortestSpelling = 2

// SoundsAlike reports whether two words from Split may be one name in two scripts, as דנה, Дана and Dana are.
// Words of the same script never do, since a writer who meant the name would have spelled it as it is.
func SoundsAlike(a, b string) bool {
	scriptA, scriptB := scriptOf(a), scriptOf(b)
	switch {
	case scriptA == scriptB:
		return false
	case omitsVowels(scriptA) && omitsVowels(scriptB):
		return canBeRead(a, usualReading(b)) || canBeRead(b, usualReading(a))
	case omitsVowels(scriptA):
		return canBeRead(a, latinSpelling(b))
	case omitsVowels(scriptB):
		return canBeRead(b, latinSpelling(a))
	}
	spellingA, spellingB := latinSpelling(a), latinSpelling(b)
	if scriptA == unicode.Devanagari || scriptB == unicode.Devanagari {
		// Devanagari doesn't write a short "a".
		spellingA, spellingB = strings.ReplaceAll(spellingA, "a", ""), strings.ReplaceAll(spellingB, "a", "")
	}
	return len(spellingA) >= shortestSpelling && spellingA == spellingB
}

// scriptOf returns the script of a word's first letter, or nil if names in that script aren't compared by sound.
func scriptOf(word string) *unicode.RangeTable {
	first, _ := utf8.DecodeRuneInString(word)
	scripts := [...]*unicode.RangeTable{
		unicode.Latin, unicode.Hebrew, unicode.Cyrillic, unicode.Arabic, unicode.Devanagari, unicode.Greek,
	}
	for _, script := range scripts {
		if unicode.Is(script, first) {
			return script
		}
	}
	return nil
}

func omitsVowels(script *unicode.RangeTable) bool {
	return script == unicode.Hebrew || script == unicode.Arabic
}

// latinSpelling writes a word in Latin letters, with one spelling for each sound that names have several for.
func latinSpelling(word string) string {
	spelling := strings.ToLower(anyascii.Transliterate(word))
	replacements := [...][2]string{
		{"'", ""}, {"ph", "f"}, {"th", "t"}, {"kh", "h"}, {"ch", "h"}, {"tz", "ts"}, {"ee", "i"}, {"oo", "u"},
		{"ou", "u"}, {"x", "ks"}, {"ce", "se"}, {"ci", "si"}, {"c", "k"}, {"q", "k"}, {"w", "v"}, {"y", "i"},
		{"j", "i"},
	}
	for _, pair := range replacements {
		spelling = strings.ReplaceAll(spelling, pair[0], pair[1])
	}
	var single []byte
	for _, letter := range []byte(spelling) {
		if len(single) == 0 || single[len(single)-1] != letter {
			single = append(single, letter)
		}
	}
	if withoutSilentH, isCut := strings.CutSuffix(string(single), "ah"); isCut {
		return withoutSilentH + "a"
	}
	return string(single)
}

// canBeRead reports whether a Hebrew or Arabic word may be read as a spelling from latinSpelling.
func canBeRead(word, spelling string) bool {
	// Hebrew doubles these two letters to show that they are consonants.
	letters := []rune(strings.ReplaceAll(strings.ReplaceAll(word, "יי", "י"), "וו", "ו"))
	// The check of every reading grows quickly with the length, and no name is longer.
	const longestName = 12
	if len(letters) > longestName || len(spelling) < shortestSpelling {
		return false
	}
	return readsAs(letters, spelling, scriptOf(word) == unicode.Arabic)
}

// readsAs tries each sound of the first letter. A vowel that isn't written may stand between two letters, but not at
// the end, which keeps דן and Dana apart. Hebrew writes most of its "i" and "u", and Arabic only the long ones.
func readsAs(letters []rune, spelling string, isArabic bool) bool {
	if len(letters) == 0 {
		return spelling == ""
	}
	unwritten := "aeo"
	if isArabic {
		unwritten = "aeoiu"
	}
	for sound := range strings.SplitSeq(soundsOf(letters[0]), " ") {
		rest, fits := strings.CutPrefix(spelling, strings.TrimPrefix(sound, "-"))
		if !fits {
			continue
		}
		if readsAs(letters[1:], rest, isArabic) {
			return true
		}
		mayHaveVowel := len(letters) > 1 && rest != "" && strings.Contains(unwritten, rest[:1])
		if mayHaveVowel && readsAs(letters[1:], rest[1:], isArabic) {
			return true
		}
	}
	return false
}

// usualReading spells a Hebrew or Arabic word with the first sound of each letter.
func usualReading(word string) string {
	var reading strings.Builder
	for _, letter := range word {
		first, _, _ := strings.Cut(soundsOf(letter), " ")
		reading.WriteString(first)
	}
	return latinSpelling(reading.String())
}

// soundsOf lists how a Hebrew or Arabic letter is written in a spelling from latinSpelling. "-" is for a silent one.
func soundsOf(letter rune) string {
	switch letter {
	case 'א', 'ע', 'ا', 'ع', 'ء':
		return "a e i o -"
	case 'ה', 'ه', 'ة':
		return "h a e o"
	case 'ו', 'و':
		return "u o v vi -"
	case 'ى':
		return "a i"
	case 'י', 'ي', 'ی':
		return "i e ei ie ai"
	case 'ב', 'ب':
		return "b v"
	case 'ג', 'ج', 'غ':
		return "g i gh di"
	case 'ד', 'د', 'ض':
		return "d"
	case 'ז', 'ز', 'ذ', 'ظ':
		return "z s"
	case 'ח', 'ح', 'خ':
		return "h"
	case 'ט', 'ת', 'ت', 'ط', 'ث':
		return "t"
	case 'כ':
		return "k h"
	case 'ק', 'ق', 'ك', 'ک':
		return "k"
	case 'ל', 'ل':
		return "l"
	case 'מ', 'م':
		return "m"
	case 'נ', 'ن':
		return "n"
	case 'ס', 'س', 'ص':
		return "s"
	case 'פ', 'ف', 'پ':
		return "f p v"
	case 'צ':
		return "ts z h"
	case 'ר', 'ر':
		return "r"
	case 'ש', 'ش':
		return "sh s"
	}
	// No spelling has this, so a word with another letter matches no name.
	return "?"
}
