package terms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	anyascii "github.com/anyascii/go"
)

// shortestSpelling is the fewest Latin letters by which names are compared. A shorter one is like too many words.
const shortestSpelling = 2

// Sound is how a word may be spoken. It is worked out once, since a word is compared with every member's name.
type Sound struct {
	script *unicode.RangeTable
	// spelling is the word's usual reading, as latinSpelling gives it.
	spelling string
	// letters are those of a word whose script omits vowels.
	letters []rune
}

// SoundOf takes a word from Split.
func SoundOf(word string) Sound {
	script := scriptOf(word)
	if !omitsVowels(script) {
		return Sound{script: script, spelling: latinSpelling(word)}
	}
	// Hebrew doubles these two letters to show that they are consonants.
	letters := []rune(strings.ReplaceAll(strings.ReplaceAll(word, "יי", "י"), "וו", "ו"))
	return Sound{script: script, spelling: usualReading(word), letters: letters}
}

// IsLike reports whether two words may be one name in two scripts, as דנה, Дана and Dana are. Words of the same
// script never are, since a writer who meant the name would have spelled it as it is.
func (s Sound) IsLike(other Sound) bool {
	if s.script == other.script {
		return false
	}
	if omitsVowels(s.script) || omitsVowels(other.script) {
		return s.canBeRead(other.spelling) || other.canBeRead(s.spelling)
	}
	spelling, otherSpelling := s.spelling, other.spelling
	if s.script == unicode.Devanagari || other.script == unicode.Devanagari {
		// Devanagari doesn't write a short "a".
		spelling, otherSpelling = strings.ReplaceAll(spelling, "a", ""), strings.ReplaceAll(otherSpelling, "a", "")
	}
	return len(spelling) >= shortestSpelling && spelling == otherSpelling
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

// canBeRead reports whether the word is Hebrew or Arabic, and may be read as a spelling from latinSpelling.
func (s Sound) canBeRead(spelling string) bool {
	const longestName = 12
	if len(s.letters) == 0 || len(s.letters) > longestName || len(spelling) < shortestSpelling {
		return false
	}
	// rests has what is left of the spelling in each way of reading the letters so far.
	rests := []string{spelling}
	for i, letter := range s.letters {
		if i > 0 {
			rests = append(rests, s.afterUnwrittenVowel(rests)...)
		}
		rests = afterLetter(rests, letter)
		if len(rests) == 0 {
			return false
		}
	}
	return slices.Contains(rests, "")
}

// afterUnwrittenVowel returns what is left of those spellings that start with a vowel which the script leaves out.
// Such a vowel stands between two letters and never at the end, which keeps דן and Dana apart.
func (s Sound) afterUnwrittenVowel(spellings []string) []string {
	// Hebrew writes most of its "i" and "u", and Arabic only the long ones.
	unwritten := "aeo"
	if s.script == unicode.Arabic {
		unwritten = "aeoiu"
	}
	var rests []string
	for _, spelling := range spellings {
		if spelling != "" && strings.Contains(unwritten, spelling[:1]) {
			rests = append(rests, spelling[1:])
		}
	}
	return rests
}

// afterLetter returns what is left of those spellings that start with a sound of a letter. It lists each rest once,
// or their number would multiply with each letter.
func afterLetter(spellings []string, letter rune) []string {
	var rests []string
	for sound := range strings.SplitSeq(soundsOf(letter), " ") {
		for _, spelling := range spellings {
			rest, fits := strings.CutPrefix(spelling, strings.TrimPrefix(sound, "-"))
			if fits && !slices.Contains(rests, rest) {
				rests = append(rests, rest)
			}
		}
	}
	return rests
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
