package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
)

// An owner's direct chat is stored under a GroupID of its own, which no list or lookup of groups returns.
const directChatIDs = `(SELECT id FROM groups WHERE is_direct = 1)`

// DirectChat returns the ID under which a direct chat's messages are stored, or zero if none has been.
func (r Reader) DirectChat(ctx context.Context, address chat.Address) (chat.GroupID, error) {
	return queryValue[chat.GroupID](ctx, r, `SELECT id FROM groups WHERE address = $1 AND is_direct = 1`, address)
}

// EnsureDirectChat is DirectChat for a chat that is about to have a message stored.
func (tx *Tx) EnsureDirectChat(ctx context.Context, address chat.Address) (chat.GroupID, error) {
	id, err := tx.DirectChat(ctx, address)
	if err != nil {
		return 0, err
	}
	if id != 0 {
		return id, nil
	}
	return queryValue[chat.GroupID](ctx, tx.Reader, `
		INSERT INTO groups (name, folded_name, address, is_direct) VALUES ('', '', $1, 1) RETURNING id`, address)
}

// GroupAskedAbout returns the group that a question in a direct chat is about. It is zero for any other message.
func (r Reader) GroupAskedAbout(ctx context.Context, question chat.MessageID) (Group, error) {
	group, _, err := queryOne(ctx, r, scanGroup, selectGroup+`
		WHERE id = (SELECT about_group FROM questions WHERE message_id = $1)`, question)
	return group, err
}

// GroupLastAskedAbout returns the group of a direct chat's latest question that is still stored, or zero.
func (r Reader) GroupLastAskedAbout(ctx context.Context, direct chat.GroupID) (Group, error) {
	group, _, err := queryOne(ctx, r, scanGroup, selectGroup+`
		WHERE id = (
			SELECT q.about_group FROM messages m JOIN questions q ON q.message_id = m.id
			WHERE m.group_id = $1 AND q.about_group <> 0 ORDER BY q.asked_at DESC, q.id DESC LIMIT 1)`, direct)
	return group, err
}

// QueueQuestionAbout queues a direct chat's question that has waited to be told its group. It keeps its place under
// the caps.
func (tx *Tx) QueueQuestionAbout(
	ctx context.Context, question chat.MessageID, about chat.GroupID, asked time.Time,
) error {
	return tx.exec(ctx, `
		UPDATE questions SET state = 'open', about_group = $2, asked_at = $3 WHERE message_id = $1 AND about_group = 0`,
		question, about, millis(asked))
}

// EarlierTurns returns the last of the questions about a group that came before one in its direct chat, together with
// their answers, oldest first.
func (r Reader) EarlierTurns(ctx context.Context, question Message, about chat.GroupID, limit int) ([]Message, error) {
	turns, err := queryAll(ctx, r, scanMessage, selectMessage+`
		JOIN questions q ON q.message_id = CASE WHEN m.member_id IS NULL THEN m.quoted_id ELSE m.id END
		WHERE m.group_id = $1 AND q.about_group = $2 AND q.message_id < $3
		ORDER BY q.message_id DESC, m.id DESC LIMIT CAST($4 AS BIGINT)`, question.Group, about, question.ID, limit)
	if err != nil {
		return nil, err
	}
	slices.Reverse(turns)
	return turns, nil
}

// pruneDirectChats drops what the erased messages of direct chats have left, once the caps no longer count them.
func (tx *Tx) pruneDirectChats(ctx context.Context) error {
	err := tx.exec(ctx, `
		DELETE FROM questions WHERE group_id IN `+directChatIDs+` AND accepted_at < $1 AND state <> 'open'`,
		millis(tx.Now().Add(-usageHorizon)))
	if err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		// Nothing is ever imported into a direct chat.
		`DELETE FROM erased_digests WHERE group_id IN ` + directChatIDs,
		`DELETE FROM deletions WHERE group_id IN ` + directChatIDs + `
			AND NOT EXISTS (SELECT 1 FROM questions q WHERE q.group_id = deletions.group_id)`,
	})
}
