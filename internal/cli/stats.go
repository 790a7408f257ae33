package cli

import (
	"context"
	"fmt"
	"strconv"

	"beckon/internal/control"
)

type statsCommand struct {
	scopeFlag
	jsonFlag
}

func (c statsCommand) Run(ctx context.Context, s *session) error {
	core, scope, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	report := struct {
		Groups []control.Stats `json:"groups"`
	}{[]control.Stats{}}
	rows := [][]string{{"MESSAGES", "MEMBERS", "ANSWERS", "FAILURES", "TODAY", "IN ALL", "GROUP"}}
	for _, listed := range control.Groups(core.Settings.Current(), scope) {
		stats, err := control.ReadStats(ctx, core.DB.Reader, listed)
		if err != nil {
			return err
		}
		report.Groups = append(report.Groups, stats)
		rows = append(rows, []string{
			strconv.Itoa(stats.Messages), strconv.Itoa(stats.Members), strconv.Itoa(stats.Answers), strconv.Itoa(stats.Failures),
			fmt.Sprintf("$%.2f", stats.CostToday), fmt.Sprintf("$%.2f", stats.Cost), stats.Name,
		})
	}
	if c.JSON {
		return printJSON(s.out, report)
	}
	return s.printTable(rows)
}
