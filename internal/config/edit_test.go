package config

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"beckon/internal/chat"
)

func TestSetKeepsCommentsAndLayout(t *testing.T) {
	for before, want := range map[string]string{
		"": "[bot]\ntriggers = [\"@a\"]\n",
		"[bot] # a\n  triggers  =  [\n'x',\n]  # b\n# c": "[bot] # a\n  triggers  =  [\"@a\"]  # b\n# c\n",
		"[bot]\r\nname = 'x' # a\r\n\r\n[model]\r\n":     "[bot]\r\nname = 'x' # a\r\ntriggers = [\"@a\"]\r\n\r\n[model]\r\n",
		"bot.name = 'x'\n":                        "bot.name = 'x'\nbot.triggers = [\"@a\"]\n",
		"[[groups]]\nname = 'g'\ntriggers = []\n": "[[groups]]\nname = 'g'\ntriggers = []\n\n[bot]\ntriggers = [\"@a\"]\n",
	} {
		home := homeWith(t, before)
		must(t, Set(home, "bot.triggers", []string{"@a"}))
		equal(t, contents(t, home.Settings()), want)
	}
}

func TestSetChecksBeforeItWrites(t *testing.T) {
	home := homeWith(t, "[bot]\ndaily_cap = -1\n")
	must(t, Set(home, "bot.daily_cap", 3))
	must(t, Set(home, "bot.web_fetch", true))
	must(t, Set(home, "timezone", "UTC"))
	mentions(t, Set(home, "model.backend", "gpt"), "must be one of")
	mentions(t, Set(home, "owner", "x"), `did you mean "owners"?`)
	mentions(t, AddGroup(home, "x", "1@s.whatsapp.net"), "must be a group's id")
	equal(t, contents(t, home.Settings()), "timezone = \"UTC\"\n[bot]\ndaily_cap = 3\nweb_fetch = true\n")
}

func TestAnEditFollowsALink(t *testing.T) {
	home, target := Home(t.TempDir()), filepath.Join(t.TempDir(), "kept.toml")
	write(t, target, "")
	must(t, os.Symlink(target, home.Settings()))
	must(t, Set(home, "timezone", "UTC"))
	equal(t, contents(t, target), "timezone = \"UTC\"\n")
}

func TestAddAndRemoveGroups(t *testing.T) {
	home := homeWith(t, "[[groups]]\nname = 'Club' # ours\n# why\ncallers = [\n'Dana',\n]\n\n[bot]\n")
	for range 2 {
		must(t, AddGroup(home, "club", "1@g.us"))
		must(t, AddGroup(home, "Club", "2@g.us"))
		must(t, AddGroup(home, "Club", ""))
		must(t, AddGroup(home, "", "3@g.us"))
	}
	groups := load(t, home).Groups
	var got []string
	for _, group := range groups {
		got = append(got, group.Name+"="+string(group.Address))
	}
	equal(t, got, []string{"Club=1@g.us", "Club (2)=2@g.us", "3@g.us=3@g.us"})
	for _, group := range groups {
		must(t, RemoveGroup(home, group))
	}
	mentions(t, RemoveGroup(home, groups[0]), "is not listed")
	equal(t, contents(t, home.Settings()), "# why\n\n[bot]\n")
}

func TestAGroupsNameStaysText(t *testing.T) {
	const before = "# mine\n[bot]\nname = 'x'\n"
	home := homeWith(t, before)
	pieces := rapid.SampledFrom([]string{`"`, `'''`, `\`, "\n", "\r\n", "\x00", "\x7f", "\u202e", "#", "[[groups]]", "owners = []", "ש"})
	rapid.Check(t, func(r *rapid.T) {
		name := "a"
		for _, piece := range rapid.SliceOfN(rapid.OneOf(pieces, rapid.StringN(1, 3, -1)), 0, 10).Draw(r, "name") {
			name += piece
		}
		must(t, AddGroup(home, name, "1@g.us"))
		groups := load(t, home).Groups
		must(t, RemoveGroup(home, groups[0]))
		if after := contents(t, home.Settings()); len(groups) != 1 || groups[0].Name != name || after != before {
			r.Fatalf("listed %+v and left %q", groups, after)
		}
	})
}

func TestEditsAtOnceAreAllKept(t *testing.T) {
	home := Home(t.TempDir())
	var editors sync.WaitGroup
	for i := range 8 {
		editors.Go(func() { equal(t, AddGroup(home, "Same", chat.Address(fmt.Sprintf("%d@g.us", i))), nil) })
	}
	editors.Wait()
	equal(t, len(load(t, home).Groups), 8)
}
