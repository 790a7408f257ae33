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
	// The phone's notifications carry no id, so its groups are matched by name.
	name, isFromPhone := address.PhoneGroupName()
	for _, group := range s.Groups {
		matchesByID := address != "" && group.Address == address
		matchesByName := isFromPhone && s.IsPhoneGroup(group) && sameName(group.Name, name)
		if matchesByID || matchesByName {
			return group, true
		}
	}
	return Group{}, false
}

// ListedAs finds the listed group that a stored one is: by its address, or by its name if either has no address.
func (s *Settings) ListedAs(name string, address chat.Address) (Group, bool) {
	if group, isListed := s.Listed(address); isListed {
		return group, true
	}
	for _, group := range s.Groups {
		lacksAddress := address == "" || group.Address == ""
		if lacksAddress && sameName(group.Name, name) {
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
	address := chat.Address(strings.ToLower(strings.TrimSpace(nameOrID)))
	if group, ok := s.Listed(address); ok {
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

// MayCall reports whether the person may call the bot. Without a list of callers, anyone may.
func (b Bot) MayCall(person chat.Person) bool {
	if len(b.Callers) == 0 {
		return true
	}
	return slices.ContainsFunc(b.Callers, func(caller string) bool { return matchesCaller(person, caller) })
}

// matchesCaller compares a person with one entry of "callers". Anyone can take another's name, so a name
// counts only when the source doesn't know the person's account.
func matchesCaller(person chat.Person, caller string) bool {
	if !person.HasAccount() {
		return sameName(caller, person.Name)
	}
	phone, err := ParsePhone(caller)
	if err != nil {
		return false
	}
	return phone == person.Phone
}

// clashes reports whether two groups share an id or a name, and so can't both be listed.
func (g Group) clashes(other Group) bool {
	sameID := g.Address != "" && g.Address == other.Address
	return sameID || sameName(g.Name, other.Name)
}

// isSame reports whether two readings of the settings gave the same group.
func (g Group) isSame(other Group) bool { return g.Address == other.Address && g.clashes(other) }

// nameOrAddress returns the name, or the address if the name has no visible character.
func nameOrAddress(name string, address chat.Address) string {
	if withoutSpaces(name) == "" {
		return string(address)
	}
	return name
}

// SameGroupName reports whether two spellings count as the same group's name.
func SameGroupName(a, b string) bool { return sameName(a, b) }

// WrittenNames returns the ways in which a stored message can call the bot: by its tag, or by a trigger.
func (b Bot) WrittenNames() []string {
	return append([]string{"@" + b.Name}, b.Triggers...)
}
