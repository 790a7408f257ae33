package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// PostKind is what an outbox row is for.
type PostKind string

// The kinds of outbox row. Answers, confirmations, reminders and polls become part of the group's history.
const (
	PostAnswer PostKind = "answer"
	// PostConfirmation says in the bot's own words what it has stored or removed. It is always text.
	PostConfirmation PostKind = "confirmation"
	// PostRemark is something that the bot says in its own words, such as an apology.
	PostRemark PostKind = "remark"
	// PostCommand answers an owner's command, and is sent even while the bot is off.
	PostCommand PostKind = "command"
	// PostAdminCommand answers an admin's command, and is sent even while an admin has the bot off.
	PostAdminCommand PostKind = "admin_command"
	PostReminder     PostKind = "reminder"
	// A poll's Text is as chat.Poll writes it.
	PostPoll      PostKind = "poll"
	PostMultiPoll PostKind = "multi_poll"
	PostReaction  PostKind = "reaction"
	PostNotice    PostKind = "notice"
)

// WaitsWhileOff reports whether a row waits while the bot is off, where others are dropped.
func (k PostKind) WaitsWhileOff() bool {
	return k == PostNotice || k == PostReminder || k == PostConfirmation || k == PostPoll || k == PostMultiPoll
}

// confirmationLifetime is the least time for which a confirmation waits to be sent. What it confirms has happened,
// so it doesn't go stale as an answer does.
const confirmationLifetime = 7 * 24 * time.Hour

// PostEnd is how an outbox row ended.
type PostEnd string

// The ends of an outbox row.
const (
	PostSent    PostEnd = "sent"
	PostFailed  PostEnd = "failed"
	PostDropped PostEnd = "dropped"
)

// Post is a row of the outbox.
type Post struct {
	ID int64
	// Cause names what the row is sent for. A second row for one cause is not added.
	Cause      string
	Kind       PostKind
	Chat       chat.Address
	ExternalID string
	Text       string
	// Voice, if it has sound, is sent in place of Text.
	Voice chat.VoiceNote
	// Quoted is looked up when the row is sent, so that the outbox holds no member's text.
	Quoted chat.MessageID
	// Under makes the row a comment under that announcement. A row that quotes a comment becomes a comment anyway.
	Under chat.Ref
	// Member is mentioned, if not zero.
	Member   chat.MemberID
	Decision DecisionID
	Expires  time.Time
	Attempts int
	Due      time.Time
	// Repeats are the messages whose words the text repeats. They are not read back.
	Repeats []Message
	// Summarises gives the group and the range of a summary. It is not read back either.
	Summarises Summary
}

// AddPost queues a row under a message ID that every attempt to send it will use. It returns ErrSummaryOutdated for
// the post of a summary whose messages have changed.
func (tx *Tx) AddPost(ctx context.Context, p Post, now time.Time) error {
	id := chat.NewOutgoingID()
	if p.Kind == PostConfirmation {
		p.Voice = chat.VoiceNote{}
		if earliest := now.Add(confirmationLifetime); p.Expires.Before(earliest) {
			p.Expires = earliest
		}
	}
	if p.Summarises.Count > 0 {
		p.Summarises.Kind = SummaryPosted
		if err := tx.addSummary(ctx, p.Summarises, id); err != nil {
			return err
		}
	}
	for _, message := range p.Repeats {
		err := tx.exec(ctx, `INSERT INTO echoes (message_id, post_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
			message.ID, id)
		if err != nil {
			return err
		}
	}
	return tx.exec(ctx, `
		INSERT INTO outbox (cause, kind, address, external_id, text, quoted_id, decision_id, created_at, expires_at,
			member_id, sound, seconds, waveform, under_id, under_lid, under_phone, state)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, 'waiting')
		ON CONFLICT (cause) DO NOTHING`,
		p.Cause, p.Kind, p.Chat, id, p.Text, p.Quoted, p.Decision, millis(now), millis(p.Expires),
		p.Member, p.Voice.Ogg, p.Voice.Seconds, p.Voice.Waveform, p.Under.ID, p.Under.Author.LID, p.Under.Author.Phone)
}

// NextPost returns the row that is due first, among each chat's oldest. Notices, reminders, confirmations and
// polls have a queue of their own, since they wait while the bot is off and a command's reply doesn't. The last two
// still let the earlier replies to its question go first.
func (r Reader) NextPost(ctx context.Context) (Post, bool, error) {
	scan := func(row scanner) (Post, error) {
		var p Post
		err := row.Scan(&p.ID, &p.Cause, &p.Kind, &p.Chat, &p.ExternalID, &p.Text, &p.Quoted, &p.Decision,
			timeOf(&p.Expires), &p.Attempts, timeOf(&p.Due), &p.Member, &p.Voice.Ogg, &p.Voice.Seconds,
			&p.Voice.Waveform, &p.Under.ID, &p.Under.Author.LID, &p.Under.Author.Phone)
		return p, err
	}
	return queryOne(ctx, r, scan, `
		SELECT id, cause, kind, address, external_id, text, quoted_id, decision_id, expires_at, attempts, due_at,
		member_id, sound, seconds, waveform, under_id, under_lid, under_phone FROM outbox o
		WHERE id IN (
			SELECT MIN(id) FROM outbox WHERE state = 'waiting'
			GROUP BY address, kind IN ('notice', 'reminder', 'confirmation', 'poll', 'multi_poll'))
		AND NOT (kind IN ('confirmation', 'poll', 'multi_poll') AND quoted_id <> 0 AND EXISTS (
			SELECT 1 FROM outbox WHERE quoted_id = o.quoted_id AND state = 'waiting' AND id < o.id))
		ORDER BY due_at, id LIMIT 1`)
}

// PostponePost counts a failed attempt and sets the time of the next.
func (tx *Tx) PostponePost(ctx context.Context, id int64, due time.Time) error {
	return tx.exec(ctx, `UPDATE outbox SET attempts = attempts + 1, due_at = $2 WHERE id = $1`, id, millis(due))
}

// HastenPosts makes every waiting row due now.
func (tx *Tx) HastenPosts(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE outbox SET due_at = 0 WHERE state = 'waiting'`)
}

// EndPost closes a row and drops its text and its tags.
func (tx *Tx) EndPost(ctx context.Context, p Post, end PostEnd) error {
	if err := tx.exec(ctx, `DELETE FROM post_tags WHERE post_id = $1`, p.ExternalID); err != nil {
		return err
	}
	ended, err := tx.execAndCount(ctx, `
		UPDATE outbox SET state = $2, text = '', sound = NULL, waveform = NULL
		WHERE id = $1 AND state = 'waiting'`, p.ID, end)
	if err != nil {
		return err
	}
	if ended > 0 {
		return nil
	}
	if end == PostFailed {
		// A reply through the phone is marked as sent before the attempt, so its row has ended already.
		return tx.exec(ctx, `UPDATE outbox SET state = $2 WHERE id = $1`, p.ID, end)
	}
	// An erasure dropped it while it was being sent, so the link may have stored it since.
	return tx.Retract(ctx, p.ExternalID)
}

// IsOwnPost reports whether the bot sent, or is sending, a message with this ID to this chat.
func (r Reader) IsOwnPost(ctx context.Context, address chat.Address, externalID string) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM outbox WHERE external_id = $2 AND address = $1)`,
		address, externalID)
}

// HasPost reports whether a row was ever queued for this cause.
func (r Reader) HasPost(ctx context.Context, cause string) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM outbox WHERE cause = $1)`, cause)
}
