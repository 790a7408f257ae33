package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func homeWith(t *testing.T, settings string) Home {
	t.Helper()
	home := Home(t.TempDir())
	write(t, home.Settings(), settings)
	return home
}

func load(t *testing.T, home Home, environ ...string) *Settings {
	t.Helper()
	settings, err := Load(home, environ)
	must(t, err)
	return settings
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func mentions(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func TestMistakesNameTheLineAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"[bot]\n\ncooldwn = '1s'":                                    `line 3: bot.cooldwn: unknown key; did you mean "cooldown"?`,
		"[bot]\nmention_only = true":                                 "line 2: bot.mention_only: unknown key; the keys here are name, mode,",
		"cooldown = '1s'":                                            "line 1: cooldown: unknown key; move it under [bot]",
		"[[groups]]\nowners = []":                                    "line 2: groups.owners: unknown key; move it to the top",
		"bot = { name = 'x' }":                                       "line 1: bot: unknown key; write it as a section",
		"\n[groups]":                                                 "line 2: unknown section [groups]; the sections are",
		"[bot]\nlanguage = 'it'":                                     `line 2: bot.language: must be one of "auto", "en", "he", "es", "pt", "fr", "de", "ru", "ar"`,
		"[bot]\nmode = 'loud'":                                       `line 2: bot.mode: must be one of "reply", "observe"`,
		"[bot]\ncooldown = 20":                                       "line 2: bot.cooldown: must be a length of time",
		"[bot]\ncooldown = '2d'":                                     `line 2: bot.cooldown: must be a length of time from "0s" to "1d"`,
		"[bot]\nhourly_cap = -1":                                     "line 2: bot.hourly_cap: must be a whole number from 0",
		"[bot]\nhourly_cap = 1.5":                                    "line 2: bot.hourly_cap: must be a whole number from 0",
		"[bot]\nweb_search = 'yes'":                                  "line 2: bot.web_search: must be true or false",
		"[bot]\ntriggers = '@a'":                                     "line 2: bot.triggers: must be a list",
		"[bot]\ntriggers = ['@a', '@']":                              "line 2: bot.triggers: item 2: must hold a word",
		"[bot]\ncallers = ['050-123-4567']":                          `line 2: bot.callers: item 1: "050-123-4567" is a local number`,
		"[bot]\nname = ' '":                                          "line 2: bot.name: must be one line",
		"[bot]\npersona = 'gone.md'":                                 "line 2: bot.persona: read ",
		"[bot]\nname = 'a'\nname = 'b'":                              "line 3: ",
		"[backup]\n[bot]\n[backup]":                                  "line 3: toml: table backup already exists; it is higher up in the file too",
		"alert_url = ''\nalert_url = ''":                             "line 2: toml: key alert_url is already defined; it is higher up",
		"[backup]\ndir = 'backups'":                                  "line 2: backup.dir: must be the full path",
		"[[groups]]\nname = 'a'\n[groups]":                           "line 3: toml: table groups already exists as an array of tables; begin each",
		"[bot]\nname = “a”":                                          "line 2: ",
		"[model]\nurl = 'localhost:8000'":                            "line 2: model.url: must be an http",
		"[model]\napi_key_file = 'pasted'":                           "line 2: model.api_key_file: there is no such file",
		"[model]\ndaily_budget_usd = nan":                            "line 2: model.daily_budget_usd: must be an amount from 0",
		"[model]\ndaily_budget_usd = '$5'":                           "line 2: model.daily_budget_usd: must be an amount from 0",
		"[model]\nextra_body = 'top_k'":                              "line 2: model.extra_body: must be a table",
		"[model]\nextra_body = { top_p = inf }":                      "line 2: model.extra_body: must be a table",
		"[model]\nextra_body = { stream = true }":                    `line 2: model.extra_body: must not set "stream"`,
		"timezone = 'Israel/Haifa'":                                  "line 1: timezone: must be a time zone",
		"[[groups]]":                                                 "line 1: the group has no name and no id",
		"[[groups]]\nid = '1@s.whatsapp.net'":                        "line 2: groups.id: must be a group's id",
		"[[groups]]\nname='a'\n[[groups]]\nname='A'":                 `line 3: group "A" has the same name or id as the one on line 1`,
		"[[groups]]\nid='1@g.us'\n[[groups]]\nid='1@g.us'\nname='b'": `line 3: group "b" has the same`,
	} {
		_, err := Load(homeWith(t, text), nil)
		mentions(t, err, "beckon.toml, "+want)
	}
}

func TestUnreadableFilesAreRefused(t *testing.T) {
	_, err := Load(homeWith(t, strings.Repeat("#", maxSettingsBytes+1)), nil)
	mentions(t, err, "larger than 256 KiB")
	_, err = Load(homeWith(t, "# \xf9\xec\xe5\xed"), nil)
	mentions(t, err, "save it as UTF-8")
	_, err = Load(homeWith(t, "bot.persona = '.'"), nil)
	mentions(t, err, "not an ordinary file")
}

func TestGroupsOverrideTheBot(t *testing.T) {
	home := homeWith(t, `
[[groups]]
name = "Plain"
[[groups]]
name = "Other"
id = "2@g.us"
bot_name = "Boaz"
timezone = "Asia/Jerusalem"
persona = "other.md"
cooldown = "0s"
[bot]
name = "Monarch"
cooldown = "1m"
`)
	write(t, home.join("other.md"), "Be other.\n")
	settings := load(t, home, "BECKON_BOT_DAILY_CAP=7")
	equal(t, settings.Bot.Triggers, []string{"@Monarch"})
	equal(t, settings.Groups[0], Group{Name: "Plain", Bot: settings.Bot})
	want, other := settings.Bot, settings.Groups[1].Bot
	want.Name, want.Triggers, want.Persona, want.Cooldown, want.Location = "Boaz", []string{"@Boaz"}, "Be other.", 0, other.Location
	equal(t, other, want)
	equal(t, other.Location.String(), "Asia/Jerusalem")
	equal(t, other.DailyCap, 7)
}

func TestTheEnvironmentOverridesTheFile(t *testing.T) {
	home := homeWith(t, "[bot]\ncooldown = '1s'\ntriggers = []")
	settings := load(t, home, "BECKON_BOT_COOLDOWN=1d", "BECKON_OWNERS=+1 555 010 0001, 15550100002", "BECKON_BOT_PREFIX=",
		`BECKON_ALERT_COMMAND=["a", "b,c"]`, "BECKON_MODEL_PRESTART=0", `BECKON_BOT_NAME=A "B"`, "BECKON_HOME=/elsewhere")
	equal(t, settings.Bot.Cooldown, 24*time.Hour)
	equal(t, settings.Owners, []string{"15550100001", "15550100002"})
	equal(t, settings.AlertCommand, []string{"a", "b,c"})
	equal(t, []string{settings.Bot.Prefix, settings.Bot.Name}, []string{"", `A "B"`})
	equal(t, settings.Bot.Triggers, []string{})
	equal(t, settings.Model.Prestart, false)

	_, err := Load(home, []string{"BECKON_BOT_HOURLY_CAP=many"})
	mentions(t, err, "BECKON_BOT_HOURLY_CAP: must be a whole number")
	_, err = Load(home, []string{"BECKON_BOT_COOLDWN=1s"})
	mentions(t, err, "did you mean BECKON_BOT_COOLDOWN?")
}

func TestAmountsAndTheExtraBody(t *testing.T) {
	home := homeWith(t, "[model]\ndaily_budget_usd = 2\ninput_usd_per_mtok = 0.25\nextra_body = { stop = ['a'], x.y = 1 }")
	got := load(t, home).Model
	equal(t, []float64{got.DailyBudgetUSD, got.InputPrice}, []float64{2, 0.25})
	equal(t, string(got.ExtraBody), `{"stop":["a"],"x":{"y":1}}`)
	for _, typed := range []string{`{ seed = 9007199254740993 }`, `{"seed": 9007199254740993}`} {
		equal(t, string(load(t, home, "BECKON_MODEL_EXTRA_BODY="+typed).Model.ExtraBody), `{"seed":9007199254740993}`)
	}
}

func TestAPIKeySources(t *testing.T) {
	home, user := homeWith(t, ""), t.TempDir()
	write(t, home.join("key"), "relative\n")
	write(t, filepath.Join(user, "key"), "tilde\r\n")
	for variable, want := range map[string]string{
		"BECKON_MODEL_BACKEND=claude-cli": "a", "BECKON_MODEL_BACKEND=anthropic": "a", "BECKON_MODEL_BACKEND=openai": "o",
		"BECKON_MODEL_BACKEND=none": "", "BECKON_MODEL_API_KEY_FILE=key": "relative", "BECKON_MODEL_API_KEY_FILE=~/key": "tilde",
	} {
		equal(t, load(t, home, "ANTHROPIC_API_KEY=a", "OPENAI_API_KEY=o", "HOME="+user, variable).Model.APIKey, want)
	}
	if _, err := Load(home, []string{"BECKON_MODEL_API_KEY_FILE=pasted-key"}); err == nil || strings.Contains(err.Error(), "pasted-key") {
		t.Errorf("got %v, want an error that does not repeat the value", err)
	}
}

func TestFilesFromWindowsReadLikeCleanOnes(t *testing.T) {
	const settings, persona = "[bot]\nname = 'בועז'\n", "שלום\nhello\n"
	clean := homeWith(t, settings)
	write(t, clean.Persona(), persona)
	for _, encode := range []func(string) (string, error){
		unicode.UTF8BOM.NewEncoder().String,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	} {
		home := Home(t.TempDir())
		for path, text := range map[string]string{home.Settings(): settings, home.Persona(): persona} {
			saved, err := encode(strings.ReplaceAll(text, "\n", "\r\n"))
			must(t, err)
			write(t, path, saved)
		}
		got, want := load(t, home), load(t, clean)
		got.Phone.ScreenLock = want.Phone.ScreenLock // Each is in its own folder.
		equal(t, got, want)
	}
}

func TestFindHome(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, c := range []struct{ flag, variable, want string }{
		{"", "", "/user/.beckon"}, {"", "~/b", "/user/b"}, {"here", "/b", filepath.Join(dir, "here")},
	} {
		home, err := FindHome(c.flag, []string{"HOME=/user", "BECKON_HOME=" + c.variable})
		must(t, err)
		equal(t, home, Home(c.want))
	}
	_, err := FindHome("", nil)
	mentions(t, err, "--home")
}

func TestKeysAreUnique(t *testing.T) {
	equal(t, len(slices.Compact(slices.Sorted(slices.Values(Keys())))), len(Keys()))
}
