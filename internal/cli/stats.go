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

func (c statsCommand) Run(ctx context.Context, s *session) error {
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	histories, err := c.groupsToCount(ctx, core)
	if err != nil {
		return err
	}
	report := struct {
		Groups []control.Stats `json:"groups"`
	}{[]control.Stats{}}
	rows := [][]string{{"MESSAGES", "MEMBERS", "ANSWERS", "FAILURES", "TODAY", "IN ALL", "GROUP"}}
	for _, history := range histories {
		stats, err := control.ReadStoredGroupStats(ctx, core.DB.Reader, history)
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

// groupsToCount are the groups to count: the one that was named, or all that the dashboard shows.
func (c statsCommand) groupsToCount(ctx context.Context, core *daemon.Core) ([]control.StoredGroup, error) {
	settings := core.Settings.Current()
	if c.Group == "" {
		return control.StoredGroups(ctx, core.DB.Reader, settings)
	}
	history, err := control.FindStoredGroup(ctx, core.DB.Reader, settings, c.Group)
	if err != nil {
		return nil, err
	}
	return []control.StoredGroup{history}, nil
}
