package terms_test

import (
	"slices"
	"strings"
	"testing"

	"beckon/internal/terms"
)

func finds(query, text string) bool {
	indexed := terms.Index(text)
	return slices.ContainsFunc(terms.Query(query), func(w terms.Word) bool {
		return slices.ContainsFunc(w.Forms, func(form string) bool { return slices.Contains(indexed, form) })
	})
}

func TestSpellingsThatFindEachOther(t *testing.T) {
	for _, pair := range []string{
		"plumbers|Plumber's", "painting|painted", "buy|bought", "child|children", "cafe|CAFÉ", "wifi|הwifi", "2023|ב-2023", "1500|1,500",
		"שרברב|וכשהשרברב", "הילדים|לילד", "מסיבה|במסיבות", "שלום|שָׁלוֹם", "עציץ|עציצים", "צהל|צה״ל", "ג'ינס|ג׳ינס", "ספר|בית־ספר",
		"Москва|МОСКВА", "οδός|ΟΔΟΣ", "كتب|كَتَبَ", "东京|我们去东京吧", "किताब|यह किताब है", "🍕|yum🍕🍕", "pizza|\u200fpiz\u00adza",
	} {
		if a, b, _ := strings.Cut(pair, "|"); !finds(a, b) || !finds(b, a) {
			t.Errorf("%q gives %q, and %q gives %q", a, terms.Index(a), b, terms.Index(b))
		}
	}
}

func TestSpellingsThatDoNot(t *testing.T) {
	for _, pair := range []string{"the|the", "מה|מה", "cat|category", "12|123", "שבת|שבוע", "דנה|דן", "काम|कम", "?!|?!"} {
		if a, b, _ := strings.Cut(pair, "|"); finds(a, b) {
			t.Errorf("%q finds %q", a, b)
		}
	}
}

func TestANameLosesWhatCouldNotMeanItsOwner(t *testing.T) {
	if got := terms.Name("Dana the K. 🌸 2"); !slices.Equal(got, []string{"dana"}) {
		t.Errorf("got %q", got)
	}
}
