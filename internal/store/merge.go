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
	if err := tx.mergeVotes(ctx, from, into); err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		`DELETE FROM messages WHERE member_id = $1 AND EXISTS (SELECT 1 FROM messages twin
			WHERE twin.group_id = messages.group_id AND twin.external_id = messages.external_id
				AND twin.member_id = $2)`,
		`UPDATE messages SET member_id = $2 WHERE member_id = $1`,
		`UPDATE member_names SET member_id = $2 WHERE member_id = $1`,
		`UPDATE decisions SET member_id = $2 WHERE member_id = $1`,
		`UPDATE questions SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminders SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminder_posts SET member_id = $2 WHERE member_id = $1`,
		`UPDATE outbox SET member_id = $2 WHERE member_id = $1`,
		`UPDATE opt_outs SET member_id = $2 WHERE member_id = $1`,
		`INSERT INTO deletions (group_id, external_id, member_id)
			SELECT group_id, external_id, $2 FROM deletions WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO erased_digests (group_id, digest, minute, member_id)
			SELECT group_id, digest, minute, $2 FROM erased_digests WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO mutes (group_id, member_id, muted_until)
			SELECT group_id, $2, muted_until FROM mutes WHERE member_id = $1
			ON CONFLICT (group_id, member_id)
			DO UPDATE SET muted_until = excluded.muted_until WHERE excluded.muted_until > mutes.muted_until`,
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
