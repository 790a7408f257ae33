package config

import (
	"strings"
	"testing"
	"time"
)

func TestARetentionThatMayMeanMonthsIsRefused(t *testing.T) {
	for _, typed := range []string{"6m", "90m", "1.5m", " 6 m ", "+6m", "6ms", "6M", "6mo", "6 months", "1y", "6"} {
		for _, section := range []string{"[bot]\n", "[[groups]]\nname = 'Club'\n"} {
			_, err := Load(homeWith(t, section+"retention = "+quote(typed)), nil)
			mentions(t, err, `"180d" for six months, "0h6m" for six minutes`)
		}
		_, err := Load(homeWith(t, ""), []string{"BECKON_BOT_RETENTION=" + typed})
		mentions(t, err, "180d")
	}
}

func TestARetentionWithAClearUnitIsTaken(t *testing.T) {
	for typed, want := range map[string]time.Duration{
		"0h6m": 6 * time.Minute, "6m30s": 390 * time.Second, "180d": 180 * day, "12h": 12 * time.Hour, "0m": 0, "0s": 0,
	} {
		equal(t, load(t, homeWith(t, "[bot]\nretention = "+quote(typed))).Bot.Retention, want)
	}
}

func TestAStrayEnabledIsNeverSentToWhatsApp(t *testing.T) {
	for section, want := range map[string]string{
		"": "beckon off", "[bot]\n": "beckon off", "[[groups]]\n": "beckon off", "[speech]\n": "the keys here are",
	} {
		_, err := Load(homeWith(t, section+"enabled = false"), nil)
		mentions(t, err, want)
		equal(t, strings.Contains(err.Error(), "[whatsapp]"), false)
	}
}

func TestTheEffortToSend(t *testing.T) {
	for settings, want := range map[string]string{
		"":                                  "low",
		"name = 'sonnet[1m]'":               "low",
		"effort = ''":                       "",
		"effort = 'max'":                    "max",
		"backend = 'openai'\nname = 'opus'": "",
		"backend = 'openai'\nname = 'anthropic/claude-sonnet-5'": "low",
		"backend = 'openai'\neffort = 'none'":                    "none",
	} {
		equal(t, load(t, homeWith(t, "[model]\n"+settings)).Model.EffortLevel(), want)
	}
}

func TestABadEffortOrWorkspaceIsRefused(t *testing.T) {
	for settings, want := range map[string]string{
		"effort = 'hard'":                       `"xhigh"`,
		"effort = 'none'":                       "only for the openai back end",
		"workspace_id = 'Default'":              "wrkspc_",
		`workspace_id = "wrkspc_1\nX-Other: 1"`: "wrkspc_",
	} {
		_, err := Load(homeWith(t, "[model]\n"+settings), nil)
		mentions(t, err, want)
	}
}
