package cli

import (
	"cmp"
	"context"
	"time"

	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/digest"
	"beckon/internal/language"
	"beckon/internal/markup"
	"beckon/internal/store"
)

type digestCommand struct {
	storedGroupFlag
	Since  timeArgument `default:"24h" help:"The start, such as 2026-03-01 or 7d." placeholder:"TIME"`
	Until  timeArgument `help:"The end (default: now)." placeholder:"TIME"`
	Stored bool         `help:"Print the period's stored digests, and call no model."`
	jsonFlag
}

func (c digestCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	since, err := c.Since.parse(group.Bot.Location)
	if err != nil {
		return err
	}
	until, err := c.Until.parse(group.Bot.Location)
	if err != nil {
		return err
	}
	digests, err := c.readOrWriteDigests(ctx, core, group, since, cmp.Or(until, store.Forever()))
	if err != nil {
		return err
	}
	if c.JSON {
		for _, summary := range digests {
			if err := printJSON(s.out, group.Digest(summary)); err != nil {
				return err
			}
		}
		return nil
	}
	if len(digests) == 0 {
		s.printf("No digest of that period is stored.\n")
	}
	for _, summary := range digests {
		s.printf("%s\n\n", printable(markup.Render(summary.Text, markup.Options{})))
	}
	return nil
}

// readOrWriteDigests returns the period's stored digests for --stored. Otherwise it has the model write one.
func (c digestCommand) readOrWriteDigests(
	ctx context.Context, core *daemon.Core, group control.StoredGroup, since, until time.Time,
) ([]store.Summary, error) {
	if c.Stored {
		return core.DB.Digests(ctx, group.ID, since, until, maxLimit)
	}
	result, err := core.Summariser().Digest(ctx, digest.Job{
		Bot: group.Bot, Group: group.ID, After: store.Before(since), Before: store.Before(until),
	})
	if err != nil {
		return nil, err
	}
	text := result.Markdown(group.Bot, language.ForDigest(group.Bot, result.Text))
	return []store.Summary{{Range: result.Range, Text: text}}, nil
}
