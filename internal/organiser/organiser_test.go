package organiser

import (
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestWhenTheLinkedAccountIsAnOrganiser(t *testing.T) {
	const club chat.Address = "120363000000000001@g.us"
	account := chat.Person{LID: "901", Phone: "15550100001"}
	db := storetest.Open(t)
	var group chat.GroupID
	err := db.Write(t.Context(), func(tx *store.Tx) (err error) {
		if group, err = tx.EnsureGroup(t.Context(), "Club", club); err != nil {
			return err
		}
		if err := tx.SetAccount(t.Context(), account); err != nil {
			return err
		}
		return tx.SetRoom(t.Context(), chat.Room{Address: club, Members: []chat.Participant{{Person: account, Admin: true}}})
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		isOwnNumber bool
		text        string
		want        bool
	}{
		{true, "at eight", true},
		{true, "🤖 at eight", false},
		{false, "at eight", false},
	} {
		settings := &config.Settings{
			WhatsApp: config.WhatsApp{Enabled: true, OwnNumber: test.isOwnNumber},
			Groups:   []config.Group{{Name: "Club", Address: club, Bot: config.Bot{Prefix: "🤖 "}}},
		}
		set, err := Read(t.Context(), db.Reader, settings, group)
		if err != nil {
			t.Fatal(err)
		}
		message := store.Message{Sender: store.Member{ID: 1, Person: account}, Source: chat.SourceWhatsApp, Text: test.text}
		if got := set.Wrote(message); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
