package setup

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// RetentionCut is what a shorter retention would erase for good.
type RetentionCut struct {
	Retention time.Duration
	// Groups are those that would lose messages at once.
	Groups []GroupCut
}

// GroupCut is how many of its members' messages one group would lose.
type GroupCut struct {
	Name     string
	Messages int
}

// Messages counts those of all the groups.
func (c RetentionCut) Messages() int {
	total := 0
	for _, group := range c.Groups {
		total += group.Messages
	}
	return total
}

// FindRetentionCut compares the settings before and after a change of one retention. It reports false unless some
// messages, stored or still to come, would be kept for a shorter time.
func FindRetentionCut(
	ctx context.Context, db *store.DB, before, after *config.Settings,
) (cut RetentionCut, isShorter bool, err error) {
	if shortens(before.Bot.Retention, after.Bot.Retention) {
		cut.Retention = after.Bot.Retention
	}
	// These take in the imported histories, which follow the retention for all groups without being listed.
	groupsBefore, err := control.StoredGroups(ctx, db.Reader, before)
	if err != nil {
		return RetentionCut{}, false, err
	}
	groupsAfter, err := control.StoredGroups(ctx, db.Reader, after)
	if err != nil {
		return RetentionCut{}, false, err
	}
	for _, group := range groupsAfter {
		if !shortens(retentionOf(group, groupsBefore), group.Bot.Retention) {
			continue
		}
		cut.Retention = group.Bot.Retention
		messages, err := countOlder(ctx, db, group.ID, cut.Retention)
		if err != nil {
			return RetentionCut{}, false, err
		}
		if messages > 0 {
			cut.Groups = append(cut.Groups, GroupCut{group.Name, messages})
		}
	}
	return cut, cut.Retention > 0, nil
}

// HistoryLoss is how many messages a removed group would lose if it were listed again. It has kept the retention
// that it last had, and would get the one for all groups.
type HistoryLoss struct {
	Messages int
	// Retention is written as the setting takes it.
	Retention string
}

func findLossOnListing(
	ctx context.Context, db *store.DB, settings *config.Settings, address chat.Address,
) (HistoryLoss, error) {
	groups, err := control.StoredGroups(ctx, db.Reader, settings)
	if err != nil {
		return HistoryLoss{}, err
	}
	general := settings.Bot.Retention
	i := slices.IndexFunc(groups, func(group control.StoredGroup) bool { return group.Address == address })
	if i < 0 || !shortens(groups[i].Bot.Retention, general) {
		return HistoryLoss{}, nil
	}
	messages, err := countOlder(ctx, db, groups[i].ID, general)
	if err != nil {
		return HistoryLoss{}, err
	}
	return HistoryLoss{Messages: messages, Retention: config.FormatRetention(general)}, nil
}

func countOlder(ctx context.Context, db *store.DB, group chat.GroupID, age time.Duration) (int, error) {
	return db.CountBetween(ctx, group, store.Position{}, store.Before(db.Now().Add(-age)))
}

// shortens compares two retentions, of which zero is the longest.
func shortens(before, after time.Duration) bool {
	return after > 0 && (before == 0 || after < before)
}

// retentionOf finds the retention that a group has among others. It is zero if the group is not among them.
func retentionOf(group control.StoredGroup, others []control.StoredGroup) time.Duration {
	for _, other := range others {
		// The listed groups that have nothing stored share one ID, and differ in their names.
		if other.ID == group.ID && other.Name == group.Name {
			return other.Bot.Retention
		}
	}
	return 0
}
