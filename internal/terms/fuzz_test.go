package terms_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"beckon/internal/terms"
)

func FuzzATextIsFoundByItsOwnWords(f *testing.F) {
	f.Add("Dana's plumbers weren't CAFÉ-goers, 1,500 times")
	f.Add(`וכשבַּשבת צה"ל ג'ינס ב2023 הwifi`)
	f.Add(`東京タワー ΟΔΟΣ İ ﷺ 🍕 "a" OR b* NEAR(c) d:e & !f`)
	f.Add("¿Quién pagó? Straße kapıyı cœur ёлки ـــ وبالسيارة ् किताबें")
	f.Add("\xf7ѐ")
	f.Fuzz(func(t *testing.T, text string) {
		index := terms.Index(text)
		// Terms are joined by spaces and put into the database's query language.
		for _, term := range index {
			if term == "" || !utf8.ValidString(term) || strings.ContainsFunc(term, func(r rune) bool {
				return unicode.IsSpace(r) || r <= unicode.MaxASCII && !unicode.IsLower(r) && !unicode.IsDigit(r)
			}) {
				t.Errorf("the term %q", term)
			}
		}
		for _, word := range terms.Query(text) {
			if len(word.Forms) == 0 || word.Forms[0] != terms.Closest(word.Text) || !slices.Contains(index, word.Forms[0]) {
				t.Errorf("%+v is not in %q", word, index)
			}
		}
		around := terms.Index("before " + text + " after")
		for _, term := range terms.Strict(text) {
			if !slices.Contains(around, term) {
				t.Errorf("%q is lost among other words: %q", term, around)
			}
		}
		for _, word := range terms.Split(text) {
			if bare := terms.Bare(word); bare[0] != word || slices.Contains(bare, "") {
				t.Errorf("%q without particles is %q", word, bare)
			}
		}
	})
}
