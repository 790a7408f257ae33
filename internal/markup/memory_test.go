// Under the race detector, sync.Pool drops what is put into it, so regexp allocates for every match.

//go:build !race

package markup

import (
	"runtime"
	"strings"
	"testing"
)

// hostileReplies each make some part of a Markdown reader do far more work than their length.
func hostileReplies(size int) map[string]string {
	replies := map[string]string{}
	for _, unit := range []string{
		">", "> ", "- ", "1. ", "> - ", "[", "![", "[a](", "[a](<", "*", "*a ", "*a_ ",
		"**a*", "~~a ", "`a``", "<", "<a ", "|",
		"a\n", "\n", "- a\n", "&a", "$", `\(`, `\frac{`, "$x^{", "<br>",
		"<|a|>", "<tool_call>", "a.b/", "http://a ", "— ", "(",
	} {
		replies[unit] = "x\n\n" + strings.Repeat(unit, size/len(unit)) + "x"
	}
	header := strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000)
	replies["wide table"] = header + strings.Repeat("\na", size/2)
	replies["lazy lines"] = strings.Repeat("> 1. ", 1000) + strings.Repeat("a\n", size/2)
	replies["pictures"] = strings.Repeat("![", 1000) + strings.Repeat("a", 50_000) + strings.Repeat("](a.b)", 1000)
	replies["open links"] = strings.Repeat("[a](", 2000) + strings.Repeat("a", 50_000)
	replies["blank lines"] = "````\n```" + strings.Repeat("\n", size) + "x"
	return replies
}

func TestNoReplyTakesMuchMemory(t *testing.T) {
	const allowed = 50 << 20
	check := func(name, reply string) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		rendered := Render(StripControlTokens(reply), Options{MaxChars: 1500, PlainDashes: true})
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > allowed || rendered == "" {
			t.Errorf("%q allocated %d MiB and gave %d bytes", name, allocated>>20, len(rendered))
		}
	}
	for name, reply := range hostileReplies(16_000) {
		check(name, reply)
	}
	check("the largest response", strings.Repeat("> - a\n", 8<<20/6))
}

func BenchmarkHostileReplies(b *testing.B) {
	for name, reply := range hostileReplies(8 << 20) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Render(StripControlTokens(reply), Options{MaxChars: 1500, PlainDashes: true})
			}
		})
	}
}
