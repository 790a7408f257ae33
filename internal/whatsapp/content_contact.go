package whatsapp

import (
	"cmp"
	"strings"

	"github.com/emersion/go-vcard"
	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/lazyregexp"
)

// describeContacts gives each contact's name and details on a line.
func describeContacts(contacts ...*waE2E.ContactMessage) string {
	var lines []string
	for _, contact := range contacts {
		lines = append(lines, describeContact(contact))
	}
	return joinLines(lines...)
}

func describeContact(contact *waE2E.ContactMessage) string {
	details := readVCard(contact.GetVcard())
	name := cmp.Or(contact.GetDisplayName(), details.Value(vcard.FieldFormattedName))
	parts := []string{name}
	for _, field := range []struct{ name, label string }{
		{vcard.FieldTelephone, ""},
		{vcard.FieldEmail, ""},
		{vcard.FieldURL, ""},
		{vcard.FieldNickname, "nickname: "},
		{vcard.FieldOrganization, "company: "},
		{vcard.FieldTitle, "job: "},
		{vcard.FieldAddress, "address: "},
		{vcard.FieldBirthday, "birthday: "},
		{vcard.FieldNote, "note: "},
		{"X-WA-BIZ-NAME", "business: "},
		{"X-WA-BIZ-DESCRIPTION", "about: "},
	} {
		for _, value := range details.Values(field.name) {
			// Semicolons divide an address or a company into parts, of which many are empty.
			value = strings.NewReplacer(`\;`, ";", ";", " ").Replace(value)
			value = strings.Join(strings.Fields(value), " ")
			if value != "" && value != name {
				parts = append(parts, field.label+value)
			}
		}
	}
	return joinNonEmpty(", ", parts)
}

// untypedParameter finds a parameter in the style of vCard 2.1, such as CELL in "TEL;CELL:".
var untypedParameter = lazyregexp.New(`(?m)^([^:\n]*);([\w-]+):`)

// readVCard returns as much of a vCard as can be read.
func readVCard(text string) vcard.Card {
	// The library skips a line whose last parameter has no name, and a whole card that has no first line.
	text = "BEGIN:VCARD\n" + untypedParameter.ReplaceAllString(text, "$1;TYPE=$2:")
	// After an error, such as a missing last line, the card still has the fields that came before.
	details, _ := vcard.NewDecoder(strings.NewReader(text)).Decode()
	return details
}
