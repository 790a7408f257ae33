package store

import (
	"context"

	"beckon/internal/chat"
)

// carrySources returns the present sources that a query selects, with the backup's IDs. Words that are copied from the
// present database need them, or no later deletion or forgetting would reach those words.
func (c *carryOver) carrySources(ctx context.Context, query string, args ...any) ([]source, error) {
	scan := func(row scanner) (source, error) {
		var s source
		err := row.Scan(&s.group, &s.author, &s.message, timeOf(&s.sent))
		return s, err
	}
	present, err := queryAll(ctx, c.present, scan, query, args...)
	if err != nil {
		return nil, err
	}
	var sources []source
	for _, s := range present {
		message, err := c.carryMessage(ctx, s)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source{c.groups[s.group], c.members[s.author], message, s.sent})
	}
	return sources, nil
}

// carryMessage returns the backup's ID for a present source's message, or zero. It copies a member's message that the
// backup lacks. A post of the bot's is not copied, since the backup wouldn't know which messages it repeats.
func (c *carryOver) carryMessage(ctx context.Context, s source) (chat.MessageID, error) {
	if s.message == 0 {
		return 0, nil
	}
	m, isStored, err := queryOne(ctx, c.present, scanMessage, selectStored+`WHERE m.id = $1`, s.message)
	if err != nil {
		return 0, err
	}
	if !isStored {
		return c.findLapsed(ctx, s)
	}
	g := groupCarryOver{c, m.Group, c.groups[m.Group]}
	copies, err := g.findInBackup(ctx, m)
	if err != nil {
		return 0, err
	}
	if len(copies) > 0 {
		return copies[0].ID, nil
	}
	m.Sender.ID = c.members[m.Sender.ID]
	if m.FromBot() {
		return 0, nil
	}
	m.Group = g.group
	m.Quoted = 0
	return c.tx.AddMessage(ctx, m)
}

// findLapsed returns the ID that a source's message had in the backup before a timer or retention erased it, or zero.
func (c *carryOver) findLapsed(ctx context.Context, s source) (chat.MessageID, error) {
	externalID, err := queryValue[string](ctx, c.present, `
		SELECT external_id FROM deletions WHERE group_id = $1 AND erased_id = $2`, s.group, s.message)
	if err != nil {
		return 0, err
	}
	return queryValue[chat.MessageID](ctx, c.tx.Reader, `
		SELECT erased_id FROM deletions WHERE group_id = $1 AND external_id = $2 AND member_id = $3`,
		c.groups[s.group], externalID, c.members[s.author])
}

// carryReminderSources ties the reminders that have been changed since to the messages that changed them.
func (c *carryOver) carryReminderSources(ctx context.Context) error {
	pending, err := queryAll(ctx, c.tx.Reader, scanCreation, `SELECT id, created_at FROM reminders`)
	if err != nil {
		return err
	}
	for _, created := range pending {
		sources, err := c.carrySources(ctx, `
			SELECT s.group_id, s.member_id, s.message_id, s.sent_at
			FROM reminder_sources s JOIN reminders r ON r.id = s.reminder_id
			WHERE r.id = $1 AND r.created_at = $2`, created.number, millis(created.time))
		if err != nil {
			return err
		}
		for _, s := range sources {
			err := c.tx.exec(ctx, `
				INSERT INTO reminder_sources (reminder_id, group_id, member_id, message_id, sent_at)
				SELECT $1, $2, $3, $4, $5 EXCEPT
				SELECT reminder_id, group_id, member_id, message_id, sent_at FROM reminder_sources
				WHERE reminder_id = $1`, created.number, s.group, s.author, s.message, millis(s.sent))
			if err != nil {
				return err
			}
		}
	}
	return nil
}
