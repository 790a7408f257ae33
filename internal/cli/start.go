package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"beckon/internal/chat"
	"beckon/internal/daemon"
)

type startCommand struct{}

func (startCommand) Run(ctx context.Context, s *session) error {
	if s.interactive() {
		if err := s.setUpSettings(ctx); err != nil {
			return err
		}
	}
	bot, err := s.claim(ctx)
	if err != nil {
		return err
	}
	if s.interactive() {
		if err := s.setUp(ctx, bot); err != nil {
			return err
		}
	}
	if err = requireLink(ctx, bot); err == nil {
		s.logLevel.Set(slog.LevelInfo)
		err = bot.Run(ctx)
	}
	// Starting again can't help, and a supervisor restarts whatever fails.
	if lost, ok := errors.AsType[*chat.LinkLostError](err); ok {
		fmt.Fprintf(s.errOut, "beckon: %s\n", lost)
		return nil
	}
	return err
}

// requireLink tells a link that was lost from one that was never made.
func requireLink(ctx context.Context, bot *daemon.Bot) error {
	if !bot.Settings.Current().WhatsApp.Enabled || bot.Link.Linked() {
		return nil
	}
	link, err := bot.DB.Link(ctx)
	switch {
	case err != nil:
		return err
	case link.Cause != "":
		return &chat.LinkLostError{LinkStatus: link.LinkStatus}
	}
	return errors.New(`no number is linked; run "beckon login", or "beckon start" on a terminal to be walked through it`)
}
