package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
)

// Message is a message in a group's history.
type Message struct {
	ID    chat.MessageID
	Group chat.GroupID
	// Sender is zero for the bot.
	Sender     Member
	Source     chat.Source
	ExternalID string
	Time       time.Time
	Kind       chat.Kind
	Text       string
	Quoted     chat.MessageID
	Edited     time.Time
	Expires    time.Time
	// QuoteIsMissing marks a reply to a message that the history doesn't hold, or no longer does.
	QuoteIsMissing bool
	// Preview is what an app showed beside Text and the sender didn't type, such as a link's title.
	Preview string
	// Transcript is what is said in a video. A voice note's transcript is its Text.
	Transcript string
	// Forwarded marks words that the sender passed on and did not write.
	Forwarded bool
	// IsCard marks a Text with words that the sender didn't type. Caption is then the part that they did.
	IsCard  bool
	Caption string
	// tally is a poll's number of votes for each option, with spaces between.
	tally string
}

// FromBot reports whether the bot sent the message.
func (m Message) FromBot() bool { return m.Sender.ID == 0 }

// Typed returns the part of Text that the sender wrote or said. Only that can ask for a reminder or a poll.
func (m Message) Typed() string {
	if m.IsCard {
		return m.Caption
	}
	return m.Text
}

// Words returns all that can be read in the message: its text, and then its preview and its transcript.
func (m Message) Words() string {
	words := m.Text
	for _, more := range []string{m.Preview, m.Transcript} {
		if more != "" {
			words += "\n" + more
		}
	}
	return words
}

// TextIn returns the message's text, with an event's times in a zone.
func (m Message) TextIn(zone *time.Location) string {
	if m.Kind != chat.KindEvent {
		return m.Text
	}
	return chat.WithEventTimesIn(m.Text, zone)
}

const messageColumns = `
	SELECT ` + quoteIsMissing + `,
		m.id, m.group_id, COALESCE(m.member_id, 0), COALESCE(p.lid, ''), COALESCE(p.phone, ''), COALESCE(p.name, ''),
		m.source, COALESCE(m.external_id, ''), m.sent_at, m.kind, m.text, COALESCE(m.quoted_id, 0), m.edited_at,
		m.expires_at, m.forwarded, m.preview, m.transcript, m.is_card, m.caption, m.tally `

const selectMessage = messageColumns + `FROM history m LEFT JOIN members p ON p.id = m.member_id `

func scanMessage(row scanner) (Message, error) {
	var m Message
	err := row.Scan(&m.QuoteIsMissing, &m.ID, &m.Group, &m.Sender.ID, &m.Sender.LID, &m.Sender.Phone, &m.Sender.Name,
		&m.Source, &m.ExternalID, timeOf(&m.Time), &m.Kind, &m.Text, &m.Quoted, timeOf(&m.Edited),
		timeOf(&m.Expires), &m.Forwarded, &m.Preview, &m.Transcript, &m.IsCard, &m.Caption, &m.tally)
	return m, err
}

// AddMessage stores a message and returns its ID, or 0 if it is already stored or may not be.
func (tx *Tx) AddMessage(ctx context.Context, m Message) (chat.MessageID, error) {
	id, err := tx.addMessage(ctx, m, 0)
	if err != nil {
		return 0, err
	}
	if err := tx.applyEarlyArrivals(ctx, id, m); err != nil {
		return 0, err
	}
	if id != 0 && m.Kind == chat.KindPoll {
		// Votes can arrive before their poll.
		return id, tx.Tally(ctx, m.Group, m.ExternalID)
	}
	return id, nil
}

func (tx *Tx) addMessage(ctx context.Context, m Message, importID ImportID) (chat.MessageID, error) {
	return queryValue[chat.MessageID](ctx, tx.Reader, `
		INSERT INTO messages (group_id, member_id, source, external_id, sent_at, kind, text, quoted_id, edited_at,
			expires_at, terms, digest, import_id, forwarded, preview, is_card, caption)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17
		WHERE NOT EXISTS (SELECT 1 FROM deletions WHERE group_id = $1 AND external_id = $4 AND member_id IN (0, $2))
			AND NOT EXISTS (SELECT 1 FROM forgettings WHERE group_id = $1 AND member_id IN (0, $2) AND before_time > $5)
			AND NOT EXISTS (SELECT 1 FROM opt_outs
				WHERE group_id = $1 AND member_id = $2 AND from_time <= $5 AND to_time > $5)
		ON CONFLICT DO NOTHING RETURNING id`,
		m.Group, orNull(m.Sender.ID), m.Source, textOrNull(m.ExternalID), millis(m.Time), m.Kind, m.Text,
		orNull(m.Quoted), millis(m.Edited), millis(m.Expires), indexTerms(m), chat.Fingerprint(m.Kind, m.Text),
		importID, m.Forwarded, m.Preview, m.IsCard, m.Caption)
}

// EditMessage gives a message another text and the preview and caption that m has now, and erases the old ones.
func (tx *Tx) EditMessage(ctx context.Context, m Message, text string, at time.Time) error {
	if err := tx.dropWaitingAnnouncementPosts(ctx, m); err != nil {
		return err
	}
	if _, err := tx.eraseDerived(ctx, m); err != nil {
		return err
	}
	m.Text = text
	if err := tx.eraseEditedGapQuestions(ctx, m); err != nil {
		return err
	}
	err := tx.exec(ctx, `
		UPDATE messages SET text = $2, terms = $3, digest = $4, edited_at = $5, preview = $6,
			is_card = $7, caption = $8 WHERE id = $1`,
		m.ID, text, indexTerms(m), chat.Fingerprint(m.Kind, text), millis(at), m.Preview, m.IsCard, m.Caption)
	if err != nil {
		return err
	}
	if m.Kind == chat.KindPoll {
		// Its options may have changed.
		return tx.Tally(ctx, m.Group, m.ExternalID)
	}
	return nil
}

// Message returns a message unless it has been erased.
func (r Reader) Message(ctx context.Context, id chat.MessageID) (Message, bool, error) {
	if id == 0 { // Most messages quote none.
		return Message{}, false, nil
	}
	return queryOne(ctx, r, scanMessage, selectMessage+`WHERE m.id = $1`, id)
}

// FindMessage looks a message up by its source's ID. Senders choose their own IDs, so several messages
// can have the same one. The given author's message is preferred, and after it the one that was stored first.
func (r Reader) FindMessage(
	ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID,
) (Message, bool, error) {
	return queryOne(ctx, r, scanMessage, selectMessage+`
		WHERE m.group_id = $1 AND m.external_id = $2 ORDER BY COALESCE(m.member_id, 0) = $3 DESC, m.id LIMIT 1`,
		group, externalID, author)
}

// MessagesBefore returns the last messages before a given one, oldest first.
func (r Reader) MessagesBefore(ctx context.Context, m Message, limit int) ([]Message, error) {
	found, err := queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.group_id = $1 AND (m.sent_at, m.id) < ($2, $3)
		ORDER BY m.sent_at DESC, m.id DESC LIMIT CAST($4 AS BIGINT)`,
		m.Group, millis(m.Time), m.ID, limit)
	if err != nil {
		return nil, err
	}
	slices.Reverse(found)
	return found, nil
}

// MessagesAfter returns the first messages after a given one, oldest first.
func (r Reader) MessagesAfter(ctx context.Context, m Message, limit int) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.group_id = $1 AND (m.sent_at, m.id) > ($2, $3) ORDER BY m.sent_at, m.id LIMIT CAST($4 AS BIGINT)`,
		m.Group, millis(m.Time), m.ID, limit)
}

// MessagesSince returns the messages that were stored after a given one, in the order in which they were stored.
func (r Reader) MessagesSince(
	ctx context.Context, group chat.GroupID, after chat.MessageID, limit int,
) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`WHERE m.id > $2 AND m.group_id + 0 = $1 ORDER BY m.id LIMIT $3`,
		group, after, limit)
}

// LastMessageID returns the highest ID that a stored message has, or 0.
func (r Reader) LastMessageID(ctx context.Context) (chat.MessageID, error) {
	return queryValue[chat.MessageID](ctx, r, `SELECT COALESCE(MAX(id), 0) FROM messages`)
}

// Span returns the times of a group's first and last messages. Both are zero if it has none.
func (r Reader) Span(ctx context.Context, group chat.GroupID) (first, last time.Time, err error) {
	type span struct{ first, last time.Time }
	scan := func(row scanner) (span, error) {
		var s span
		err := row.Scan(timeOf(&s.first), timeOf(&s.last))
		return s, err
	}
	found, _, err := queryOne(ctx, r, scan, `
		SELECT (SELECT MIN(sent_at) FROM messages WHERE group_id = $1),
			(SELECT MAX(sent_at) FROM messages WHERE group_id = $1)`, group)
	return found.first, found.last, err
}

// Unchanged reports whether messages that were read earlier are all still there, with the same words.
func (r Reader) Unchanged(ctx context.Context, messages ...Message) (bool, error) {
	for _, m := range messages {
		same, err := queryValue[bool](ctx, r, `
			SELECT text = $2 AND preview = $3 FROM messages WHERE id = $1`, m.ID, m.Text, m.Preview)
		if err != nil {
			return false, err
		}
		if !same {
			return false, nil
		}
	}
	return true, nil
}

// OwnMessagesSince returns what the bot has said in a group since a time.
func (r Reader) OwnMessagesSince(ctx context.Context, group chat.GroupID, since time.Time) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.member_id IS NULL AND m.group_id = $1 AND m.sent_at >= $2`, group, millis(since))
}
