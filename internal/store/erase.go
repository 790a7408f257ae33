package store

import (
	"context"
	"errors"
	"strconv"
	"time"

	"beckon/internal/chat"
)

// Anyone stands for every member, and for the bot.
const Anyone chat.MemberID = 0

// eraseBatch keeps an erasing transaction short enough not to hold up a message.
const eraseBatch = 200

// selectStored is selectMessage with the messages of imports under way, which erasure must reach.
const selectStored = messageColumns + `FROM messages m LEFT JOIN members p ON p.id = m.member_id `

// Bar keeps the author's message with this ID from being stored, and reports false if it was barred already.
func (tx *Tx) Bar(ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID) (bool, error) {
	added, err := tx.changed(ctx, `INSERT INTO deletions VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, group, externalID, author)
	return added > 0, err
}

// DeleteMessage erases the author's message with this ID, and keeps it from being stored later.
func (tx *Tx) DeleteMessage(ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID) error {
	if _, err := tx.Bar(ctx, group, externalID, author); err != nil {
		return err
	}
	const target = `m.group_id = $1 AND m.external_id = $2 AND ($3 = 0 OR m.member_id = $3)`
	// Deleting a request cancels its reminder. One that merely disappears leaves it standing.
	if err := tx.exec(ctx, `DELETE FROM reminders WHERE message_id IN (SELECT id FROM messages m WHERE `+target+`)`, group, externalID, author); err != nil {
		return err
	}
	_, err := tx.eraseWhere(ctx, target, group, externalID, author)
	return err
}

// EraseExpired erases a batch of the disappearing messages whose time has come.
func (tx *Tx) EraseExpired(ctx context.Context, now time.Time) error {
	_, err := tx.eraseWhere(ctx, `m.expires_at > 0 AND m.expires_at <= $1`, millis(now))
	return err
}

// NextExpiry is when the next message disappears, or zero.
func (r Reader) NextExpiry(ctx context.Context) (time.Time, error) {
	next, _, err := one(ctx, r, timeColumn, `SELECT MIN(expires_at) FROM messages WHERE expires_at > 0`)
	return next, err
}

// eraseWhere erases a batch of the messages that meet a condition, and counts them.
func (tx *Tx) eraseWhere(ctx context.Context, condition string, args ...any) (int, error) {
	doomed, err := all(ctx, tx.Reader, scanMessage, selectStored+`WHERE `+condition+` LIMIT `+strconv.Itoa(eraseBatch), args...)
	for _, m := range doomed {
		if err := tx.erase(ctx, m); err != nil {
			return 0, err
		}
	}
	return len(doomed), err
}

// erase is the one way by which a message leaves the history.
func (tx *Tx) erase(ctx context.Context, m Message) error {
	posts, err := tx.unsay(ctx, m)
	if err != nil {
		return err
	}
	answers, err := all(ctx, tx.Reader, column[string], `SELECT external_id FROM outbox WHERE quoted_id = $1 AND state = 'waiting'`, m.ID)
	if err != nil {
		return err
	}
	for _, post := range append(posts, answers...) {
		err := tx.execAll(ctx, []string{
			`UPDATE decisions SET reason = 'withdrawn' WHERE id IN (SELECT decision_id FROM outbox WHERE external_id = $1 AND state = 'waiting')`,
			`UPDATE outbox SET state = 'dropped', text = '', sound = NULL, waveform = NULL WHERE external_id = $1 AND state = 'waiting'`,
		}, post)
		if err != nil {
			return err
		}
	}
	return tx.execAll(ctx, []string{
		`INSERT INTO retractions SELECT external_id FROM messages WHERE id = $1 AND member_id IS NULL ON CONFLICT DO NOTHING`,
		`INSERT INTO deletions SELECT group_id, external_id, COALESCE(member_id, 0) FROM messages
			WHERE id = $1 AND external_id IS NOT NULL ON CONFLICT DO NOTHING`,
		`DELETE FROM votes WHERE (group_id, poll_id) IN (SELECT group_id, external_id FROM messages WHERE id = $1 AND kind = 'poll')`,
		`DELETE FROM messages WHERE id = $1`,
	}, m.ID)
}

// unsay removes whatever holds a message's present text, but for its own row: its summaries, and our
// copies of the posts that quote it. It returns the posts that repeat or summarise it, which go too.
func (tx *Tx) unsay(ctx context.Context, m Message) ([]string, error) {
	err := errors.Join(tx.markErased(ctx, m), tx.needScrub(ctx),
		tx.exec(ctx, `INSERT INTO retractions SELECT external_id FROM outbox WHERE quoted_id = $1 ON CONFLICT DO NOTHING`, m.ID))
	if err != nil {
		return nil, err
	}
	posts, err := tx.dropSummariesOf(ctx, m)
	if err != nil {
		return nil, err
	}
	echoes, err := all(ctx, tx.Reader, column[string], `DELETE FROM echoes WHERE message_id = $1 RETURNING post_id`, m.ID)
	posts = append(posts, echoes...)
	for _, post := range posts {
		if err := errors.Join(tx.Retract(ctx, post), tx.DeleteMessage(ctx, m.Group, post, Anyone)); err != nil {
			return nil, err
		}
	}
	return posts, err
}

// markErased keeps imports from bringing a message's text back.
func (tx *Tx) markErased(ctx context.Context, m Message) error {
	const mark = `INSERT INTO erased_digests VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
	minute := millis(m.Time) / 60000
	if m.Text != "" {
		if err := tx.exec(ctx, mark, m.Group, chat.TextDigest(m.Text), minute, Anyone); err != nil {
			return err
		}
	}
	if digest := chat.Digest(m.Kind, m.Text); !m.FromBot() && digest != chat.TextDigest(m.Text) {
		return tx.exec(ctx, mark, m.Group, digest, minute, m.Sender.ID)
	}
	return nil
}

// MarkRefused is for a message that AddMessage didn't take. Unless it was stored already, a delete
// or an edit overtook it or it is forgotten, and no import may bring it in either.
func (tx *Tx) MarkRefused(ctx context.Context, m Message) error {
	stored, _, err := tx.FindMessage(ctx, m.Group, m.ExternalID, m.Sender.ID)
	if err != nil || stored.ID != 0 && stored.Edited.IsZero() {
		return err
	}
	return tx.markErased(ctx, m)
}

// WasErased reports whether a message like this one, of about its time, has been erased.
func (r Reader) WasErased(ctx context.Context, m Message) (bool, error) {
	return value[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM erased_digests WHERE group_id = $1 AND digest IN ($2, $3)
		AND minute BETWEEN $4 - 1 AND $4 + 1 AND (digest = $2 AND member_id = 0 OR digest = $3 AND member_id = $5))`,
		m.Group, chat.TextDigest(m.Text), chat.Digest(m.Kind, m.Text), millis(m.Time)/60000, m.Sender.ID)
}

// PruneRecords drops the decisions and finished outbox rows from before a time.
func (tx *Tx) PruneRecords(ctx context.Context, before time.Time) error {
	return tx.execAll(ctx, []string{
		`DELETE FROM decisions WHERE decided_at < $1`,
		`DELETE FROM outbox WHERE state <> 'waiting' AND created_at < $1`,
	}, millis(before))
}
