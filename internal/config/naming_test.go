package config

import (
	"strings"
	"testing"
)

func settingsWithGroups(names ...string) *Settings {
	settings := &Settings{}
	for _, name := range names {
		settings.Groups = append(settings.Groups, Group{Name: name})
	}
	return settings
}

func TestADirectMessageNamesItsGroup(t *testing.T) {
	t.Parallel()
	settings := settingsWithGroups(
		"Family", "Family trip", "Book club", "Work", "🏃 Runners ❤️", "Class 🍎", "Class 🍐", "משפחה", "Café", "🎉")
	for _, test := range []struct{ text, group, rest string }{
		{"Family: when is the dentist?", "Family", "when is the dentist?"},
		{"FAMILY - when is the dentist?", "Family", "when is the dentist?"},
		{"family Dana 1h", "Family", "Dana 1h"},
		{"Family", "Family", ""},
		{"Family:\nfirst line\nsecond line", "Family", "first line\nsecond line"},
		{"family trip: who drives?", "Family trip", "who drives?"},
		{"in Book  club, what did I miss?", "Book club", "what did I miss?"},
		{"what did I miss in book club?", "Book club", "what did I miss?"},
		{"what did I miss in the Family group since Monday?", "Family", "what did I miss since Monday?"},
		{"Family: what did Dana do in Work?", "Family", "what did Dana do in Work?"},
		{"runners: when?", "🏃 Runners ❤️", "when?"},
		{"Class 🍐: when?", "Class 🍐", "when?"},
		{"🎉 when?", "🎉", "when?"},
		{"\u200fמה פספסתי במשפחה?", "משפחה", "מה פספסתי?"},
		{"¿qué me perdí en cafe\u0301?", "Café", "¿qué me perdí?"},

		{"Class: when?", "", "Class: when?"},
		{"Dana is off work on Monday", "", "Dana is off work on Monday"},
		{"Workshop: when?", "", "Workshop: when?"},
		{"Family's car is where?", "", "Family's car is where?"},
		{"can Robin work today?", "", "can Robin work today?"},
		{"", "", ""},
	} {
		group, rest, found := settings.GroupNamedIn(test.text)
		if group.Name != test.group || rest != test.rest || found != (test.group != "") {
			t.Errorf("%q: got %q, %q, %v; want %q, %q", test.text, group.Name, rest, found, test.group, test.rest)
		}
	}
	if _, _, found := settings.GroupNamedIn(strings.Repeat("a ", maxNamingBytes) + "in Family"); found {
		t.Error("a name beyond the limit was read")
	}
}

func TestTheOnlyGroupNeedsNoName(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"when is the dentist?", "Family: when is the dentist?"} {
		group, rest, found := settingsWithGroups("Family").GroupNamedIn(text)
		if !found || group.Name != "Family" || rest != "when is the dentist?" {
			t.Errorf("%q: got %q, %q, %v", text, group.Name, rest, found)
		}
	}
	if _, _, found := settingsWithGroups().GroupNamedIn("when is the dentist?"); found {
		t.Error("found a group where none is listed")
	}
}
