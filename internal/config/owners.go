package config

import (
	"slices"

	"beckon/internal/chat"
)

// IsOwner reports whether a person is listed in "owners" or, on the owner's own number, is the linked account.
// It never goes by name, which anyone can take.
func (s *Settings) IsOwner(person, account chat.Person) bool {
	if slices.Contains(s.Owners, person.Phone) {
		return true
	}
	return s.WhatsApp.OwnNumber && person.Is(account)
}

// LacksOwner reports whether the bot has a dedicated number, and nobody who may command it.
func (s *Settings) LacksOwner() bool {
	return s.WhatsApp.Enabled && !s.WhatsApp.OwnNumber && len(s.Owners) == 0
}

// OwnerChats are the only direct chats in which the bot listens or speaks: each owner's chat with
// a dedicated number or, on the owner's own number, the account's chat with itself.
func (s *Settings) OwnerChats(account chat.Person) []chat.Address {
	if !s.WhatsApp.Enabled || account.Phone == "" {
		return nil
	}
	if s.WhatsApp.OwnNumber {
		return []chat.Address{chat.PhoneAddress(account.Phone)}
	}
	chats := make([]chat.Address, len(s.Owners))
	for i, phone := range s.Owners {
		chats[i] = chat.PhoneAddress(phone)
	}
	return chats
}

// Numbers are the owners' and the callers' phone numbers, as digits.
func (s *Settings) Numbers() []string {
	numbers := slices.Clone(s.Owners)
	for _, group := range s.Groups {
		for _, caller := range group.Bot.Callers {
			phone, err := ParsePhone(caller)
			if err != nil {
				continue // This caller is a display name.
			}
			numbers = append(numbers, phone)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
