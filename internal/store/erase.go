package store

import (
	"context"
	"strconv"
	"time"

	"beckon/internal/chat"
	"beckon/internal/clock"
)

// Anyone stands for every member, and for the bot.
const Anyone chat.MemberID = 0

// A batch of erasures ends at either limit, so that its transaction doesn't hold up a message.
const (
	eraseBatchSize = 200
	eraseBatchTime = 100 * time.Millisecond
)

// selectStored is like selectMessage, but also finds the hidden messages of unfinished imports, since erasure must
// reach those.
const selectStored = messageColumns + `FROM messages m LEFT JOIN members p ON p.id = m.member_id `

// BlockMessageID keeps the author's message with this ID from being stored. It reports false if the ID was
// blocked already.
func (tx *Tx) BlockMessageID(
	ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID,
) (bool, error) {
	added, err := tx.execAndCount(ctx, `
		INSERT INTO deletions (group_id, external_id, member_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		group, externalID, author)
	return added > 0, err
}

// DeleteMessage erases the author's message with this ID, and keeps it from being stored later. The reminders and
// polls that were made from it go too. Their askers are told, unless the author has deleted their own request.
func (tx *Tx) DeleteMessage(ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID) error {
	return tx.DeleteMessageBy(ctx, group, externalID, author, author)
}

// DeleteMessageBy is DeleteMessage where the member who chose to delete may be another than the author, or is zero.
func (tx *Tx) DeleteMessageBy(
	ctx context.Context, group chat.GroupID, externalID string, author, deleter chat.MemberID,
) error {
	if err := tx.removeWhatOutlived(ctx, group, externalID, author, deleter); err != nil {
		return err
	}
	targets, err := tx.blockAndFind(ctx, group, externalID, author)
	if err != nil {
		return err
	}
	if err := tx.unpinDeleted(ctx, group, externalID, author); err != nil {
		return err
	}
	if err := tx.deleteAddedOption(ctx, group, externalID, author); err != nil {
		return err
	}
	for _, m := range targets {
		if err := tx.removeWhatRepeats(ctx, m, deleter); err != nil {
			return err
		}
		if err := tx.erase(ctx, m); err != nil {
			return err
		}
	}
	return nil
}

// removeWhatOutlived is for the delete of a message that a timer or retention has erased already. It removes the
// lessons, reminders and polls that were made from it.
func (tx *Tx) removeWhatOutlived(
	ctx context.Context, group chat.GroupID, externalID string, author, deleter chat.MemberID,
) error {
	erased, err := queryAll(ctx, tx.Reader, scanColumn[chat.MessageID], `
		SELECT erased_id FROM deletions
		WHERE group_id = $1 AND external_id = $2 AND $3 IN (0, member_id) AND erased_id <> 0`,
		group, externalID, author)
	if err != nil {
		return err
	}
	for _, id := range erased {
		if err := tx.removeWhatRepeats(ctx, Message{ID: id, Group: group}, deleter); err != nil {
			return err
		}
	}
	return nil
}

// blockAndFind keeps the author's message with this ID from being stored, and returns what is stored under it.
func (tx *Tx) blockAndFind(
	ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID,
) ([]Message, error) {
	if _, err := tx.BlockMessageID(ctx, group, externalID, author); err != nil {
		return nil, err
	}
	return queryAll(ctx, tx.Reader, scanMessage, selectStored+`
		WHERE m.group_id = $1 AND m.external_id = $2 AND ($3 = 0 OR m.member_id = $3)`, group, externalID, author)
}

// EraseExpired erases a batch of the disappearing messages whose time has come.
func (tx *Tx) EraseExpired(ctx context.Context, now time.Time) error {
	_, err := tx.eraseBatchOf(ctx, `m.expires_at > 0 AND m.expires_at <= $1`, millis(now))
	return err
}

// NextExpiry returns when the next message disappears, or the zero time.
func (r Reader) NextExpiry(ctx context.Context) (time.Time, error) {
	next, _, err := queryOne(ctx, r, scanTime, `SELECT MIN(expires_at) FROM messages WHERE expires_at > 0`)
	return next, err
}

// eraseBatchOf erases a batch of the messages that meet a condition, and reports whether that was all of them.
func (tx *Tx) eraseBatchOf(ctx context.Context, condition string, args ...any) (done bool, err error) {
	elapsed := clock.Stopwatch()
	query := selectStored + `WHERE ` + condition + ` LIMIT ` + strconv.Itoa(eraseBatchSize)
	batch, err := queryAll(ctx, tx.Reader, scanMessage, query, args...)
	if err != nil {
		return false, err
	}
	for i, m := range batch {
		if i > 0 && elapsed() > eraseBatchTime {
			return false, nil
		}
		if err := tx.erase(ctx, m); err != nil {
			return false, err
		}
	}
	return len(batch) < eraseBatchSize, nil
}

// erase removes a message, all that was made from it, and the posts that wait to answer it. Every erasure goes
// through here.
func (tx *Tx) erase(ctx context.Context, m Message) error {
	posts, err := tx.eraseDerived(ctx, m)
	if err != nil {
		return err
	}
	answers, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		SELECT external_id FROM outbox WHERE quoted_id = $1 AND state = 'waiting'`, m.ID)
	if err != nil {
		return err
	}
	for _, post := range append(posts, answers...) {
		if err := tx.dropWaitingPost(ctx, post); err != nil {
			return err
		}
	}
	if err := tx.eraseGapQuestionsOf(ctx, m.ID); err != nil {
		return err
	}
	if err := tx.erasePinAndKeep(ctx, m.asTarget()); err != nil {
		return err
	}
	if err := tx.eraseResponsesTo(ctx, m); err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		`INSERT INTO retractions (post_id)
			SELECT external_id FROM messages WHERE id = $1 AND member_id IS NULL ON CONFLICT DO NOTHING`,
		`INSERT INTO deletions (group_id, external_id, member_id, erased_id)
			SELECT group_id, external_id, COALESCE(member_id, 0), id FROM messages
			WHERE id = $1 AND external_id IS NOT NULL
			ON CONFLICT (group_id, external_id, member_id) DO UPDATE SET erased_id = excluded.erased_id`,
		`DELETE FROM votes
			WHERE (group_id, poll_id) IN (SELECT group_id, external_id FROM messages WHERE id = $1 AND kind = 'poll')`,
		`DELETE FROM messages WHERE id = $1`,
	}, m.ID)
}

// dropWaitingPost keeps a post from being sent, if it hasn't been yet.
func (tx *Tx) dropWaitingPost(ctx context.Context, post string) error {
	if err := tx.markUnconfirmed(ctx, post); err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		`UPDATE decisions SET reason = 'withdrawn'
			WHERE id IN (SELECT decision_id FROM outbox WHERE external_id = $1 AND state = 'waiting')`,
		`DELETE FROM post_tags WHERE post_id = $1`,
		`UPDATE outbox SET state = 'dropped', text = '', sound = NULL, waveform = NULL
			WHERE external_id = $1 AND state = 'waiting'`,
	}, post)
}

// eraseDerived removes every copy of a message's present text apart from the message's own row: its summaries, and
// our copies of the posts that quote it. It also erases the posts that repeat or summarise it, and returns their IDs.
func (tx *Tx) eraseDerived(ctx context.Context, m Message) ([]string, error) {
	if err := tx.MarkErased(ctx, m); err != nil {
		return nil, err
	}
	if err := tx.markScrubDue(ctx); err != nil {
		return nil, err
	}
	if err := tx.eraseToolArguments(ctx, m.ID); err != nil {
		return nil, err
	}
	err := tx.exec(ctx, `
		INSERT INTO retractions (post_id)
		SELECT external_id FROM outbox WHERE quoted_id = $1 ON CONFLICT DO NOTHING`, m.ID)
	if err != nil {
		return nil, err
	}
	posts, err := tx.dropSummariesOf(ctx, m)
	if err != nil {
		return nil, err
	}
	repeating, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		DELETE FROM echoes WHERE message_id = $1 RETURNING post_id`, m.ID)
	if err != nil {
		return nil, err
	}
	posts = append(posts, repeating...)
	for _, post := range posts {
		if err := tx.eraseCopiesOfPost(ctx, m.Group, post); err != nil {
			return nil, err
		}
	}
	return posts, nil
}

// eraseCopiesOfPost takes one of the bot's posts out of the history and out of the link's own store, in whichever
// chat it was posted. A reminder that was made from the post stays, since the post may only have gone with a message
// that expired.
func (tx *Tx) eraseCopiesOfPost(ctx context.Context, likely chat.GroupID, post string) error {
	group, err := tx.groupOfPost(ctx, post, likely)
	if err != nil {
		return err
	}
	if err := tx.Retract(ctx, post); err != nil {
		return err
	}
	if err := tx.eraseProposals(ctx, post); err != nil {
		return err
	}
	copies, err := tx.blockAndFind(ctx, group, post, Anyone)
	if err != nil {
		return err
	}
	for _, m := range copies {
		if err := tx.erase(ctx, m); err != nil {
			return err
		}
	}
	return nil
}
