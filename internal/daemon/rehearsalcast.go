package daemon

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	rehearsalCommunity     chat.Address = "3@g.us"
	announcementGroupTitle string       = "Our community"
)

// Cast has the names of the speakers in a rehearsal's groups.
type Cast struct {
	// Members are in the group, and Admins are some of them.
	Members []string
	Admins  []string
	// Announcers are the admins of a community whose announcements the group reads. Without any, there is no community.
	Announcers []string
}

func (c Cast) hasCommunity() bool { return len(c.Announcers) > 0 }

// adaptSettings lists the announcement group if there is one. The bot only listens there.
func (c Cast) adaptSettings(settings config.Settings) config.Settings {
	if !c.hasCommunity() {
		return settings
	}
	reader := settings.Groups[0]
	source := config.Group{Name: announcementGroupTitle, Address: RehearsalAnnouncements, Bot: reader.Bot}
	source.Bot.Mode = config.ModeObserve
	reader.Bot.ReadAnnouncements = true
	settings.Groups = []config.Group{reader, source}
	return settings
}

// setRooms stores the groups as WhatsApp would report them.
func (r *Rehearsal) setRooms(ctx context.Context, cast Cast) error {
	group := chat.Room{
		Address: RehearsalGroup, Name: r.settings.Current().Groups[0].Name,
		Members: r.participants(cast.Members, cast.Admins),
	}
	if !cast.hasCommunity() {
		return r.setRoom(ctx, group)
	}
	group.Community = rehearsalCommunity
	if err := r.setRoom(ctx, group); err != nil {
		return err
	}
	return r.setRoom(ctx, chat.Room{
		Address: RehearsalAnnouncements, Name: announcementGroupTitle, Community: rehearsalCommunity,
		Announcements: true, AdminsOnly: true, Members: r.participants(cast.Announcers, cast.Announcers),
	})
}

func (r *Rehearsal) setRoom(ctx context.Context, room chat.Room) error {
	return r.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.SetRoom(ctx, room); err != nil {
			return err
		}
		return tx.SetRoomMembers(ctx, room, r.settings.Current().WhatsApp.OwnNumber)
	})
}

// participants returns the bot and some speakers.
func (r *Rehearsal) participants(speakers, admins []string) []chat.Participant {
	participants := []chat.Participant{{Person: chat.Person{Phone: rehearsalBot}}}
	for _, name := range speakers {
		isSpeaker := func(admin string) bool { return store.NameKey(admin) == store.NameKey(name) }
		participant := chat.Participant{Person: r.Speaker(name), Admin: slices.ContainsFunc(admins, isSpeaker)}
		participants = append(participants, participant)
	}
	return participants
}
