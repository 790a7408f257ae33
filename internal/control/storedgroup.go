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

// noStoredGroup matches no row.
const noStoredGroup chat.GroupID = -1

// ErrNoSuchGroup is a name that is neither listed nor imported.
var ErrNoSuchGroup = errors.New("no such group")

// StoredGroup is a group with its ID in the store. One that isn't listed has the general settings,
// apart from the retention that it last had.
type StoredGroup struct {
	config.Group
	ID chat.GroupID
}

// Is reports whether the history goes by this name or id.
func (h StoredGroup) Is(nameOrID string) bool {
	return nameOrID != "" && (string(h.Address) == nameOrID || store.SameName(h.Name, nameOrID))
}

// StoredGroupID is a listed group's ID in the store. A group without one gets an ID that matches no row.
func StoredGroupID(ctx context.Context, db store.Reader, listed config.Group) (chat.GroupID, error) {
	group, found, err := db.FindGroup(ctx, listed.Name, listed.Address)
	if !found {
		return noStoredGroup, err
	}
	return group.ID, err
}

// StoredGroups are the listed groups, and then those that were imported or once listed and hold messages.
func StoredGroups(ctx context.Context, db store.Reader, settings *config.Settings) ([]StoredGroup, error) {
	var histories []StoredGroup
	for _, listed := range settings.Groups {
		id, err := StoredGroupID(ctx, db, listed)
		if err != nil {
			return nil, err
		}
		histories = append(histories, StoredGroup{listed, id})
	}
	stored, err := db.Groups(ctx)
	if err != nil {
		return nil, err
	}
	for _, group := range stored {
		if slices.ContainsFunc(histories, func(h StoredGroup) bool { return h.ID == group.ID }) {
			continue
		}
		unlisted := config.Group{Name: group.Name, Address: group.Address, Bot: settings.Bot}
		if unlisted.Bot.Retention, err = unlistedRetention(ctx, db, group, settings.Bot); err != nil {
			return nil, err
		}
		histories = append(histories, StoredGroup{unlisted, group.ID})
	}
	return histories, nil
}

// FindStoredGroup finds one of the Histories by name or id. An empty name means the only one.
func FindStoredGroup(ctx context.Context, db store.Reader, settings *config.Settings, nameOrID string) (StoredGroup, error) {
	histories, err := StoredGroups(ctx, db, settings)
	if err != nil {
		return StoredGroup{}, err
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
		return StoredGroup{}, fmt.Errorf("%w: none is listed or imported yet; name one with --group", ErrNoSuchGroup)
	case nameOrID == "":
		return StoredGroup{}, fmt.Errorf("say which group with --group: %s", strings.Join(names, ", "))
	}
	return StoredGroup{}, fmt.Errorf("%w as %q; there are %s", ErrNoSuchGroup, nameOrID, strings.Join(names, ", "))
}
