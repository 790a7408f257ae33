package document

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzSplitKeepsEveryWordWithinTheLimits(f *testing.F) {
	f.Add("#Fees|Thirty a month. Pay by the first!\nThanks|דמי חבר", uint8(40))
	f.Add("没有空格的句子。", uint8(200))
	f.Fuzz(func(t *testing.T, outline string, repeats uint8) {
		const maxOutlineBytes = 1000
		if !utf8.ValidString(outline) || len(outline) > maxOutlineBytes {
			t.Skip()
		}
		// Repeating a short input makes the long paragraphs that must be cut.
		var paragraphs []Paragraph
		written := map[int]string{}
		for i, text := range strings.Split(outline, "|") {
			p := Paragraph{Text: text, Page: i / 3, IsHeading: strings.HasPrefix(text, "#")}
			if !p.IsHeading {
				p.Text = strings.Repeat(text, 1+int(repeats))
			}
			paragraphs = append(paragraphs, p)
			written[p.Page] += withoutSpaces(p.Text)
		}
		kept := map[int]string{}
		for _, passage := range Split(paragraphs) {
			words, chars := len(strings.Fields(passage.Text)), utf8.RuneCountInString(passage.Text)
			if words == 0 || words > passageWords || chars > passageChars || !utf8.ValidString(passage.Text) {
				t.Errorf("a passage has %d words and %d characters: %q", words, chars, passage.Text)
			}
			kept[passage.Page] += withoutSpaces(passage.Text)
		}
		for page, text := range written {
			if kept[page] != text {
				t.Errorf("page %d had %q, and its passages have %q", page, text, kept[page])
			}
		}
	})
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func FuzzANameIsOneShortVisibleLine(f *testing.F) {
	f.Add("Hand\nbook\u202e v2 (1).pdf")
	f.Add(strings.Repeat("שם ארוך ", 20))
	f.Fuzz(func(t *testing.T, fileName string) {
		name := Name(fileName)
		isHidden := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) }
		if utf8.RuneCountInString(name) > maxNameChars || !utf8.ValidString(name) || strings.ContainsFunc(name, isHidden) {
			t.Errorf("%q is not fit to show", name)
		}
		if !AreVersions(name+".pdf", name+" (1).docx") {
			t.Errorf("a second download of %q is not a version of it", name)
		}
	})
}
