package document

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPassagesFollowPagesAndHeadings(t *testing.T) {
	long := strings.TrimSpace(strings.Repeat("word ", 100))
	got := Split([]Paragraph{
		{Text: "Handbook", Page: 1, IsHeading: true},
		{Text: "Fees", Page: 1, IsHeading: true},
		{Text: long, Page: 1},
		{Text: long, Page: 1},
		{Text: "Kit", Page: 1, IsHeading: true},
		{Text: "Shoes.", Page: 1},
		{Text: "Socks.", Page: 2},
	})
	want := []Passage{
		{1, "Handbook", "Handbook\nFees\n" + long}, {1, "Fees", long}, {1, "Kit", "Kit\nShoes."}, {2, "Kit", "Socks."},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestALongParagraphIsCutWithNothingLost(t *testing.T) {
	cases := []struct{ text, ending string }{
		{strings.Repeat("The gate is locked at ten each night. ", 100), "night."},
		{strings.Repeat("שער ", 1000), "שער"},
		{strings.Repeat("門", 5000), "門"},
	}
	for _, c := range cases {
		var joined string
		for _, passage := range Split([]Paragraph{{Text: c.text}}) {
			isTooLong := len(strings.Fields(passage.Text)) > passageWords || utf8.RuneCountInString(passage.Text) > passageChars
			if isTooLong || !strings.HasSuffix(passage.Text, c.ending) {
				t.Errorf("badly cut: %q", passage.Text)
			}
			joined += passage.Text
		}
		if strings.Join(strings.Fields(joined), "") != strings.Join(strings.Fields(c.text), "") {
			t.Errorf("text is lost from the one that ends in %q", c.ending)
		}
	}
}

func TestVersionsAreToldFromOtherDocuments(t *testing.T) {
	for _, name := range []string{"club handbook.PDF", "Club_Handbook (1).pdf", "Club-Handbook-v2.1.docx", "Club Handbook version 3 final (2).md", "Club Handbook - Copy.txt"} {
		if !AreVersions("Club Handbook.pdf", name) {
			t.Errorf("%q is not taken for a version", name)
		}
	}
	for _, pair := range [][2]string{{"Minutes 1.pdf", "Minutes 2.pdf"}, {"Fees (2026).pdf", "Fees (2027).pdf"}, {"Cup.pdf", "Cup semifinal.pdf"}, {"v1.pdf", "v2.pdf"}, {"תקנון.pdf", "מחירון.pdf"}} {
		if AreVersions(pair[0], pair[1]) {
			t.Errorf("%q are taken for versions", pair)
		}
	}
}

func TestANameIsOneShortLine(t *testing.T) {
	if got := Name("\u200f rules\n\x1b\u202efdp.txt"); got != "rules fdp.txt" {
		t.Errorf("got %q", got)
	}
	if got := Name(strings.Repeat("א", 500) + " 2.pdf"); utf8.RuneCountInString(got) != maxNameChars || !strings.HasSuffix(got, " 2.pdf") {
		t.Errorf("got %q", got)
	}
}
