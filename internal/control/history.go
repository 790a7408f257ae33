package control

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// noHistory matches no row.
const noHistory chat.GroupID = -1

// ErrNoSuchGroup is a name that is neither listed nor imported.
var ErrNoSuchGroup = errors.New("no such group")

// History is a group with its ID in the store. One that isn't listed has the general settings,
// apart from the retention that it last had.
type History struct {
	config.Group
	ID chat.GroupID
}

// Is reports whether the history goes by this name or id.
func (h History) Is(nameOrID string) bool {
	return nameOrID != "" && (string(h.Address) == nameOrID || store.SameName(h.Name, nameOrID))
}

// HistoryID is a listed group's ID in the store. A group without one gets an ID that matches no row.
func HistoryID(ctx context.Context, db store.Reader, listed config.Group) (chat.GroupID, error) {
	group, found, err := db.FindGroup(ctx, listed.Name, listed.Address)
	if !found {
		return noHistory, err
	}
	return group.ID, err
}

// Histories are the listed groups, and then those that were imported or once listed and hold messages.
func Histories(ctx context.Context, db store.Reader, settings *config.Settings) ([]History, error) {
	var histories []History
	for _, listed := range settings.Groups {
		id, err := HistoryID(ctx, db, listed)
		if err != nil {
			return nil, err
		}
		histories = append(histories, History{listed, id})
	}
	stored, err := db.Groups(ctx)
	if err != nil {
		return nil, err
	}
	for _, group := range stored {
		if slices.ContainsFunc(histories, func(h History) bool { return h.ID == group.ID }) {
			continue
		}
		unlisted := config.Group{Name: group.Name, Address: group.Address, Bot: settings.Bot}
		if unlisted.Bot.Retention, err = unlistedRetention(ctx, db, group, settings.Bot); err != nil {
			return nil, err
		}
		histories = append(histories, History{unlisted, group.ID})
	}
	return histories, nil
}

// FindHistory finds one of the Histories by name or id. An empty name means the only one.
func FindHistory(ctx context.Context, db store.Reader, settings *config.Settings, nameOrID string) (History, error) {
	histories, err := Histories(ctx, db, settings)
	if err != nil {
		return History{}, err
	}
	names := make([]string, len(histories))
	for i, h := range histories {
		if nameOrID == "" && len(histories) == 1 || h.Is(nameOrID) {
			return h, nil
		}
		names[i] = fmt.Sprintf("%q", h.Name)
	}
	switch {
	case len(histories) == 0:
		return History{}, fmt.Errorf("%w: none is listed or imported yet; name one with --group", ErrNoSuchGroup)
	case nameOrID == "":
		return History{}, fmt.Errorf("say which group with --group: %s", strings.Join(names, ", "))
	}
	return History{}, fmt.Errorf("%w as %q; there are %s", ErrNoSuchGroup, nameOrID, strings.Join(names, ", "))
}
