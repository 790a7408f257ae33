package setup

import (
	"context"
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
	if control.Shortens(before.Bot.Retention, after.Bot.Retention) {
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
		if !control.Shortens(retentionOf(group, groupsBefore), group.Bot.Retention) {
			continue
		}
		cut.Retention = group.Bot.Retention
		messages, err := control.CountOlder(ctx, db.Reader, group.ID, cut.Retention)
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
	loss, err := control.FindLossOnListing(ctx, db.Reader, settings, "", address)
	if err != nil {
		return HistoryLoss{}, err
	}
	return HistoryLoss{Messages: loss.Messages, Retention: config.FormatRetention(settings.Bot.Retention)}, nil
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
