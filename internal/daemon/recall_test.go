package daemon

import (
	"testing"

	"beckon/internal/config"
	"beckon/internal/store"
)

func TestWhichHistoriesAreEmbedded(t *testing.T) {
	on := config.Bot{Recall: true}
	settings := &config.Settings{Bot: on, Groups: []config.Group{
		{Name: "Street", Address: "1@g.us", Bot: on}, {Name: "Work", Address: "2@g.us"}, {Name: "Family"},
	}}
	for group, want := range map[store.Group]bool{
		{Name: "Renamed", Address: "1@g.us"}: true,
		{Name: "Only imported"}:              true,
		{Name: "Work", Address: "2@g.us"}:    false,
		{Name: "family"}:                     false,
		{Name: "Street", Address: "3@g.us"}:  false,
	} {
		if got := isRecalled(settings, group); got != want {
			t.Errorf("%+v: got %v", group, got)
		}
	}
}
