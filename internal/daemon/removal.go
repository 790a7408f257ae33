package daemon

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// warnOfRemoval tells the owner that the account has lost a listed group. It must come just before the room is
// removed, in the same transaction: only a room that is stored can be lost, so each loss is told exactly once.
func (c *Core) warnOfRemoval(ctx context.Context, tx *store.Tx, address chat.Address) error {
	listed, isListed := c.Settings.Current().Listed(address)
	if !isListed {
		return nil
	}
	_, wasMember, err := tx.Room(ctx, address)
	if err != nil {
		return err
	}
	if !wasMember {
		return nil
	}
	topic := store.RemovalTopic(address)
	if err := tx.ClearWarnings(ctx, topic, store.Forever()); err != nil {
		return err
	}
	// Members choose a group's name, and it must not add lines to the warning.
	name := `"` + strings.Join(strings.Fields(listed.Name), " ") + `"`
	return c.warnIn(ctx, tx, topic, func(say phrase.Warnings) string { return fmt.Sprintf(say.Removed, name) })
}

// warnOfMissingRooms is warnOfRemoval for each listed group that is not among all the account's rooms. That is how
// a removal shows that happened while the bot was stopped.
func (c *Core) warnOfMissingRooms(ctx context.Context, tx *store.Tx, rooms []chat.Room) error {
	for _, listed := range c.Settings.Current().Groups {
		if slices.ContainsFunc(rooms, func(room chat.Room) bool { return room.Address == listed.Address }) {
			continue
		}
		if err := c.warnOfRemoval(ctx, tx, listed.Address); err != nil {
			return err
		}
	}
	return nil
}
