package cli

import (
	"cmp"
	"context"
	"time"

	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/digest"
	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

type digestCommand struct {
	historyFlag
	Since  timeArgument `default:"24h" help:"The start, such as 2026-03-01 or 7d." placeholder:"TIME"`
	Until  timeArgument `help:"The end (default: now)." placeholder:"TIME"`
	Stored bool         `help:"Print the period's stored digests, and call no model."`
	jsonFlag
}

func (c digestCommand) Run(ctx context.Context, s *session) error {
	core, history, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	since, err := c.Since.parse(history.Bot.Location)
	if err != nil {
		return err
	}
	until, err := c.Until.parse(history.Bot.Location)
	if err != nil {
		return err
	}
	digests, err := c.readOrWriteDigests(ctx, core, history, since, cmp.Or(until, store.Forever()))
	if err == nil && len(digests) == 0 && !c.JSON {
		s.printf("No digest of that period is stored.\n")
	}
	for _, d := range digests {
		if !c.JSON {
			s.printf("%s\n\n", printable(markup.Render(d.Text, markup.Options{})))
		} else if err := printJSON(s.out, history.Digest(d)); err != nil {
			return err
		}
	}
	return err
}

func (c digestCommand) readOrWriteDigests(ctx context.Context, core *daemon.Core, history control.StoredGroup, since, until time.Time) ([]store.Summary, error) {
	if c.Stored {
		return core.DB.Digests(ctx, history.ID, since, until, maxLimit)
	}
	result, err := core.Summariser().Digest(ctx, digest.Job{
		Bot: history.Bot, Group: history.ID, After: store.Before(since), Before: store.Before(until),
	})
	if err != nil {
		return nil, err
	}
	return []store.Summary{{Range: result.Range, Text: result.Markdown(history.Bot, phrase.For(result.Text))}}, nil
}
