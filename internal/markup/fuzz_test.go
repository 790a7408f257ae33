package markup

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzRender(f *testing.F) {
	f.Add("## Plan\n***Soup*** — [recipe](https://example.org/a_b) 2 * 3", uint8(10))
	f.Add("| a | ב |\n|---|---|\n| `x` | ~~y~~ |\n\n> 1. q\n>    - r\n\n```go\nx\n```", uint8(0))
	f.Add("👨‍👩‍👧 **שָׁלוֹם** <b>&amp;&#0;</b> ![i](u) www.example.org/path", uint8(3))
	f.Add(`$\frac{a^2}{\sqrt[3]{b}}$ C:\a\_b *1*2# x<br>y **https://a.org/*b**`, uint8(20))
	f.Fuzz(func(t *testing.T, markdown string, room uint8) {
		options := Options{Prefix: "🤖 ", PlainDashes: room%2 == 0}
		whole := Render(markdown, options)
		options.MaxChars = 5 + int(room)
		cut := Render(markdown, options)
		switch {
		case !utf8.ValidString(whole) || !utf8.ValidString(cut):
			t.Errorf("%q or %q is not UTF-8", whole, cut)
		case utf8.RuneCountInString(cut) > options.MaxChars:
			t.Errorf("%q is longer than %d", cut, options.MaxChars)
		case utf8.RuneCountInString(whole) <= options.MaxChars && cut != whole:
			t.Errorf("%q fits, but became %q", whole, cut)
		case cut != whole && !strings.Contains(cut, ellipsis):
			t.Errorf("%q doesn't show that it was cut", cut)
		// On the owner's own number, the prefix is how the bot knows its own voice.
		case whole != "" && (!strings.HasPrefix(cut, "🤖") || !hasVisible(strings.TrimPrefix(cut, "🤖"))):
			t.Errorf("%q lacks the prefix or anything after it", cut)
		}
	})
}

func FuzzStripControlTokens(f *testing.F) {
	f.Add("<|im_start|>assistant\nYes `<s>`<tool_call>{}</tool_call>[TOOL_CALLS]f[ARGS]{}<｜end▁of▁sentence｜>")
	f.Fuzz(func(t *testing.T, text string) {
		got := StripControlTokens(text)
		if len(got) > len(text) || utf8.ValidString(text) && !utf8.ValidString(got) {
			t.Errorf("got %q", got)
		}
	})
}

func FuzzCut(f *testing.F) {
	f.Add("a 👨‍👩‍👧 שָׁלוֹם 🇮🇱", uint8(5))
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		cut := Cut(text, int(limit))
		if limit == 0 || utf8.RuneCountInString(text) <= int(limit) {
			if cut != text {
				t.Errorf("it fits, but became %q", cut)
			}
			return
		}
		kept, marked := strings.CutSuffix(cut, ellipsis)
		if !marked || !strings.HasPrefix(text, kept) || utf8.RuneCountInString(cut) > int(limit) || utf8.ValidString(text) && !utf8.ValidString(cut) {
			t.Errorf("got %q", cut)
		}
	})
}

func FuzzStripThinking(f *testing.F) {
	f.Add("so ", " then", "the answer")
	f.Add("<think>", "[think] `x`", "◁/think▷")
	f.Add("", "", "<|channel|>final<|message|>yes<|end|>")
	f.Fuzz(func(t *testing.T, before, after, answer string) {
		const secret = "zqx"
		thought := before + secret + after
		// A thought that closes itself, or changes channel, has said what follows aloud.
		if strings.Contains(answer, secret) || thinkingTag.MatchString(thought) || strings.Contains(thought, "<|channel|>") {
			return
		}
		for _, text := range []string{"<think> " + thought, "<think> " + thought + " </think> " + answer, thought + " </think> " + answer} {
			if said := StripThinking(text); strings.Contains(said, secret) {
				t.Errorf("%q became %q", text, said)
			}
		}
	})
}

func FuzzHoldsToolUse(f *testing.F) {
	f.Add("Let me look.", `{"name": "look_up", "arguments": {}}`)
	f.Add("[TOOL_CALLS]", "look_up(q=1) <|channel|>commentary to=functions.x")
	f.Fuzz(func(t *testing.T, before, after string) {
		tools := []string{"look_up"}
		reply := before + "\n" + after
		hasNoMarkup := !strings.ContainsAny(reply, "<[◁`")
		if HoldsToolUse(reply, tools) && hasNoMarkup && !strings.Contains(reply, "look_up") {
			t.Error("a text with no tool's name and no control token is taken for a use")
		}
		const shortReply = 10000
		withUse := before + "\n" + `{"name": "look_up", "arguments": {}}` + "\n" + after
		if hasNoMarkup && len(withUse) < shortReply && !HoldsToolUse(withUse, tools) {
			t.Error("a use on a line of its own is missed")
		}
	})
}
