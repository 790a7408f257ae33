package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
)

// Listed finds the listed group that has this address.
func (s *Settings) Listed(address chat.Address) (Group, bool) {
	name, notified := address.PhoneGroupName()
	for _, group := range s.Groups {
		if address != "" && group.Address == address || notified && s.IsPhoneGroup(group) && sameName(group.Name, name) {
			return group, true
		}
	}
	return Group{}, false
}

// FindGroup finds a listed group by its id or its name, in any letter case. "" means the only group.
func (s *Settings) FindGroup(nameOrID string) (Group, error) {
	if len(s.Groups) == 0 {
		return Group{}, errors.New(`no group is listed yet; add one with "beckon groups add NAME"`)
	}
	if nameOrID == "" && len(s.Groups) == 1 {
		return s.Groups[0], nil
	}
	if group, ok := s.Listed(chat.Address(strings.ToLower(strings.TrimSpace(nameOrID)))); ok {
		return group, nil
	}
	var choices []string
	for _, group := range s.Groups {
		if sameName(group.Name, nameOrID) {
			return group, nil
		}
		choices = append(choices, group.Name)
	}
	if nameOrID == "" {
		return Group{}, fmt.Errorf("several groups are listed; name one of %s", quoteAll(choices))
	}
	return Group{}, fmt.Errorf("no listed group is called %s; name one of %s", quote(nameOrID), quoteAll(choices))
}

// MayCall reports whether the person may call the bot. Anyone can take another's name, so a name
// counts only when the source knows nothing better.
func (b Bot) MayCall(person chat.Person) bool {
	return len(b.Callers) == 0 || slices.ContainsFunc(b.Callers, func(caller string) bool {
		if !person.HasAccount() {
			return sameName(caller, person.Name)
		}
		phone, err := ParsePhone(caller)
		return err == nil && phone == person.Phone
	})
}

func (g Group) clashes(other Group) bool {
	return g.Address != "" && g.Address == other.Address || sameName(g.Name, other.Name)
}

// nameOrAddress gives a group with no visible name something to be called by.
func nameOrAddress(name string, address chat.Address) string {
	if squeeze(name) == "" {
		return string(address)
	}
	return name
}

// SameGroupName reports whether the settings take two names for one group's.
func SameGroupName(a, b string) bool { return sameName(a, b) }
