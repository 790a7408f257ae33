package store

import (
	"context"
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
	_, err := tx.eraseWhere(ctx, `m.group_id = $1 AND m.external_id = $2 AND ($3 = 0 OR m.member_id = $3)`, group, externalID, author)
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
	if err := tx.markErased(ctx, m.ID); err != nil {
		return err
	}
	if err := tx.retractRepeats(ctx, m); err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		`INSERT INTO retractions SELECT external_id FROM messages WHERE id = $1 AND member_id IS NULL ON CONFLICT DO NOTHING`,
		`INSERT INTO deletions SELECT group_id, external_id, COALESCE(member_id, 0) FROM messages
			WHERE id = $1 AND external_id IS NOT NULL ON CONFLICT DO NOTHING`,
		`UPDATE decisions SET reason = 'withdrawn' WHERE id IN (SELECT decision_id FROM outbox WHERE quoted_id = $1 AND state = 'waiting')`,
		`UPDATE outbox SET state = 'dropped', text = '' WHERE quoted_id = $1 AND state = 'waiting'`,
		`DELETE FROM messages WHERE id = $1`,
	}, m.ID)
}

// markErased keeps imports from bringing a message's present text back, and has the files scrubbed.
func (tx *Tx) markErased(ctx context.Context, id chat.MessageID) error {
	err := tx.exec(ctx, `INSERT INTO erased_digests SELECT group_id, digest, sent_at / 60000 FROM messages WHERE id = $1 ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return err
	}
	return tx.needScrub(ctx)
}

// retractRepeats removes our copies of the posts that quote a message or repeat its words.
func (tx *Tx) retractRepeats(ctx context.Context, m Message) error {
	if err := tx.exec(ctx, `INSERT INTO retractions SELECT external_id FROM outbox WHERE quoted_id = $1 ON CONFLICT DO NOTHING`, m.ID); err != nil {
		return err
	}
	posts, err := all(ctx, tx.Reader, column[string], `DELETE FROM echoes WHERE message_id = $1 RETURNING post_id`, m.ID)
	for _, post := range posts {
		err := tx.execAll(ctx, []string{
			`INSERT INTO retractions VALUES ($1) ON CONFLICT DO NOTHING`,
			`UPDATE decisions SET reason = 'withdrawn' WHERE id IN (SELECT decision_id FROM outbox WHERE external_id = $1 AND state = 'waiting')`,
			`UPDATE outbox SET state = 'dropped', text = '' WHERE external_id = $1 AND state = 'waiting'`,
		}, post)
		if err == nil {
			err = tx.DeleteMessage(ctx, m.Group, post, Anyone)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// PruneRecords drops the decisions and finished outbox rows from before a time.
func (tx *Tx) PruneRecords(ctx context.Context, before time.Time) error {
	return tx.execAll(ctx, []string{
		`DELETE FROM decisions WHERE decided_at < $1`,
		`DELETE FROM outbox WHERE state <> 'waiting' AND created_at < $1`,
	}, millis(before))
}
