package cli

import (
	"context"
	"strconv"
)

type migrateCommand struct {
	To string `required:"" help:"An empty PostgreSQL database. Give its password in PGPASSWORD or ~/.pgpass." placeholder:"URL"`
	jsonFlag
}

func (c migrateCommand) Run(ctx context.Context, s *session) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	moved, err := core.MoveTo(ctx, c.To)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, moved)
	}
	rows := [][]string{{"ROWS", "TABLE"}}
	for _, table := range moved {
		if table.Rows > 0 {
			rows = append(rows, []string{strconv.FormatInt(table.Rows, 10), table.Table})
		}
	}
	if err := s.printTable(rows); err != nil {
		return err
	}
	s.printf("The counts match, and nothing here has changed. Now set database in %s to that URL.\n"+
		"Don't start the old files again afterwards: they hold the same device's keys, "+
		"and keep what is later erased.\n",
		s.home.Settings())
	return nil
}
