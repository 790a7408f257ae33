package cli

import (
	"bufio"
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

const (
	// Each page is a query of its own, since a long one would keep erased text in the log.
	exportPage     = 1000
	followInterval = 250 * time.Millisecond
)

type exportCommand struct {
	historyFlag
	Since  timeArgument `help:"Only messages from this time on, such as 2026-03-01 or 7d." placeholder:"TIME"`
	Follow bool         `help:"Go on printing messages as they arrive."`
	jsonFlag
}

func (c exportCommand) Run(ctx context.Context, s *session) error {
	core, history, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	since, err := c.Since.parse(history.Bot.Location)
	if err != nil {
		return err
	}
	last, err := core.DB.LastMessageID(ctx)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(s.out)
	write := func(page []store.Message, wanted func(store.Message) bool) error {
		for _, m := range page {
			if !m.FromBot() && wanted(m) {
				if err := printJSON(out, history.Line(m)); err != nil {
					return err
				}
			}
		}
		return out.Flush()
	}
	for cursor := (store.Message{Group: history.ID, Time: since}); ; {
		page, err := core.DB.MessagesAfter(ctx, cursor, exportPage)
		if err == nil {
			err = write(page, func(m store.Message) bool { return m.ID <= last })
		}
		if err != nil {
			return err
		}
		if len(page) < exportPage {
			break
		}
		cursor = page[len(page)-1]
	}
	for c.Follow {
		page, err := awaitMessages(ctx, core, history, last)
		if ctx.Err() != nil {
			return nil
		}
		if err == nil {
			err = write(page, func(m store.Message) bool { return !m.Time.Before(since) })
		}
		if err != nil {
			return err
		}
		last = page[len(page)-1].ID
	}
	return nil
}

func awaitMessages(ctx context.Context, core *daemon.Core, history control.StoredGroup, after chat.MessageID) ([]store.Message, error) {
	for {
		// A group gets its ID with its first message.
		group, err := control.StoredGroupID(ctx, core.DB.Reader, history.Group)
		if err != nil {
			return nil, err
		}
		if page, err := core.DB.MessagesSince(ctx, group, after, exportPage); err != nil || len(page) > 0 {
			return page, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(followInterval):
		}
	}
}
