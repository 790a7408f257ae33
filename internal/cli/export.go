package cli

import (
	"bufio"
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
)

const (
	// exportPage is how many messages one query reads. A long query would keep erased text in the database's log.
	exportPage     = 1000
	followInterval = 250 * time.Millisecond
)

type exportCommand struct {
	storedGroupFlag
	Since  timeArgument `help:"Only messages from this time on, such as 2026-03-01 or 7d." placeholder:"TIME"`
	Follow bool         `help:"Go on printing messages as they arrive."`
	jsonFlag
}

func (c exportCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	since, err := c.Since.parse(group.Bot.Location)
	if err != nil {
		return err
	}
	lastID, err := core.DB.LastMessageID(ctx)
	if err != nil {
		return err
	}
	export := exporter{db: core.DB.Reader, group: group, since: since, out: bufio.NewWriter(s.out)}
	if err := export.printUpTo(ctx, lastID); err != nil {
		return err
	}
	if c.Follow {
		return export.follow(ctx, lastID)
	}
	return nil
}

// exporter prints the messages that a group's members have sent since a time, as JSON lines.
type exporter struct {
	db    store.Reader
	group control.StoredGroup
	since time.Time
	out   *bufio.Writer
}

// printUpTo prints the stored messages in order of time. Those that were stored after lastID are left to follow.
func (e exporter) printUpTo(ctx context.Context, lastID chat.MessageID) error {
	wasStored := func(m store.Message) bool { return m.ID <= lastID }
	cursor := store.Message{Group: e.group.ID, Time: e.since}
	for {
		page, err := e.db.MessagesAfter(ctx, cursor, exportPage)
		if err != nil {
			return err
		}
		if err := e.printPage(page, wasStored); err != nil {
			return err
		}
		if len(page) < exportPage {
			return nil
		}
		cursor = page[len(page)-1]
	}
}

// follow prints the messages that are stored after lastID as they arrive, until ctx ends.
func (e exporter) follow(ctx context.Context, lastID chat.MessageID) error {
	isInPeriod := func(m store.Message) bool { return !m.Time.Before(e.since) }
	for {
		page, err := e.awaitMessages(ctx, lastID)
		if ctx.Err() != nil {
			// An interrupt is the normal way to stop following.
			return nil
		}
		if err != nil {
			return err
		}
		if err := e.printPage(page, isInPeriod); err != nil {
			return err
		}
		lastID = page[len(page)-1].ID
	}
}

// printPage prints the wanted messages of a page, apart from the bot's own.
func (e exporter) printPage(page []store.Message, isWanted func(store.Message) bool) error {
	for _, message := range page {
		if message.FromBot() || !isWanted(message) {
			continue
		}
		if err := printJSON(e.out, e.group.Line(message)); err != nil {
			return err
		}
	}
	return e.out.Flush()
}

// awaitMessages waits until the group has messages that were stored after a given one, and returns a page of them.
func (e exporter) awaitMessages(ctx context.Context, after chat.MessageID) ([]store.Message, error) {
	for {
		// The ID is looked up each time, because a group gets one only with its first message.
		groupID, err := control.StoredGroupID(ctx, e.db, e.group.Group)
		if err != nil {
			return nil, err
		}
		page, err := e.db.MessagesSince(ctx, groupID, after, exportPage)
		if err != nil {
			return nil, err
		}
		if len(page) > 0 {
			return page, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(followInterval):
		}
	}
}
