package terms_test

import (
	"strings"
	"testing"

	"beckon/internal/terms"
)

func marked(text, query string) string {
	var wanted []string
	for _, word := range terms.Query(query) {
		wanted = append(wanted, word.Forms...)
	}
	var written strings.Builder
	for _, segment := range terms.Mark(text, wanted) {
		if segment.IsMatch {
			written.WriteString("[" + segment.Text + "]")
		} else {
			written.WriteString(segment.Text)
		}
	}
	return written.String()
}

func TestMarkFindsWordsAsTheyWereWritten(t *testing.T) {
	for _, c := range []struct{ query, want string }{
		{"the plumber", "The [Plumbers]' van, the [plumber]"},
		{"cafe", "at the [Café] or the [cafe\u0301]!"},
		{"1500", "it costs $[1,500], not 1, 500"},
		{"צהל", `גויס [לצה"ל] אתמול`},
		{"שלום", "[שָׁלוֹם] לכולם"},
		{"wifi", "ה[wifi] נפל"},
		{"книга", "нет [книги] дома"},
		{"東京", "明日[東京]へ行く"},
		{"🎂", "🎉[🎂]🎉"},
		{"cake", "broken \xff bytes, [cake]"},
		{"cake", ""},
	} {
		text := strings.NewReplacer("[", "", "]", "").Replace(c.want)
		if got := marked(text, c.query); got != c.want {
			t.Errorf("marking %q: got %q, want %q", c.query, got, c.want)
		}
	}
}
