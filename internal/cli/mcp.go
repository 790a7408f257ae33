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
	server := mcp.Server{DB: core.DB.Reader, Settings: core.Settings, Recall: core.Recaller(core.DB), Version: buildVersion()}
	server.Tidy = func(ctx context.Context) error {
		_, err := s.openHistory(ctx)
		return err
	}
	for _, name := range c.Group {
		history, err := control.FindStoredGroup(ctx, core.DB.Reader, core.Settings.Current(), name)
		if err != nil {
			return err
		}
		server.Only = append(server.Only, history)
	}
	if err := server.Serve(ctx, s.in, s.out); ctx.Err() == nil {
		return err
	}
	return nil
}
