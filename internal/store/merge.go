package store

import (
	"context"

	"beckon/internal/chat"
)

// MergeMember makes two members one, by moving every row that names the first.
func (tx *Tx) MergeMember(ctx context.Context, from, into chat.MemberID) error {
	if from == into {
		return nil
	}
	if err := tx.expireOptedOut(ctx, from, into); err != nil {
		return err
	}
	if err := tx.expireOptedOut(ctx, into, from); err != nil {
		return err
	}
	if err := tx.dropDuplicateMessages(ctx, from, into); err != nil {
		return err
	}
	if err := tx.mergeResponses(ctx, from, into); err != nil {
		return err
	}
	if err := tx.mergeRoomMembers(ctx, from, into); err != nil {
		return err
	}
	if err := tx.mergeVotes(ctx, from, into); err != nil {
		return err
	}
	if err := tx.moveMemberReferences(ctx, from, into); err != nil {
		return err
	}
	if err := tx.mergePins(ctx, from, into); err != nil {
		return err
	}
	if err := tx.mergeKeeps(ctx, from, into); err != nil {
		return err
	}
	if err := tx.applyOptOuts(ctx, into); err != nil {
		return err
	}
	return tx.applyForgettings(ctx, into)
}

// applyForgettings is for a member who has been merged with another. If either was forgotten, the votes and
// reminders that the other had by then go too. The janitor erases the messages.
func (tx *Tx) applyForgettings(ctx context.Context, member chat.MemberID) error {
	forgettings, err := queryAll(ctx, tx.Reader, scanForgetting, `
		SELECT group_id, member_id, before_time, through_id FROM forgettings WHERE member_id = $1`, member)
	if err != nil {
		return err
	}
	for _, f := range forgettings {
		if err := tx.forgetVotesAndReminders(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

// moveMemberReferences points the rows that name a member at another, and deletes the first.
func (tx *Tx) moveMemberReferences(ctx context.Context, from, into chat.MemberID) error {
	return tx.execAll(ctx, []string{
		`UPDATE messages SET member_id = $2 WHERE member_id = $1`,
		`UPDATE messages SET awaited_author_id = $2 WHERE awaited_author_id = $1`,
		`UPDATE member_names SET member_id = $2 WHERE member_id = $1`,
		`UPDATE decisions SET member_id = $2 WHERE member_id = $1`,
		`UPDATE questions SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminders SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminder_posts SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminders SET for_member_id = $2 WHERE for_member_id = $1`,
		`UPDATE reminder_sources SET member_id = $2 WHERE member_id = $1`,
		`UPDATE lessons SET member_id = $2 WHERE member_id = $1`,
		`UPDATE lesson_sources SET member_id = $2 WHERE member_id = $1`,
		`UPDATE post_sources SET member_id = $2 WHERE member_id = $1`,
		`UPDATE poll_askers SET member_id = $2 WHERE member_id = $1`,
		`UPDATE removals SET member_id = $2 WHERE member_id = $1`,
		`UPDATE post_tags SET member_id = $2 WHERE member_id = $1`,
		`UPDATE outbox SET member_id = $2 WHERE member_id = $1`,
		`UPDATE opt_outs SET member_id = $2 WHERE member_id = $1`,
		`INSERT INTO deletions (group_id, external_id, member_id, erased_id)
			SELECT group_id, external_id, $2, erased_id FROM deletions WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO erased_digests (group_id, digest, minute, member_id)
			SELECT group_id, digest, minute, $2 FROM erased_digests WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`UPDATE switches SET admin_member_id = $2 WHERE admin_member_id = $1`,
		`INSERT INTO mutes (group_id, member_id, muted_until, by_admin)
			SELECT group_id, $2, muted_until, by_admin FROM mutes WHERE member_id = $1
			ON CONFLICT (group_id, member_id)
			DO UPDATE SET muted_until = excluded.muted_until, by_admin = excluded.by_admin
			WHERE excluded.muted_until > mutes.muted_until`,
		`INSERT INTO forgettings (group_id, member_id, before_time, through_id, pending)
			SELECT group_id, $2, before_time, through_id, 1 FROM forgettings WHERE member_id = $1 ` + widenForgetting,
		`UPDATE forgettings SET pending = 1 WHERE member_id IN ($1, $2)`,
		`UPDATE members SET name = (SELECT name FROM members WHERE id = $1) WHERE id = $2 AND name = ''`,
		// PostgreSQL refuses an argument that a statement doesn't use, so each of these mentions $2.
		`DELETE FROM deletions WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM erased_digests WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM forgettings WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM mutes WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM requests WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM members WHERE id = $1 AND id <> $2`,
	}, from, into)
}

// mergeVotes moves a member's votes to another. Where both have voted, the later vote counts.
func (tx *Tx) mergeVotes(ctx context.Context, from, into chat.MemberID) error {
	err := tx.exec(ctx, `
		INSERT INTO votes (group_id, poll_id, member_id, choices, voted_at)
		SELECT group_id, poll_id, $2, choices, voted_at FROM votes WHERE member_id = $1 `+keepLaterVote, from, into)
	if err != nil {
		return err
	}
	type poll struct {
		group chat.GroupID
		id    string
	}
	scan := func(row scanner) (poll, error) {
		var p poll
		err := row.Scan(&p.group, &p.id)
		return p, err
	}
	polls, err := queryAll(ctx, tx.Reader, scan, `
		DELETE FROM votes WHERE member_id = $1 RETURNING group_id, poll_id`, from)
	if err != nil {
		return err
	}
	for _, p := range polls {
		if err := tx.Tally(ctx, p.group, p.id); err != nil {
			return err
		}
	}
	return nil
}

// dropDuplicateMessages removes the messages of from that are also stored under into. A message is stored under
// both if it was delivered twice before the two were known to be one person.
func (tx *Tx) dropDuplicateMessages(ctx context.Context, from, into chat.MemberID) error {
	type pair struct {
		group           chat.GroupID
		duplicate, kept Position
	}
	scan := func(row scanner) (pair, error) {
		var p pair
		err := row.Scan(&p.group, timeOf(&p.duplicate.Time), &p.duplicate.ID, timeOf(&p.kept.Time), &p.kept.ID)
		return p, err
	}
	pairs, err := queryAll(ctx, tx.Reader, scan, `
		SELECT m.group_id, m.sent_at, m.id, kept.sent_at, kept.id FROM messages m CROSS JOIN messages kept
		WHERE m.member_id = $1 AND m.external_id IS NOT NULL
			AND kept.group_id = m.group_id AND kept.external_id = m.external_id AND kept.member_id = $2`, from, into)
	if err != nil {
		return err
	}
	for _, p := range pairs {
		if err := tx.moveMessageReferences(ctx, p.duplicate.ID, p.kept.ID); err != nil {
			return err
		}
		if err := tx.replaceCopy(ctx, p.group, p.duplicate, p.kept); err != nil {
			return err
		}
	}
	return nil
}

// moveMessageReferences points the replies, records and reminders of a message at another copy of it, so that
// deleting that copy still cancels its reminder and its answer.
func (tx *Tx) moveMessageReferences(ctx context.Context, from, to chat.MessageID) error {
	return tx.execAll(ctx, []string{
		`UPDATE messages SET quoted_id = $2 WHERE quoted_id = $1`,
		`UPDATE outbox SET quoted_id = $2 WHERE quoted_id = $1`,
		`UPDATE reminders SET message_id = $2 WHERE message_id = $1`,
		`UPDATE reminder_posts SET message_id = $2 WHERE message_id = $1`,
		`UPDATE lessons SET message_id = $2 WHERE message_id = $1`,
		`UPDATE decisions SET message_id = $2 WHERE message_id = $1`,
		`INSERT INTO commands (message_id) SELECT $2 FROM commands WHERE message_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO album_items (message_id, album, place)
			SELECT $2, album, place FROM album_items WHERE message_id = $1 ON CONFLICT DO NOTHING`,
		`UPDATE questions SET awaited_for = $2 WHERE awaited_for = $1`,
		// A message has only one question. If both copies were asked, the other question ends as withdrawn.
		`UPDATE questions SET message_id = $2
			WHERE message_id = $1 AND NOT EXISTS (SELECT 1 FROM questions WHERE message_id = $2)`,
	}, from, to)
}
