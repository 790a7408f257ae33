package config

import (
	"testing"
	"time"

	"beckon/internal/chat"
)

func TestParsePhone(t *testing.T) {
	for text, want := range map[string]string{
		"+1 (555) 010-0001": "15550100001", "\u202a+972\u00a050\u2011123\u20114567\u202c": "972501234567",
		"15550100001": "15550100001", "+44 (0)20 7946 0000": "442079460000", "(+1) 555.010.0001": "15550100001",
	} {
		got, err := ParsePhone(text)
		must(t, err)
		equal(t, got, want)
	}
	for text, want := range map[string]string{
		"050-123-4567": "drop the leading 0", "(555) 010-0001": "local number", "Dana": "not a phone number",
		"": "not a phone number", "+1 555": "has 4 digits", "+1234567890123456": "has 16 digits",
	} {
		_, err := ParsePhone(text)
		mentions(t, err, want)
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"0": 0, "20s": 20 * time.Second, "30d": 30 * day, "1d 12h": 36 * time.Hour, "1.5d": 36 * time.Hour} {
		got, err := ParseDuration(text)
		must(t, err)
		equal(t, got, want)
	}
	for _, text := range []string{"", "20", "d", "-1s", "1d-1h", "999999999d", "soon"} {
		_, err := ParseDuration(text)
		mentions(t, err, "not a length of time")
	}
}

func TestMayCall(t *testing.T) {
	bot := Bot{Callers: []string{"+1 555 010 0001", "Dana Levi"}}
	for person, want := range map[chat.Person]bool{
		{Phone: "15550100001"}:                    true,
		{Name: "\u200fdana  levi"}:                true,
		{Phone: "15550100002", Name: "Dana Levi"}: false,
		{LID: "15550100001", Name: "Dana Levi"}:   false,
		{LID: "7", Name: "+1 555 010 0001"}:       false,
		{Name: "Omer"}:                            false,
		{}:                                        false,
	} {
		if bot.MayCall(person) != want || !(Bot{}).MayCall(person) {
			t.Errorf("MayCall(%+v) is wrong", person)
		}
	}
}

func TestFindingGroups(t *testing.T) {
	club, imported := Group{Name: "Book club", Address: "1@g.us"}, Group{Name: "Imported"}
	settings := Settings{Groups: []Group{club, imported}}
	for text, want := range map[string]Group{"BOOK CLUB": club, "1@g.us": club, "imported": imported} {
		got, err := settings.FindGroup(text)
		must(t, err)
		equal(t, got, want)
	}
	for _, text := range []string{"", "Book"} {
		_, err := settings.FindGroup(text)
		mentions(t, err, `"Book club", "Imported"`)
	}
	only, err := (&Settings{Groups: []Group{club}}).FindGroup("")
	must(t, err)
	equal(t, only, club)
	_, err = new(Settings).FindGroup("")
	mentions(t, err, "beckon groups add")
	for address, want := range map[chat.Address]bool{"1@g.us": true, "2@g.us": false, "": false} {
		_, listed := settings.Listed(address)
		equal(t, listed, want)
	}
}
