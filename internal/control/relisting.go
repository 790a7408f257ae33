package control

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// RetentionLoss is what a group that was removed would lose if it were listed again under the retention for all groups.
type RetentionLoss struct {
	Messages int
	// Own is the retention that the group's history has had since it was removed.
	Own time.Duration
}

// FindLossOnListing counts the messages that would be erased if a group were listed under this name and address.
// Either may be empty.
func FindLossOnListing(
	ctx context.Context, db store.Reader, settings *config.Settings, name string, address chat.Address,
) (RetentionLoss, error) {
	stored, found, err := db.FindGroup(ctx, name, address)
	if err != nil {
		return RetentionLoss{}, err
	}
	if !found {
		return RetentionLoss{}, nil
	}
	groups, err := StoredGroups(ctx, db, settings)
	if err != nil {
		return RetentionLoss{}, err
	}
	general := settings.Bot.Retention
	i := slices.IndexFunc(groups, func(group StoredGroup) bool { return group.ID == stored.ID })
	isUnlisted := i >= len(settings.Groups) // The listed groups come first.
	if !isUnlisted || !Shortens(groups[i].Bot.Retention, general) {
		return RetentionLoss{}, nil
	}
	messages, err := CountOlder(ctx, db, stored.ID, general)
	if err != nil {
		return RetentionLoss{}, err
	}
	return RetentionLoss{Messages: messages, Own: groups[i].Bot.Retention}, nil
}

// ListWithoutLoss adds a group to the settings. If the retention for all groups would erase some of its history, the
// group keeps the retention that it had, and ListWithoutLoss reports true.
func ListWithoutLoss(
	ctx context.Context, db store.Reader, home config.Home, settings *config.Settings, group config.Group,
) (keptRetention bool, err error) {
	loss, err := FindLossOnListing(ctx, db, settings, group.Name, group.Address)
	if err != nil {
		return false, err
	}
	if loss.Messages == 0 {
		return false, config.AddGroup(home, group.Name, group.Address)
	}
	return true, config.AddGroupWithRetention(home, group.Name, group.Address, loss.Own)
}

// CountOlder counts the members' messages in a group that are past an age.
func CountOlder(ctx context.Context, db store.Reader, group chat.GroupID, age time.Duration) (int, error) {
	return db.CountBetween(ctx, group, store.Position{}, store.Before(db.Now().Add(-age)))
}

// Shortens compares two retentions, of which zero is the longest.
func Shortens(before, after time.Duration) bool {
	return after > 0 && (before == 0 || after < before)
}
