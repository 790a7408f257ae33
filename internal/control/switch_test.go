package control_test

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestHowTheSwitchesCombine(t *testing.T) {
	db := storetest.Open(t)
	now := time.Now()
	positions := map[string]time.Time{
		"on": {}, "off": store.Forever(), "pause": now.Add(time.Hour), "ended": now.Add(-time.Hour),
	}
	settings := &config.Settings{Groups: []config.Group{
		{Name: "A", Address: "1@g.us", Bot: config.Bot{Location: time.UTC}},
		{Name: "B", Address: "2@g.us", Bot: config.Bot{Location: time.UTC}},
	}}
	settings.Location = time.UTC
	scopes := map[string]control.Scope{"all": nil, "A": &settings.Groups[0], "B": &settings.Groups[1]}

	// "ended" is a pause that has run out. The result gives A, B and the bot as a whole.
	for steps, want := range map[string]string{
		"all off":                        "off off off",
		"all off, A on":                  "on off on",
		"all off, A on, all off":         "off off off",
		"all off, A on, all on":          "on on on",
		"all off, A on, A off, all on":   "off on on",
		"A off, all on":                  "off on on",
		"A off, all off, all on":         "off on on",
		"A off, all off, A on":           "on off on",
		"A off, B off":                   "off off off",
		"A off, all pause":               "off pause off",
		"A off, all ended":               "off on on",
		"A pause, all off":               "off off off",
		"A pause, all off, all on":       "pause on on",
		"A ended, all off":               "off off off",
		"all off, A on, A ended":         "on off on",
		"all off, all pause":             "pause pause off",
		"all pause, A off, B on, all on": "off on on",
	} {
		err := db.Write(t.Context(), func(tx *store.Tx) error {
			for step := range strings.SplitSeq("all on, A on, B on, "+steps, ", ") {
				scope, position, _ := strings.Cut(step, " ")
				if err := control.Switch(t.Context(), tx, scopes[scope], positions[position]); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		status, err := control.ReadStatus(t.Context(), db.Reader, settings, true)
		if err != nil {
			t.Fatal(err)
		}
		a, b := status.Groups[0], status.Groups[1]
		got := position(a.Off, a.OffUntil) + " " + position(b.Off, b.OffUntil) + " " + position(status.Off, time.Time{})
		if got != want {
			t.Errorf("%s: got %q, want %q", steps, got, want)
		}
	}
}

func position(off bool, until time.Time) string {
	switch {
	case !off:
		return "on"
	case until.IsZero():
		return "off"
	}
	return "pause"
}
