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
	// announcers take the place of accounts for the messages of announcementGroup, which may be zero.
	announcementGroup chat.GroupID
	announcers        []chat.Person
	// ownAccount is the linked one, and botPrefix what the bot's posts from it begin with.
	ownAccount chat.Person
	botPrefix  string
}

// Read returns a group's organisers. There are none where that would tell no message from another: in a group that is
// known only from a phone's notifications, and in one whose members are all organisers.
func Read(ctx context.Context, db store.Reader, settings *config.Settings, id chat.GroupID) (Set, error) {
	return ReadWithAnnouncers(ctx, db, settings, id, 0)
}

// ReadWithAnnouncers is Read for a group that may draw on an announcement group, whose messages go by that group's own
// admins. The announcement group is zero if there is none.
func ReadWithAnnouncers(
	ctx context.Context, db store.Reader, settings *config.Settings, id, announcementGroup chat.GroupID,
) (Set, error) {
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
	listed, _ := settings.Listed(stored.Address)
	set := Set{ownAccount: link.Account, botPrefix: strings.TrimSpace(listed.Bot.Prefix)}
	if set.accounts, err = readAccounts(ctx, db, settings, id, link.Account); err != nil {
		return Set{}, err
	}
	if announcementGroup != 0 {
		set.announcementGroup = announcementGroup
		set.announcers, err = readAccounts(ctx, db, settings, announcementGroup, link.Account)
		return set, err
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

// readAccounts returns the owners and a group's admins.
func readAccounts(
	ctx context.Context, db store.Reader, settings *config.Settings, id chat.GroupID, ownAccount chat.Person,
) ([]chat.Person, error) {
	group, err := db.Group(ctx, id)
	if err != nil {
		return nil, err
	}
	admins, err := db.Admins(ctx, group.Address)
	if err != nil {
		return nil, err
	}
	// A dedicated number is often an admin, but all that it writes is the bot's.
	accounts := slices.DeleteFunc(admins, ownAccount.Is)
	if settings.WhatsApp.OwnNumber && ownAccount.HasAccount() {
		accounts = append(accounts, ownAccount)
	}
	for _, phone := range settings.Owners {
		accounts = append(accounts, chat.Person{Phone: phone})
	}
	return accounts, nil
}

// IsEmpty reports whether no message can be an organiser's.
func (s Set) IsEmpty() bool { return len(s.accounts) == 0 && len(s.announcers) == 0 }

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
	if s.announcementGroup != 0 && m.Group == s.announcementGroup {
		return slices.ContainsFunc(s.announcers, m.Sender.Is)
	}
	return s.has(m.Sender.Person)
}

func (s Set) has(person chat.Person) bool { return slices.ContainsFunc(s.accounts, person.Is) }
