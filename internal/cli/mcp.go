package cli

import (
	"context"

	"beckon/internal/control"
	"beckon/internal/mcp"
)

type mcpCommand struct {
	Group []string `sep:"none" help:"Serve only this group. Repeat it for several (default: all)."`
}

func (c mcpCommand) Run(ctx context.Context, s *session) error {
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	server := mcp.Server{
		DB:       core.DB.Reader,
		Settings: core.Settings,
		Recall:   core.Recaller(core.DB),
		Version:  buildVersion(),
	}
	// Messages go on expiring while the server runs, and openHistory erases those that have.
	server.Tidy = func(ctx context.Context) error {
		_, err := s.openHistory(ctx)
		return err
	}
	for _, name := range c.Group {
		group, err := control.FindStoredGroup(ctx, core.DB.Reader, core.Settings.Current(), name)
		if err != nil {
			return err
		}
		server.Only = append(server.Only, group)
	}
	// Someone who never runs the bot gets the current index in this way.
	stopReindexing := core.StartReindexing(ctx)
	defer stopReindexing()
	err = server.Serve(ctx, s.in, s.out)
	if ctx.Err() != nil {
		// An interrupt is a normal way to stop serving.
		return nil
	}
	return err
}
