package cli

import (
	"context"
	"fmt"
	"strconv"

	"beckon/internal/control"
	"beckon/internal/daemon"
)

type statsCommand struct {
	Group string `help:"A listed or imported group's name or id (default: all groups)."`
	jsonFlag
}

// statsReport's JSON is a public interface.
type statsReport struct {
	Groups []control.Stats `json:"groups"`
}

func (c statsCommand) Run(ctx context.Context, s *session) error {
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	groups, err := c.groupsToCount(ctx, core)
	if err != nil {
		return err
	}
	report := statsReport{Groups: []control.Stats{}}
	rows := [][]string{{"MESSAGES", "MEMBERS", "ANSWERS", "FAILURES", "TODAY", "IN ALL", "GROUP"}}
	for _, group := range groups {
		stats, err := control.ReadStoredGroupStats(ctx, core.DB.Reader, group)
		if err != nil {
			return err
		}
		report.Groups = append(report.Groups, stats)
		rows = append(rows, []string{
			strconv.Itoa(stats.Messages), strconv.Itoa(stats.Members),
			strconv.Itoa(stats.Answers), strconv.Itoa(stats.Failures),
			fmt.Sprintf("$%.2f", stats.CostToday), fmt.Sprintf("$%.2f", stats.Cost), stats.Name,
		})
	}
	if c.JSON {
		return printJSON(s.out, report)
	}
	return s.printTable(rows)
}

// groupsToCount returns the group that was named, or else all that the dashboard shows.
func (c statsCommand) groupsToCount(ctx context.Context, core *daemon.Core) ([]control.StoredGroup, error) {
	settings := core.Settings.Current()
	if c.Group == "" {
		return control.StoredGroups(ctx, core.DB.Reader, settings)
	}
	group, err := control.FindStoredGroup(ctx, core.DB.Reader, settings, c.Group)
	if err != nil {
		return nil, err
	}
	return []control.StoredGroup{group}, nil
}
