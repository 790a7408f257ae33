package terms

import (
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/ar"
	"github.com/blevesearch/bleve/v2/analysis/lang/hi"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/turkish"
)

// The libraries' stemmers expect a word with its accents, but Split drops those, as many writers do. So the functions
// in this file put back the accents that a stemmer needs, and take off what it leaves behind for lack of the others.

// fewestStemLetters keeps a stem from being so short that unrelated words share it.
const fewestStemLetters = 3

func runSnowball(stemmer func(*snowballstem.Env) bool, word string) string {
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return env.Current()
}

func runBleve(filter analysis.TokenFilter, word string) string {
	return string(filter.Filter(analysis.TokenStream{{Term: []byte(word)}})[0].Term)
}

// respelling is an ending as Split gives it, and as a stemmer must get it.
type respelling struct{ from, to string }

// respellEnding applies the first respelling that fits a word.
func respellEnding(word string, respellings []respelling) string {
	for _, r := range respellings {
		if start, found := strings.CutSuffix(word, r.from); found {
			return start + r.to
		}
	}
	return word
}

// romanceStem also takes off the vowels that are left of an ending such as "ió" or "ée" without its accent.
func romanceStem(stemmer func(*snowballstem.Env) bool, word string) string {
	stem := string(fold(runSnowball(stemmer, word)))
	for len(stem) > fewestStemLetters && strings.ContainsAny(stem[len(stem)-1:], "aeio") {
		stem = stem[:len(stem)-1]
	}
	return stem
}

// spanishStem also joins the singulars and plurals that Snowball keeps apart, as those of "mujer" and "luz".
func spanishStem(word string) string {
	return romanceStem(spanish.Stem, respellEnding(word, []respelling{
		{"acion", "ación"}, {"ucion", "ución"}, {"abamos", "ábamos"}, {"ian", "ían"},
		{"res", "r"}, {"des", "d"}, {"z", "ces"},
	}))
}

// portugueseStem also makes singular the plurals that Snowball keeps apart from it, such as "limões" and "viagens".
func portugueseStem(word string) string {
	return romanceStem(portuguese.Stem, respellEnding(word, []respelling{
		{"acao", "ação"}, {"acoes", "ação"}, {"oes", "ao"}, {"aes", "ao"}, {"ais", "al"}, {"ns", "m"},
		{"eis", "el"}, {"res", "r"}, {"avamos", "ávamos"}, {"guei", "gar"}, {"quei", "car"},
	}))
}

// frenchStem also takes off the "ons" of "nous payons", which Snowball leaves. So it must take off "on" as well, or
// "maisons" would part from "maison".
func frenchStem(word string) string {
	// The first three are left to Snowball, which knows them.
	stem := romanceStem(french.Stem, respellEnding(word, []respelling{
		{"ions", "ions"}, {"ion", "ion"}, {"erons", "erons"}, {"ons", "ez"}, {"on", "ez"}, {"erent", "èrent"},
	}))
	return respellEnding(stem, []respelling{{"y", "i"}})
}

// italianStem also takes off the "h" that keeps a consonant hard, as in "paghiamo" from "pagare".
func italianStem(word string) string {
	// Snowball would take a plural such as "chiavi" for a verb.
	word = respellEnding(word, []respelling{{"avi", "ave"}})
	return respellEnding(romanceStem(italian.Stem, word), []respelling{{"ch", "c"}, {"gh", "g"}})
}

// germanStem also takes off the "t" and "ge" of "kaufte" and "gekauft", which Snowball leaves.
func germanStem(word string) string {
	// An umlaut may be typed as its vowel and an "e".
	for _, vowel := range []string{"a", "o", "u"} {
		word = strings.ReplaceAll(word, vowel+"e", vowel)
	}
	stem := runSnowball(german.Stem, respellEnding(word, []respelling{{"eln", "el"}, {"arn", "ar"}}))
	withoutT, hasT := strings.CutSuffix(stem, "t")
	if !hasT || len(withoutT) <= fewestStemLetters {
		return stem
	}
	if root := strings.TrimPrefix(withoutT, "ge"); len(root) >= fewestStemLetters {
		return root
	}
	return withoutT
}

// turkishStem returns at most five letters, since Snowball knows only some of the endings that a word may pile up.
func turkishStem(word string) string {
	const mostLetters = 5
	// Snowball takes off an ending only if its vowels agree with those before it, which can't be told without the
	// accents. They always agree if all are made front vowels.
	fronted := strings.Map(frontVowel, word)
	// Snowball is made for nouns, and leaves a verb's tense.
	for _, tense := range []string{"iyir", "ecek", "eceg", "mek", "mis"} {
		if at := strings.Index(fronted, tense); at >= fewestStemLetters {
			fronted = fronted[:at]
		}
	}
	fronted = respellEnding(fronted, []respelling{{"esi", "e"}, {"isi", "i"}})
	length := min(utf8.RuneCountInString(runSnowball(turkish.Stem, fronted)), len(word), mostLetters)
	// A last vowel may be the stem's or an ending's, so it is dropped from both.
	stem := strings.TrimRight(word[:length], "aeiou")
	// A few common stems are only a vowel and a consonant, such as "ev".
	isVowelAndConsonant := len(stem) == 2 && strings.ContainsAny(stem[:1], "aeiou")
	if len(stem) < fewestStemLetters && !isVowelAndConsonant {
		stem = word[:min(len(word), fewestStemLetters)]
	}
	// A last consonant is softened before an ending, as in "kitabı" from "kitap".
	return respellEnding(stem, []respelling{{"b", "p"}, {"d", "t"}, {"g", "k"}})
}

func frontVowel(letter rune) rune {
	switch letter {
	case 'a':
		return 'e'
	case 'o', 'u':
		return 'i'
	}
	return letter
}

func russianStem(word string) string {
	return string(fold(runSnowball(russian.Stem, respellEnding(word, []respelling{
		{"аи", "ай"}, {"еи", "ей"}, {"ии", "ий"}, {"ои", "ой"}, {"уи", "уй"}, {"ыи", "ый"}, {"аите", "айте"},
	}))))
}

func hindiStem(word string) string {
	return runBleve(hi.NewHindiStemmerFilter(), runBleve(hi.NewHindiNormalizeFilter(), word))
}

// arabicStems returns a word's stem, and the stem that it has if its first letter is a particle such as "with" or
// "for". Only a dictionary could tell which is meant.
func arabicStems(word string) []string {
	stems := []string{arabicStem(word)}
	for _, particle := range []string{"وب", "ول", "ب", "ل", "ف", "ك"} {
		rest, found := strings.CutPrefix(word, particle)
		if found && utf8.RuneCountInString(rest) >= fewestStemLetters {
			stems = append(stems, arabicStem(rest))
		}
	}
	return stems
}

// arabicStem also takes off the endings of possession and person that bleve leaves, as in "سيارتنا".
func arabicStem(word string) string {
	stem := runBleve(ar.NewArabicStemmerFilter(), word)
	for _, ending := range []string{"هم", "كم", "نا", "وا", "ك", "ات", "ت", "ا"} {
		shorter := strings.TrimSuffix(stem, ending)
		if utf8.RuneCountInString(shorter) >= fewestStemLetters {
			stem = shorter
		}
	}
	return stem
}
