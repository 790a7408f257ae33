package config

import (
	"os"
	"strings"
	"testing"
	"time"
)

func loadFor(t *testing.T, needs Needs, text string) (*Live, error) {
	t.Helper()
	home := Home(t.TempDir())
	if err := os.WriteFile(home.Settings(), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return NewLiveFor(needs, home, nil, nil)
}

func needsOfErasing() Needs {
	return Needs{"database", "bot.retention", "groups.name", "groups.id", "embeddings."}
}

func TestAMistakeInAnUnneededSettingIsIgnoredAndNamed(t *testing.T) {
	for bad, named := range map[string]string{
		"name = “Dana”":                         "line 2: the curly quote “",
		"name = \"Dana”":                        "line 2: the curly quote ”",
		"prefix = “[bot] ”":                     "line 2",
		"triggers = [dana]":                     "line 2",
		"alert_url = \"http://127.0.0.1/x\"":    "move it to the top",
		"name = Dana":                           "line 2",
		"name =":                                "line 2",
		"hourly_cap = \"ten\"":                  "line 2: bot.hourly_cap",
		"cooldwon = \"1s\"":                     `did you mean "cooldown"`,
		"persona = \"gone.md\"":                 "no such file",
		"triggers = [\"a\"":                     "line 3",
		"triggers = [\n  \"a\",\n  “b”,\n]":     "line 4: the curly quote “",
		"triggers = [\r\n  “a”,\r\n]\r":         "line 3: the curly quote “",
		"prefix = \"it’s\"\nvoice = maybe # ok": "line 3",
	} {
		text := "[bot]\n" + bad + "\nretention = \"30d\"\n[[groups]]\nname = \"Club\"\nretention = \"0s\"\n"
		if _, err := loadFor(t, nil, text); err == nil {
			t.Errorf("%q was accepted where every setting is needed", bad)
		}
		live, err := loadFor(t, needsOfErasing(), text)
		if err != nil {
			t.Errorf("%q: %v", bad, err)
			continue
		}
		if ignored := live.Ignored(); len(ignored) != 1 || !strings.Contains(ignored[0].Error(), named) {
			t.Errorf("%q: got %v, want %q", bad, ignored, named)
		}
		settings := live.Current()
		equal(t, settings.Bot.Retention, 30*24*time.Hour)
		equal(t, settings.Groups[0].Bot.Retention, 0)
	}
}

func TestAMistakeThatMayTouchANeededSettingIsRefused(t *testing.T) {
	const group = "[bot]\nretention = \"1d\"\n[[groups]]\nname = \"Club\"\n"
	for _, text := range []string{
		"database = “postgres://db/beckon”",
		"database = \"mysql://db\"",
		"databse = \"postgres://db/beckon\"",
		"postgres = \"postgres://db/beckon\"",
		"[model]\ndatabase = \"postgres://db/beckon\"",
		"bot.retention = “30d”",
		"bot = { retention = “30d” }",
		"[embeddings]\nname = “e5”",
		group + "retention = “0s”",
		group + "retention = \"6m\"",
		group + "retension = \"0s\"",
		group + "retention \"0s\"",
		group + "keep_messages = \"for ever\"",
		group + "id = “1@g.us”",
		group + "prefix = “x” retention = \"0s\"",
		group + "triggers = [\n\"retention\" = \"0s\"",
		group + "prefix = \"\"\"\nretention = \"1h\"",
		group + "[[groups]\nname = \"Choir\"",
		"[[groups]]\nname = “Club”\nid = \"1@g.us\"",
		// The second name is that of a group whose header was forgotten.
		"[bot]\nname = \"Dana\"\nname = \"Club\"\nretention = \"1d\"",
		"[bot]\nname = \"Dana\"\nname = “Club”\nretention = \"1d\"",
		"[bot]\nname = “Dana”\n\nname = \"Club\"\nretention = \"1d\"",
		// A group was added to a file that had no line break at its end.
		"[bot]\nprefix = \"x\"[[groups]]\nname = \"Club\"\nretention = \"1d\"",
		"[bot]\nvoice = true [[groups]] # the club\nname = \"Club\"\nretention = \"1d\"",
		// These are keys of other sections, but here they may be meant for the retention and the database.
		group + "keep = \"30d\"",
		"url = \"postgres://db/beckon\"",
		group + "database = \"postgres://db/beckon\"",
	} {
		if _, err := loadFor(t, needsOfErasing(), text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestTooManyMistakesAreRefused(t *testing.T) {
	_, err := loadFor(t, Needs{"database"}, strings.Repeat("[[groups]]\nprefix = “x”\n", maxIgnored+1))
	if err == nil || !strings.Contains(err.Error(), "over 20 mistakes") {
		t.Errorf("got %v", err)
	}
}

func TestSpacesAroundAPastedAddressAreDropped(t *testing.T) {
	live, err := loadFor(t, nil, `alert_url = "http://127.0.0.1/topic "`)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, live.Current().AlertURL, "http://127.0.0.1/topic")
}

func TestACommandThatNeedsNoGroupGoesOnPastBadOnes(t *testing.T) {
	const text = "database = “x”\ntimezone = \"Mars\"\n[phone]\nscreen_lock = \"/run/screen\"\n" +
		"[[groups]]\nname = “Club”\n[[groups]]\nname = “Choir”\n"
	live, err := loadFor(t, Needs{"phone.screen_lock"}, text)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, live.Current().Phone.ScreenLock, "/run/screen")
	equal(t, live.Current().Location, time.Local)
}
