package config

import (
	"strings"
	"testing"
)

func FuzzSkippingABadEntryEmptiesOnlyItsLines(f *testing.F) {
	for _, text := range []string{
		"[bot]\nname = “Claude”\nretention = \"30d\"\n",
		"owners = [\n  “+15550100001”,\n]\n[[groups]]\nname = \"Family\"\n",
		"[model]\r\nname = sonnet\r\n[bot]",
		"a = \"x\" [[groups]]\n",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, mistake := parseDocument("beckon.toml", text)
		bad, found := findBadEntry(text, mistake)
		if !found {
			return
		}
		after := strings.Split(bad.textWithout, "\n")
		var emptied []string
		for i, line := range strings.Split(text, "\n") {
			if after[i] == line {
				continue
			}
			if after[i] != "" {
				t.Fatalf("line %d of %q became %q", i+1, text, after[i])
			}
			emptied = append(emptied, line)
		}
		if len(emptied) == 0 || !strings.HasSuffix(bad.key, entryStart.FindStringSubmatch(emptied[0])[1]) {
			t.Fatalf("%q lost the lines %q for the key %q", text, emptied, bad.key)
		}
		for _, line := range emptied[1:] {
			if entryStart.MatchString(line) || strings.HasPrefix(strings.TrimSpace(line), "[") {
				t.Errorf("%q lost the line %q with the key %q", text, line, bad.key)
			}
		}
	})
}
