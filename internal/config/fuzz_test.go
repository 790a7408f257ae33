package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func addSampleSettings(f *testing.F) {
	f.Add("", "Dana")
	f.Add("timezone = 'UTC' # ours\n[bot] # a\n  triggers  =  [\n'x', # why\n]  # b\nname = \"Al\"\n# c", "a\"\\\n\u202e")
	f.Add("bot.name = 'x'\n[model]\n\"name\" = '''\nm'''\n", "קלוד")
	f.Add("[[groups]]\nname = 'g' # one\ncallers = [\n'Dana',\n]\n\n[[groups]]\nname = 'h'\n[bot]\n", "# [bot]")
	f.Add("bot = {name = 'x'}\ngroups = [{name = 'g'}]", "")
	f.Add("\"bot.name\" = 'x'\r\n[ 'model' ]\r\n[[ groups ]]\r\nname = 'g' # a\r\n", "")
}

// meaningOf returns each setting's value as it is written, by its full name. A group's name starts with its position.
func meaningOf(t *testing.T, text string) map[string]string {
	t.Helper()
	doc, err := parseDocument("beckon.toml", text)
	if err != nil {
		t.Fatalf("the edit broke the file: %v\n%s", err, text)
	}
	values, groups := map[string]string{}, 0
	for _, table := range doc.tables {
		prefix := ""
		if table.name == groupsSection {
			groups++
			prefix = strings.Repeat("#", groups)
		}
		for _, e := range table.entries {
			values[prefix+table.fullName(e)] = text[e.value.start:e.value.end]
		}
	}
	return values
}

// loadableDocument skips a text that wouldn't load, since no edit of one is saved unless it mends it.
func loadableDocument(t *testing.T, text string) document {
	text = withFinalLineBreak(text)
	if checkText("/nowhere", text) != nil {
		t.Skip()
	}
	doc, err := parseDocument("beckon.toml", text)
	must(t, err)
	return doc
}

func FuzzSettingAKeyChangesNoOther(f *testing.F) {
	addSampleSettings(f)
	f.Fuzz(func(t *testing.T, text, value string) {
		doc := loadableDocument(t, text)
		for _, key := range []string{"timezone", "bot.name", "bot.triggers", "model.name"} {
			want := meaningOf(t, doc.text)
			want[key] = quote(value)
			equal(t, meaningOf(t, doc.withSetting(key, quote(value))), want)
		}
	})
}

func FuzzRemovingFromAGroupChangesNothingElse(f *testing.F) {
	addSampleSettings(f)
	f.Fuzz(func(t *testing.T, text, _ string) {
		doc := loadableDocument(t, text)
		groups := doc.groups()
		if len(groups) == 0 {
			t.Skip()
		}
		last, prefix := groups[len(groups)-1], strings.Repeat("#", len(groups))
		withoutGroup := meaningOf(t, doc.text)
		for _, e := range last.entries {
			withoutKey := meaningOf(t, doc.text)
			delete(withoutKey, prefix+last.fullName(e))
			equal(t, meaningOf(t, doc.withoutEntry(last, e.name)), withoutKey)
			delete(withoutGroup, prefix+last.fullName(e))
		}
		if got := meaningOf(t, doc.withoutTable(last)); !maps.Equal(got, withoutGroup) {
			t.Errorf("without its last group the file has %q, want %q", got, withoutGroup)
		}
	})
}

func FuzzAQuotedTextReadsBack(f *testing.F) {
	f.Add("a\"\\\n\u202e\x7f שלום 🤖")
	f.Fuzz(func(t *testing.T, text string) {
		var read struct{ Key string }
		must(t, toml.Unmarshal([]byte("key = "+quote(text)), &read))
		// A byte that isn't UTF-8 becomes U+FFFD.
		equal(t, read.Key, string([]rune(text)))
	})
}

func FuzzParsePhone(f *testing.F) {
	for _, typed := range []string{"+1 555 010 0001", "+44 (0)20 7946–0000", "(+972) 50.555.0100", "\u202a+15550100\u202c", "(5"} {
		f.Add(typed)
	}
	international := regexp.MustCompile(`^[1-9][0-9]{6,14}$`)
	f.Fuzz(func(t *testing.T, typed string) {
		digits, err := ParsePhone(typed)
		if err != nil {
			return
		}
		if !international.MatchString(digits) {
			t.Errorf("%q is no international number", digits)
		}
		written := nonDigits.ReplaceAllString(typed, "")
		withoutTrunkZero := nonDigits.ReplaceAllString(strings.Replace(withoutSpaces(typed), "(0)", "", 1), "")
		if !slices.Contains([]string{written, withoutTrunkZero}, digits) {
			t.Errorf("%q are not the digits that were typed", digits)
		}
		again, err := ParsePhone("+" + digits)
		must(t, err)
		equal(t, again, digits)
	})
}

func FuzzParseDuration(f *testing.F) {
	for _, typed := range []string{"20s", "1h 30m", "1.5d12h", "36500d", "-1s"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		length, err := ParseDuration(typed)
		if err != nil {
			return
		}
		if length < 0 || length > 36501*day {
			t.Fatalf("%v is out of range", length)
		}
		again, err := ParseDuration(length.String())
		must(t, err)
		equal(t, again, length)
	})
}
