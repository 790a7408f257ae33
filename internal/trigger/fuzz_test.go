package trigger

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// within reports whether a text can be had from another by leaving characters out, white space aside.
func within(part, whole string) bool {
	for _, r := range strings.Join(strings.Fields(part), "") {
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}

func FuzzFind(f *testing.F) {
	f.Add("well, *@CLAUDE*, what now?", "@claude")
	f.Add("\u200fול@קְלוֹד\u200e: מה?", "@קלוד")
	f.Add("a@claude.ai https://x.org/@claude claude's", "claude")
	f.Add("İ ẞ ﬁ 🤖 hey  bot", "hey bot")
	f.Add(",\u0346", ",")
	f.Fuzz(func(t *testing.T, text, trigger string) {
		rest, found := Find(text, []string{trigger})
		if !utf8.ValidString(text) || !utf8.ValidString(trigger) {
			return
		}
		if !utf8.ValidString(rest) || !within(rest, text) || found && rest == text {
			t.Errorf("found is %v and the rest is %q", found, rest)
		}
		if _, found := Find("@claude\n"+text, []string{trigger, "@claude"}); !found {
			t.Error("what follows a call hides it")
		}
		if IsAcknowledgement(text + " where is the party") {
			t.Error("a question passes for thanks")
		}
	})
}
