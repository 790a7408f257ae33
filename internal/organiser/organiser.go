// Package organiser tells which of a group's messages an owner or one of its present admins wrote.
package organiser

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Set is the organisers of one group. The zero Set has none.
type Set struct {
	accounts []chat.Person
	// ownAccount is the linked one, and botPrefix what the bot's posts from it begin with.
	ownAccount chat.Person
	botPrefix  string
}

// Read returns a group's organisers. There are none where that would tell no message from another: in a group that is
// known only from a phone's notifications, and in one whose members are all organisers.
func Read(ctx context.Context, db store.Reader, settings *config.Settings, id chat.GroupID) (Set, error) {
	stored, err := db.Group(ctx, id)
	if err != nil {
		return Set{}, err
	}
	if settings.IsPhoneGroup(config.Group{Name: stored.Name, Address: stored.Address}) {
		return Set{}, nil
	}
	link, err := db.Link(ctx)
	if err != nil {
		return Set{}, err
	}
	admins, err := db.Admins(ctx, stored.Address)
	if err != nil {
		return Set{}, err
	}
	listed, _ := settings.Listed(stored.Address)
	set := Set{ownAccount: link.Account, botPrefix: strings.TrimSpace(listed.Bot.Prefix)}
	// A dedicated number is often an admin, but all that it writes is the bot's.
	set.accounts = slices.DeleteFunc(admins, link.Account.Is)
	if settings.WhatsApp.OwnNumber && link.Account.HasAccount() {
		set.accounts = append(set.accounts, link.Account)
	}
	for _, phone := range settings.Owners {
		set.accounts = append(set.accounts, chat.Person{Phone: phone})
	}

	members, isKnown, err := db.CurrentMembers(ctx, id)
	if err != nil {
		return Set{}, err
	}
	isOrdinary := func(member store.Member) bool { return !set.has(member.Person) }
	if isKnown && !slices.ContainsFunc(members, isOrdinary) {
		return Set{}, nil
	}
	return set, nil
}

// IsEmpty reports whether no message can be an organiser's.
func (s Set) IsEmpty() bool { return len(s.accounts) == 0 }

// Wrote reports whether a message is an organiser's own words.
func (s Set) Wrote(m store.Message) bool {
	// An import and a notification give only a name, which anyone can take, even if it is tied to an account now.
	if m.Source != chat.SourceWhatsApp || m.Forwarded {
		return false
	}
	// On the owner's own number, only the prefix tells a bot on another device from the owner.
	if m.Sender.Is(s.ownAccount) && s.botPrefix != "" && strings.HasPrefix(m.Text, s.botPrefix) {
		return false
	}
	return s.has(m.Sender.Person)
}

func (s Set) has(person chat.Person) bool { return slices.ContainsFunc(s.accounts, person.Is) }
