package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestInitWritesEachPreset(t *testing.T) {
	for _, preset := range []Preset{PresetAssistant, PresetCommunity, PresetObserver} {
		home := Home(filepath.Join(t.TempDir(), "new"))
		must(t, Init(home, preset, nil))
		got, want := load(t, home), preset.settings()
		want.Bot.Persona, want.Bot.Callers = strings.TrimSpace(preset.persona()), []string{}
		want.Bot.Languages = []string{}
		equal(t, got.Bot, want.Bot)
		equal(t, got.Model, want.Model)
		equal(t, got.WhatsApp, want.WhatsApp)
		equal(t, strings.Contains(got.Bot.Persona, "Facts about this group"), true)
		for path, mode := range map[string]fs.FileMode{string(home): 0o700, home.Settings(): 0o600, home.Persona(): 0o600} {
			info, err := os.Stat(path)
			must(t, err)
			equal(t, info.Mode().Perm(), mode)
		}
	}
}

func TestDefaultsAreTheAssistantPresetButForNotes(t *testing.T) {
	got, want := load(t, Home(t.TempDir())), PresetAssistant.settings()
	want.Location, want.Bot.Persona = want.Bot.Location, strings.TrimSpace(PresetAssistant.persona())
	want.Bot.Notes = Admins
	got.Phone.ScreenLock = filepath.Base(got.Phone.ScreenLock)
	equal(t, *got, want)
	equal(t, got.Bot.Triggers, []string{"@claude", "@קלוד"})
}

func TestWhoMayTeachAndCommandInEachPresetAndInAnOlderFile(t *testing.T) {
	type rights struct {
		notes, lists  Who
		adminCommands bool
	}
	read := func(home Home) rights {
		bot := load(t, home).Bot
		return rights{bot.Notes, bot.Lists, bot.AdminCommands}
	}
	for preset, want := range map[Preset]rights{
		PresetAssistant: {Anyone, Anyone, false},
		PresetCommunity: {Admins, Anyone, true},
		PresetObserver:  {Nobody, Nobody, false},
	} {
		home := Home(t.TempDir())
		must(t, Init(home, preset, nil))
		equal(t, read(home), want)
	}
	older := Home(t.TempDir())
	write(t, older.Settings(), "[bot]\nreminders = \"owners\"\n")
	equal(t, read(older), rights{Admins, Anyone, false})
}

func TestTheTemplateHasEveryKey(t *testing.T) {
	text, err := renderSettings(PresetAssistant.settings())
	must(t, err)
	doc, err := parseDocument("template", text)
	must(t, err)
	missing := slices.DeleteFunc(Keys(), func(key string) bool {
		return strings.HasPrefix(key, "groups.") || slices.ContainsFunc(doc.tables, func(t table) bool {
			return slices.ContainsFunc(t.entries, func(e entry) bool { return t.fullName(e) == key })
		})
	})
	equal(t, missing, []string{})
}

func TestInitTakesNamesAndNeverOverwrites(t *testing.T) {
	home := Home(t.TempDir())
	write(t, home.Persona(), "Mine.")
	mentions(t, Init(home, "party", nil), `"assistant", "community", "observer"`)
	mentions(t, Init(home, PresetCommunity, []string{"a\nb"}), "must be one line")
	mentions(t, Init(home, PresetCommunity, []string{"@"}), `a name after the "@"`)
	must(t, Init(home, PresetCommunity, []string{`Bo"az`, "@בועז", `bo"az`}))
	if err := Init(home, PresetAssistant, nil); !errors.Is(err, ErrExists) {
		t.Errorf("got %v, want ErrExists", err)
	}
	bot := load(t, home).Bot
	equal(t, []string{bot.Name, bot.Persona}, []string{`Bo"az`, "Mine."})
	equal(t, bot.Triggers, []string{`@Bo"az`, "@בועז"})
}
