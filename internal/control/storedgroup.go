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

// HasNameOrID reports whether the group goes by this name or id.
func (g StoredGroup) HasNameOrID(nameOrID string) bool {
	if nameOrID == "" {
		return false
	}
	return string(g.Address) == nameOrID || store.SameName(g.Name, nameOrID)
}

// StoredGroupID is a listed group's ID in the store. A group without one gets an ID that matches no row.
func StoredGroupID(ctx context.Context, db store.Reader, listed config.Group) (chat.GroupID, error) {
	group, found, err := db.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return noStoredGroup, err
	}
	if !found {
		return noStoredGroup, nil
	}
	return group.ID, nil
}

// StoredGroups are the listed groups, and then those that were imported or once listed and hold messages or
// lessons.
func StoredGroups(ctx context.Context, db store.Reader, settings *config.Settings) ([]StoredGroup, error) {
	var groups []StoredGroup
	for _, listed := range settings.Groups {
		id, err := StoredGroupID(ctx, db, listed)
		if err != nil {
			return nil, err
		}
		groups = append(groups, StoredGroup{listed, id})
	}
	stored, err := db.Groups(ctx)
	if err != nil {
		return nil, err
	}
	for _, group := range stored {
		if slices.ContainsFunc(groups, func(g StoredGroup) bool { return g.ID == group.ID }) {
			continue
		}
		unlisted := config.Group{Name: group.Name, Address: group.Address, Bot: settings.Bot}
		unlisted.Bot.Retention, err = unlistedRetention(ctx, db, group, settings.Bot)
		if err != nil {
			return nil, err
		}
		groups = append(groups, StoredGroup{unlisted, group.ID})
	}
	return groups, nil
}

// FindStoredGroup finds one of the StoredGroups by name or id. An empty name means the only one.
func FindStoredGroup(
	ctx context.Context, db store.Reader, settings *config.Settings, nameOrID string,
) (StoredGroup, error) {
	groups, err := StoredGroups(ctx, db, settings)
	if err != nil {
		return StoredGroup{}, err
	}
	if nameOrID == "" && len(groups) == 1 {
		return groups[0], nil
	}
	names := make([]string, len(groups))
	for i, group := range groups {
		if group.HasNameOrID(nameOrID) {
			return group, nil
		}
		names[i] = fmt.Sprintf("%q", group.Name)
	}
	switch {
	case len(groups) == 0:
		return StoredGroup{}, fmt.Errorf("%w: none is listed or imported yet; name one with --group", ErrNoSuchGroup)
	case nameOrID == "":
		return StoredGroup{}, fmt.Errorf("say which group with --group: %s", strings.Join(names, ", "))
	}
	return StoredGroup{}, fmt.Errorf("%w as %q; there are %s", ErrNoSuchGroup, nameOrID, strings.Join(names, ", "))
}
