package daemon

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const linkWarning = "link:"

// linkEvents commits what the link reports.
type linkEvents struct{ *Bot }

func (e linkEvents) Message(ctx context.Context, message chat.Message) error {
	// The message may be the first question in a group that was listed a moment ago.
	if err := e.members.followSettings(ctx); err != nil {
		return err
	}
	return e.inbox.Receive(ctx, message)
}

func (e linkEvents) Rooms(ctx context.Context, rooms []chat.Room) error {
	if err := e.members.setRooms(ctx, rooms); err != nil {
		return err
	}
	return e.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { e.Log.Info("groups read", "count", len(rooms)) })
		for _, room := range rooms {
			if err := tx.ObserveTimer(ctx, room.Address, room.Lifetime, tx.Now()); err != nil {
				return err
			}
		}
		if err := e.warnOfMissingRooms(ctx, tx, rooms); err != nil {
			return err
		}
		return tx.SetRooms(ctx, rooms)
	})
}

func (e linkEvents) Room(ctx context.Context, room chat.Room) error {
	if err := e.members.setRoom(ctx, room); err != nil {
		return err
	}
	return e.DB.Write(ctx, func(tx *store.Tx) error {
		now := tx.Now()
		before, known, err := tx.Room(ctx, room.Address)
		if err != nil {
			return err
		}
		// The link reports each change as it happens, so the timer had its old value until now.
		if known {
			if err := tx.ObserveTimer(ctx, room.Address, before.Lifetime, now); err != nil {
				return err
			}
		}
		if err := tx.ObserveTimer(ctx, room.Address, room.Lifetime, now); err != nil {
			return err
		}
		return tx.SetRoom(ctx, room)
	})
}

func (e linkEvents) Demoted(ctx context.Context, address chat.Address, people []chat.Person) error {
	return e.DB.Write(ctx, func(tx *store.Tx) error {
		for _, person := range people {
			if err := tx.RemoveAdmin(ctx, address, person); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e linkEvents) Left(ctx context.Context, address chat.Address) error {
	if err := e.members.setRoom(ctx, chat.Room{Address: address}); err != nil {
		return err
	}
	return e.DB.Write(ctx, func(tx *store.Tx) error {
		if err := e.warnOfRemoval(ctx, tx, address); err != nil {
			return err
		}
		return tx.RemoveRoom(ctx, address)
	})
}

func (e linkEvents) Account(ctx context.Context, account chat.Person) error {
	return e.DB.Write(ctx, func(tx *store.Tx) error { return tx.SetAccount(ctx, account) })
}

func (e linkEvents) Status(ctx context.Context, status chat.LinkStatus) error {
	return e.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { e.Log.Info("link", "state", status.State) })
		if status.State == chat.LinkUnlinked || status.State == chat.LinkLoggedOut {
			if err := tx.ClearSyncParts(ctx); err != nil {
				return err
			}
		}
		if status.State == chat.LinkConnected {
			tx.OnCommit(e.syncParts.bell.Ring)
			tx.OnCommit(e.heard.outbox.Ring)
			tx.OnCommit(e.connected.Ring)
			tx.OnCommit(e.heard.reminders.Ring)
			tx.OnCommit(e.heard.transfers.Ring)
			if err := tx.HastenPosts(ctx); err != nil {
				return err
			}
		}
		return tx.SetLinkStatus(ctx, status, tx.Now())
	})
}

func (e linkEvents) PhoneSeen(ctx context.Context, at time.Time) error {
	return e.DB.Write(ctx, func(tx *store.Tx) error {
		link, err := tx.Link(ctx)
		if err != nil {
			return err
		}
		// A backlog of messages can report an earlier time than the one that is stored.
		if at.Before(link.PhoneSeen) {
			return nil
		}
		now := tx.Now()
		if now.Sub(at) < phoneWarningAfter {
			if err := tx.ClearWarnings(ctx, phoneWarning, now); err != nil {
				return err
			}
		}
		return tx.SetPhoneSeen(ctx, at)
	})
}

func (e linkEvents) Trouble(ctx context.Context, text string) error {
	// The date is in the topic, so that the same trouble is told once a day.
	topic := linkWarning + e.DB.Now().Format(time.DateOnly) + ":" + text
	return e.warn(ctx, topic, func(say phrase.Warnings) string { return fmt.Sprintf(say.LinkTrouble, text) })
}
