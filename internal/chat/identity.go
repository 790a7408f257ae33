// Package chat holds the values that all other packages share: people, rooms and messages.
package chat

import "strings"

// GroupID is a group's identity in the store. Its name and WhatsApp address are aliases of it.
type GroupID int64

// MemberID is a person's identity in the store. Their LID, number and names are aliases of it.
type MemberID int64

// MessageID is a stored message's identity in the store.
type MessageID int64

// Address names a chat as WhatsApp does, such as "120363000000000001@g.us".
type Address string

// PhoneAddress is the direct chat with a phone number, given as digits.
func PhoneAddress(phone string) Address { return Address(phone + "@s.whatsapp.net") }

// IsGroup tells a group from a direct chat, a newsletter or a broadcast.
func (a Address) IsGroup() bool { return strings.HasSuffix(string(a), "@g.us") }

// IsDirect reports whether the address is one that PhoneAddress gives.
func (a Address) IsDirect() bool {
	_, isPhoneGroup := a.PhoneGroupName()
	return !isPhoneGroup && strings.HasSuffix(string(a), "@s.whatsapp.net")
}

// Person is what a source knows of someone. Any field may be empty.
type Person struct {
	// LID is the digits of WhatsApp's hidden identity, without a device suffix.
	LID string
	// Phone is the digits of the international number, without "+".
	Phone string
	// Name is chosen by the person, so it never proves who they are.
	Name string
}

// Is reports whether both are the same WhatsApp account.
func (p Person) Is(other Person) bool {
	sameLID := p.LID != "" && p.LID == other.LID
	samePhone := p.Phone != "" && p.Phone == other.Phone
	return sameLID || samePhone
}

// HasAccount reports whether the person is known by more than a name.
func (p Person) HasAccount() bool { return p.LID != "" || p.Phone != "" }
