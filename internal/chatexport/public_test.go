package chatexport

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/chat"
)

const publicExports = "../../../shared/data/exports"

type publicLabel struct {
	Messages    int    `json:"human_messages"`
	Notices     int    `json:"system_messages"`
	Order       string `json:"date_order"`
	First, Last string
	Senders     []string
	Tier        string
}

func TestPublicExports(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(publicExports, "expected.json"))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("../shared is absent, and its exports' licences keep them out of this repository")
	}
	var labels map[string]publicLabel
	if err := errors.Join(err, json.Unmarshal(data, &labels)); err != nil {
		t.Fatal(err)
	}
	for name, want := range labels {
		t.Run(name, func(t *testing.T) {
			path, o := filepath.Join(publicExports, name), options("")
			// A year of four digits is known wherever it stands, so MYD is month first.
			order := DateOrder(strings.Replace(strings.ToLower(want.Order), "myd", "mdy", 1))
			if want.Tier == "ambiguous-date" {
				wantRefusal(t, path, o, "ambiguous", "--date-order "+string(order))
				o.Order = order
			}
			f, entries := read(t, path, o)
			if f.Order != order || f.Count != want.Messages || f.Notices != want.Notices {
				t.Errorf("got %s, %d messages and %d notices, want %+v", f.Order, f.Count, f.Notices, want)
			}
			const wallClock = "2006-01-02T15:04:05"
			first, last := entries[0].Time.Format(wallClock), entries[f.Count-1].Time.Format(wallClock)
			if first != want.First || last != want.Last {
				t.Errorf("runs from %s to %s, want %s to %s", first, last, want.First, want.Last)
			}
			gotSenders, wantSenders := map[chat.Person]bool{}, map[chat.Person]bool{}
			for _, p := range f.Senders {
				gotSenders[p] = true
			}
			for _, shown := range want.Senders {
				wantSenders[personOf(shown)] = true
			}
			if !maps.Equal(gotSenders, wantSenders) {
				t.Errorf("senders are %v, want %v", f.Senders, want.Senders)
			}
		})
	}
}
