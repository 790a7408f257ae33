package doctor

import (
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

func TestAWarningWhereReadAnnouncementsHasNoEffect(t *testing.T) {
	rooms := []store.Room{
		{Address: "news@g.us", Community: "town@g.us", Announcements: true},
		{Address: "runners@g.us", Community: "town@g.us"},
		{Address: "choir@g.us", Community: "church@g.us"},
		{Address: "family@g.us"},
	}
	news := config.Group{Address: "news@g.us", Bot: config.Bot{Recall: true}}
	for _, c := range []struct {
		reader chat.Address
		listed []config.Group
		want   string
	}{
		{"runners@g.us", []config.Group{news}, ""},
		{"runners@g.us", nil, "beckon groups add news@g.us"},
		{"runners@g.us", []config.Group{{Address: "news@g.us"}}, "has recall = false"},
		{"choir@g.us", []config.Group{news}, "the account is not in"},
		{"family@g.us", []config.Group{news}, "in no community"},
		{"news@g.us", []config.Group{news}, "the announcement group itself"},
	} {
		reader := config.Group{Address: c.reader, Bot: config.Bot{ReadAnnouncements: true}}
		findings := checkAnnouncements(reader, rooms, &config.Settings{Groups: c.listed})
		if c.want == "" && len(findings) == 0 {
			continue
		}
		if c.want == "" || len(findings) != 1 {
			t.Fatalf("for %s, got %+v", c.reader, findings)
		}
		expect(t, findings[0], Warning, c.want)
	}
}
