package web

import (
	"cmp"
	"context"
	"slices"

	"beckon/internal/config"
	"beckon/internal/control"
)

// tab is one group in the row of tabs. The group is listed, or has a stored history.
type tab struct {
	control.StoredGroup
	// Key names the group in addresses and forms.
	Key                  string
	Listed, Current, Off bool
	NotAMember           bool
}

// findTab finds a group by its key, or else by its name. An empty key means the first group.
func findTab(tabs []tab, key string) (index int, found bool) {
	if key == "" {
		return 0, len(tabs) > 0
	}
	// The key of an imported group is its name, which a listed group may have too.
	index = slices.IndexFunc(tabs, func(t tab) bool { return t.Key == key })
	if index < 0 {
		index = slices.IndexFunc(tabs, func(t tab) bool { return t.HasNameOrID(key) })
	}
	return index, index >= 0
}

func (s *Server) readTabs(ctx context.Context, settings *config.Settings, status control.Status) ([]tab, error) {
	groups, err := control.StoredGroups(ctx, s.DB.Reader, settings)
	if err != nil {
		return nil, err
	}
	tabs := make([]tab, len(groups))
	for i, group := range groups {
		// The listed groups come first, in the same order as in the status.
		listed := i < len(status.Groups)
		tabs[i] = tab{
			StoredGroup: group,
			Key:         cmp.Or(string(group.Address), group.Name),
			Listed:      listed,
			Off:         listed && status.Groups[i].Off,
			NotAMember:  listed && status.Groups[i].NotAMember,
		}
	}
	return tabs, nil
}
