package markup

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func checkRender(t *testing.T, options Options, cases map[string]string) {
	t.Helper()
	for markdown, want := range cases {
		if got := Render(markdown, options); got != want {
			t.Errorf("Render(%q, %+v)\n got %q\nwant %q", markdown, options, got, want)
		}
	}
}

func TestRenderFormats(t *testing.T) {
	checkRender(t, Options{}, map[string]string{
		"**bold** *it* ~~no~~ `a*b`":             "*bold* _it_ ~no~ `a*b`",
		"***both***":                             "_*both*_",
		"**a *b* c**":                            "*a _b_ c*",
		"**one\ntwo**":                           "*one*\n*two*",
		"# A **big** day\ntext":                  "*A big day*\ntext",
		"**שלום** 👋 ו**מודגש**":                  "*שלום* 👋 ומודגש",
		"[site](https://a.org/x_y_z)":            "site (https://a.org/x_y_z)",
		"[a.org](https://a.org/)":                "https://a.org/",
		"<https://a.org> ![](https://a.org/p)":   "https://a.org https://a.org/p",
		"[a@b.org](mailto:a@b.org)":              "a@b.org",
		"```go\n  x := *p\n\ny\n```":             "```\n  x := *p\n\ny\n```",
		"* a\n* b\n  * c\n\nend":                 "- a\n- b\n  - c\n\nend",
		"1. a\n1. b\n1. c":                       "1. a\n2. b\n3. c",
		"3. a\n2. b\n1. c":                       "3. a\n2. b\n1. c",
		"- [x] a\n- [ ] b":                       "- ☑ a\n- ☐ b",
		"> a\n> b\n\nc":                          "> a\n> b\n\nc",
		"a\n\n---\nb":                            "a\n\nb",
		`\# 1 &amp; 2`:                           "# 1 & 2",
		"a  \r\nb":                               "a\nb",
		"x\n\n|Day|At|\n|-|-|\n|Mon|**8**|\n\ny": "x\n\n*Day* · *At*\nMon · *8*\n\ny",
	})
}

func TestRenderLeavesPlainTextAlone(t *testing.T) {
	for _, text := range []string{
		"2 * 3 * 4", "2*3*4", "2**3 + 4**5", "5~10 or 20~30", "snake_case_name", "a <b>c</b>", "<div>\nx\n</div>", "one\ntwo\n\nthree",
		"[Dana]: yes", "42.", "https://a.org/_x_?a=1&copy=2", "ב-https://a.org/a_b_c", `C:\Users\dana`, "👨‍👩‍👧 שלום", "a — b",
	} {
		checkRender(t, Options{}, map[string]string{text: text})
	}
}

func TestRenderAddsThePrefixOnlyToVisibleText(t *testing.T) {
	checkRender(t, Options{Prefix: "🤖 "}, map[string]string{
		"hi": "🤖 hi", "- a\n- b": "🤖 \n- a\n- b", "": "", " \n\u200f": "", "---": "", "```\n```": "", "#": "", ">": "",
	})
}

func TestRenderMakesDashesPlain(t *testing.T) {
	checkRender(t, Options{PlainDashes: true}, map[string]string{
		"yes—really":                  "yes - really",
		"**yes** — really – so":       "*yes* - really - so",
		"9–5, Mon–Fri, 1990—1995, –3": "9-5, Mon-Fri, 1990-1995, -3",
		"wait—\n— Dana":               "wait -\n- Dana",
		"`a—b` https://a.org/1–2":     "`a—b` https://a.org/1–2",
		"```\na — b\n```":             "```\na — b\n```",
	})
}

func TestRenderCuts(t *testing.T) {
	checkRender(t, Options{Prefix: "> ", MaxChars: 22}, map[string]string{
		"exactly twenty chars":            "> exactly twenty chars",
		"one two three fourteen five":     "> one two three…",
		"**one two three four five**":     "> *one two three…*",
		"one two three four **five** six": "> one two three four…",
		"see https://a.org/a/long/path":   "> see…",
		"[see](https://a.org/long/path)":  "> see…",
		"https://a.org/x is the address":  "> https://a.org/x is…",
		"https://a.org/x unbreakable":     "> https://a.org/x …",
		"https://a.org/a/very/long/path":  "> https://a.org/a/ver…",
		"```\none two three four\n```":    "> ```\none two…\n```",
		strings.Repeat("👨‍👩‍👧", 5):        "> " + strings.Repeat("👨‍👩‍👧", 3) + "…",
	})
}

func TestRenderKeepsToTheLimitWithMarksClosed(t *testing.T) {
	pieces := []string{"word", "שָׁלוֹם", "**two words**", "***a b***", "~~x y~~", "`a b`", "🇮🇱", "—", "[a](https://a.org/b)", "\n", "\n- c", "\n# d"}
	rapid.Check(t, func(t *rapid.T) {
		markdown := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), " ")
		options := Options{"🤖 ", rapid.IntRange(1, 60).Draw(t, "limit"), rapid.Bool().Draw(t, "dashes")}
		got := Render(markdown, options)
		if utf8.RuneCountInString(got) > options.MaxChars || strings.Count(got, "🇮") != strings.Count(got, "🇱") {
			t.Fatalf("too long or cut in a character: %q", got)
		}
		for line := range strings.Lines(got) {
			for _, mark := range []style{bold, italic, struck, code} {
				if strings.Count(line, string(mark))%2 != 0 {
					t.Fatalf("%s is left open in %q", mark, got)
				}
			}
		}
	})
}

func TestRenderTakesAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		markdown := rapid.StringOf(rapid.RuneFrom([]rune("*_~`[]()<>|-#\\&1. \t\n\r—aש\u0301\x00"))).Draw(t, "markdown")
		limit := rapid.IntRange(1, 30).Draw(t, "limit")
		if got := Render(markdown, Options{MaxChars: limit, PlainDashes: true}); !utf8.ValidString(got) || utf8.RuneCountInString(got) > limit {
			t.Fatalf("got %q", got)
		}
	})
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"abc", 3, "abc"}, {"abc", 0, "abc"}, {"abcd", 3, "ab…"}, {"a bcd", 3, "a…"}, {"abc", 1, "…"}, {"🇮🇱🇮🇱🇮🇱", 4, "🇮🇱…"},
	} {
		if got := Cut(c.text, c.limit); got != c.want {
			t.Errorf("Cut(%q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func TestStripThinking(t *testing.T) {
	for want, texts := range map[string][]string{
		"Yes.": {
			"Yes.", "<think>hm</think>\nYes.", "<THINKING>\nhm\n</Thinking>Yes.", "hm</think>Yes.", "Yes.<thought>hm",
			"<reasoning effort=\"1\">a</reasoning>Ye<think>b</think>s.", "<think>a<think>b</think>c</think>Yes.",
			"[THINK]hm[/THINK]Yes.", "◁think▷hm◁/think▷Yes.", "<seed:think>hm</seed:think>Yes.", "<|channel>thought\nhm<channel|>Yes.",
			"<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>",
			"<|channel|>analysis<|message|>hm<|end|>Yes.", "analysisWe must answer.assistantfinalYes.",
		},
		"":                      {"<think>hm", "<think>hm</think>", "hm</think>", "<|start|>assistant<|channel|>analysis<|message|>hm", "analysisWe must"},
		"Use `<think>` tags.":   {"Use `<think>` tags."},
		"analysis, I <thinker>": {"analysis, I <thinker>"},
	} {
		for _, text := range texts {
			if got := StripThinking(text); got != want {
				t.Errorf("StripThinking(%q) = %q, want %q", text, got, want)
			}
		}
	}
}
