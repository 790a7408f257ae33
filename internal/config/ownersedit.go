package config

import (
	"errors"
	"fmt"
	"slices"
)

// ErrOnlyOwner means that a removal would leave a dedicated number with no owner.
var ErrOnlyOwner = errors.New("the bot's number needs an owner; add another owner first, and then remove this one")

// AddOwner adds a number, as digits, to the owners that the file has now.
func (l *Live) AddOwner(phone string) error {
	return l.editOwners(func(owners []string) []string {
		if slices.Contains(owners, phone) {
			return owners
		}
		return append(owners, phone)
	})
}

// RemoveOwner takes a number, as digits, from the owners that the file has now. It may fail with ErrOnlyOwner.
func (l *Live) RemoveOwner(phone string) error {
	return l.editOwners(func(owners []string) []string {
		return slices.DeleteFunc(owners, func(owner string) bool { return owner == phone })
	})
}

// editOwners reads and writes the list under one lock, so that two removals at once can't leave it empty.
func (l *Live) editOwners(change func(owners []string) []string) error {
	if variable := l.OverridingVariable("owners"); variable != "" {
		return fmt.Errorf("the owners are set by %s, which overrides the file; change that variable", variable)
	}
	reading := l.newLoader()
	return edit(reading.home, func(doc document) (string, error) {
		current, err := reading.readDraft(doc)
		if err != nil {
			return "", err
		}
		owners := change(slices.Clone(current.Owners))
		if slices.Equal(owners, current.Owners) {
			return doc.text, nil
		}
		current.Owners = owners
		if current.LacksOwner() {
			return "", ErrOnlyOwner
		}
		written := make([]string, len(owners))
		for i, phone := range owners {
			written[i] = "+" + phone
		}
		return doc.withSetting("owners", literal(written)), nil
	})
}
