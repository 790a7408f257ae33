package cli

import (
	"context"

	"beckon/internal/control"
)

type listsCommand struct {
	storedGroupsFlag
	jsonFlag
}

func (c listsCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	lists, err := control.Lists(ctx, core.DB.Reader, groups...)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, lists)
	}
	rows := [][]string{{"GROUP", "LIST", "ADDED", "BY", "ITEM"}}
	for _, list := range lists {
		for _, item := range list.Items {
			rows = append(rows, []string{list.Group, list.Title, formatTime(item.Time), item.Author, item.Text})
		}
	}
	return s.printTable(rows)
}
