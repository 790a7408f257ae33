package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// AddPostResponses records the responses that the post which was just queued under this cause tells of, so that our
// copy of it goes when one of their members is forgotten.
func (tx *Tx) AddPostResponses(ctx context.Context, group chat.GroupID, cause string, responses []Response) error {
	for _, r := range responses {
		if err := tx.addPostSource(ctx, cause, source{group: group, author: r.Member.ID, sent: r.Time}); err != nil {
			return err
		}
	}
	return nil
}

// MayStillTell reports whether responses that were read earlier may be told now: none has been erased, and none of
// their members has opted out. One that was only changed or withdrawn may, and so may an option after an opt-out.
func (r Reader) MayStillTell(ctx context.Context, responses []Response) (bool, error) {
	for _, response := range responses {
		isKept, err := queryValue[bool](ctx, r, `
			SELECT EXISTS (SELECT 1 FROM messages m, members p WHERE m.id = $1 AND p.id = $3
				AND ($4 = 'option' OR `+hasNotOptedOut+`)
				AND (EXISTS (SELECT 1 FROM responses
						WHERE group_id = m.group_id AND target_id = m.external_id AND member_id = p.id AND kind = $4
							AND (kind <> 'option' OR text = $5))
					OR $4 = 'vote' AND EXISTS (SELECT 1 FROM votes
						WHERE group_id = m.group_id AND poll_id = m.external_id AND member_id = p.id)))`,
			response.Message, millis(Forever()), response.Member.ID, response.Kind, response.Text)
		if err != nil {
			return false, err
		}
		if !isKept {
			return false, nil
		}
	}
	return true, nil
}

// eraseResponsesTo erases the responses to a message that is about to be erased.
func (tx *Tx) eraseResponsesTo(ctx context.Context, message Message) error {
	if message.ExternalID == "" {
		return nil
	}
	return tx.exec(ctx, `
		DELETE FROM responses WHERE group_id = $2 AND target_id = $3
			AND EXISTS (SELECT 1 FROM messages m WHERE m.id = $1 AND `+isFirstWithItsID+`)`,
		message.ID, message.Group, message.ExternalID)
}

// forgetResponses erases the responses that a forgetting covers, and the summaries that may tell of them.
func (tx *Tx) forgetResponses(ctx context.Context, f forgetting) error {
	return tx.eraseResponses(ctx, f.group, `r.group_id = $1 AND $2 IN (0, r.member_id) AND r.sent_at < $3`,
		f.group, f.member, millis(f.before))
}

// deleteAddedOption erases the option that was added under this ID, and our copies of the posts that repeat it.
func (tx *Tx) deleteAddedOption(ctx context.Context, group chat.GroupID, id string, author chat.MemberID) error {
	const isOption = `r.group_id = $1 AND r.kind = 'option' AND r.external_id = $2 AND $3 IN (0, r.member_id)`
	isStored, err := queryValue[bool](ctx, tx.Reader, `SELECT EXISTS (SELECT 1 FROM responses r WHERE `+isOption+`)`,
		group, id, author)
	if err != nil {
		return err
	}
	if !isStored {
		return nil
	}
	err = tx.removePostsFoundBy(ctx, group, `
		SELECT s.post_id FROM responses r JOIN post_sources s ON s.message_id = 0
			AND s.group_id = r.group_id AND s.member_id = r.member_id AND s.sent_at = r.sent_at
		WHERE `+isOption, group, id, author)
	if err != nil {
		return err
	}
	if err := tx.markScrubDue(ctx); err != nil {
		return err
	}
	return tx.eraseResponses(ctx, group, isOption, group, id, author)
}

// eraseResponses erases a group's responses r that meet a condition. It also erases the summaries of their messages,
// and counts the votes again where an option went.
func (tx *Tx) eraseResponses(ctx context.Context, group chat.GroupID, condition string, args ...any) error {
	polls, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		SELECT DISTINCT r.target_id FROM responses r WHERE r.kind = 'option' AND `+condition, args...)
	if err != nil {
		return err
	}
	if err := tx.eraseSummariesOfResponses(ctx, group, condition, args...); err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM responses AS r WHERE `+condition, args...); err != nil {
		return err
	}
	for _, poll := range polls {
		if err := tx.Tally(ctx, group, poll); err != nil {
			return err
		}
	}
	return nil
}

// eraseSummariesOfResponses erases the summaries which cover a message with a response r that meets a condition, and
// our copies of the posts that carried them. The condition's first argument is the group.
func (tx *Tx) eraseSummariesOfResponses(ctx context.Context, group chat.GroupID, condition string, args ...any) error {
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		DELETE FROM summaries WHERE group_id = $1 AND id IN (
			SELECT s.id FROM responses r CROSS JOIN messages m CROSS JOIN summaries s
			WHERE `+condition+` AND m.group_id = r.group_id AND m.external_id = r.target_id
				AND s.group_id = m.group_id AND s.last_at >= m.sent_at AND s.first_at <= m.sent_at)
		RETURNING post_id`, args...)
	if err != nil {
		return err
	}
	for _, post := range posts {
		if post == "" {
			continue
		}
		if err := tx.RemovePost(ctx, group, post); err != nil {
			return err
		}
	}
	return nil
}

// eraseWhatTellsOfResponses erases the summaries, and our copies of the answers, that may tell how a member responded.
// Reminders and polls stay, since their sources are always messages.
func (tx *Tx) eraseWhatTellsOfResponses(ctx context.Context, group chat.GroupID, member chat.MemberID) error {
	const namesMember = `r.group_id = $1 AND r.member_id = $2 AND r.kind <> 'option'`
	if err := tx.eraseSummariesOfResponses(ctx, group, namesMember, group, member); err != nil {
		return err
	}
	return tx.removePostsFoundBy(ctx, group, `
		SELECT DISTINCT post_id FROM post_sources WHERE group_id = $1 AND member_id = $2 AND message_id = 0`,
		group, member)
}

// mergeResponses moves a member's responses to another. Where both have responded, the later one counts. What either
// did while the other was opted out should never have been stored, and goes.
func (tx *Tx) mergeResponses(ctx context.Context, from, into chat.MemberID) error {
	err := tx.exec(ctx, insertResponse+`
		SELECT group_id, target_id, $2, kind, choice, external_id, text, guests, sent_at, stated_at
		FROM responses WHERE member_id = $1 `+keepLaterResponse, from, into)
	if err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM responses WHERE member_id = $1`, from); err != nil {
		return err
	}
	groups, err := queryAll(ctx, tx.Reader, scanColumn[chat.GroupID], `
		SELECT DISTINCT group_id FROM opt_outs WHERE member_id IN ($1, $2)`, from, into)
	if err != nil {
		return err
	}
	for _, group := range groups {
		err := tx.eraseResponses(ctx, group, `r.group_id = $1 AND r.member_id = $3 AND EXISTS (SELECT 1 FROM opt_outs o
			WHERE o.group_id = $1 AND o.member_id IN ($2, $3) AND o.from_time <= r.sent_at AND o.to_time > r.sent_at)`,
			group, from, into)
		if err != nil {
			return err
		}
	}
	return nil
}

// pruneResponses drops the responses and votes from before a time whose message never came.
func (tx *Tx) pruneResponses(ctx context.Context, before time.Time) error {
	return tx.execAll(ctx, []string{
		`DELETE FROM responses AS r WHERE sent_at < $1
			AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.group_id = r.group_id AND m.external_id = r.target_id)`,
		`DELETE FROM votes AS v WHERE voted_at < $1
			AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.group_id = v.group_id AND m.external_id = v.poll_id)`,
	}, millis(before))
}
