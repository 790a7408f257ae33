package answer

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"beckon/internal/config"
)

func TestOnlyTheSourcesThatTheTextLacksAreAdded(t *testing.T) {
	const text = "Herons wade, says https://example.org/herons."
	sources := []string{"https://example.org/herons", "https://example.org/her", "https://example.org/a_b*c*"}
	got := renderWithLinks(config.Bot{MaxReplyChars: 1500}, text, sources)
	if want := text + "\n\nhttps://example.org/her\nhttps://example.org/a_b*c*"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestACutReplyKeepsItsSources(t *testing.T) {
	// The first link fits until room is made for the second.
	text := strings.Repeat("Herons wade. ", 12) + "https://example.org/a " + strings.Repeat("They fish. ", 50)
	sources := []string{"https://example.org/a", "https://example.org/b"}
	got := renderWithLinks(config.Bot{Prefix: "🤖 ", MaxReplyChars: 200}, text, sources)
	if utf8.RuneCountInString(got) > 200 || !strings.HasPrefix(got, "🤖 Herons") || !strings.Contains(got, "…\n\n") {
		t.Errorf("got %q", got)
	}
	for _, source := range sources {
		if strings.Count(got, source) != 1 {
			t.Errorf("%q should have %s once", got, source)
		}
	}
}

func TestSourcesNeverCrowdOutTheAnswer(t *testing.T) {
	sources := []string{"https://example.org/" + strings.Repeat("x", 300)}
	for i := range 20 {
		sources = append(sources, fmt.Sprint("https://example.org/", i))
	}
	got := renderWithLinks(config.Bot{MaxReplyChars: 300}, strings.Repeat("Herons wade. ", 100), sources)
	answer, listed, _ := strings.Cut(got, "\n\n")
	if utf8.RuneCountInString(got) > 300 || len(answer) < 80 || !strings.HasPrefix(listed, "https://example.org/0\n") {
		t.Errorf("got %q", got)
	}
}
