package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/terms"
)

// source is a message that a reminder, a poll or a lesson was made from. The message itself may have expired.
type source struct {
	// group is the message's own, so that a forgetting there reaches what was made from it in another.
	group chat.GroupID
	// author is zero for the bot.
	author  chat.MemberID
	message chat.MessageID
	sent    time.Time
}

// AddReminderSources records further messages whose words a reminder's subject repeats, or that changed it.
// It must come before AddReminderPost, which ties a post to the sources that the reminder has by then.
func (tx *Tx) AddReminderSources(ctx context.Context, r Reminder, sources []Message) error {
	traced, err := tx.traceSources(ctx, r.Subject, sources)
	if err != nil {
		return err
	}
	for _, s := range traced {
		if s.message == r.Message {
			continue
		}
		err := tx.exec(ctx, `
			INSERT INTO reminder_sources (reminder_id, group_id, member_id, message_id, sent_at)
			SELECT $1, $2, $3, $4, $5
			WHERE NOT EXISTS (SELECT 1 FROM reminder_sources WHERE reminder_id = $1 AND message_id = $4)`,
			r.ID, s.group, s.author, s.message, millis(s.sent))
		if err != nil {
			return err
		}
	}
	return nil
}

// ReminderSources returns a reminder's request and its other sources, as far as they are still stored, oldest first.
func (r Reader) ReminderSources(ctx context.Context, id int64) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.id IN (
			SELECT message_id FROM reminders WHERE id = $1
			UNION SELECT message_id FROM reminder_sources WHERE reminder_id = $1)
		ORDER BY m.sent_at, m.id`, id)
}

// ClearReminderSources is for a reminder whose subject is replaced. Its request stays a source, and the posts that
// showed the old subject stay tied to the old sources.
func (tx *Tx) ClearReminderSources(ctx context.Context, id int64) error {
	return tx.exec(ctx, `DELETE FROM reminder_sources WHERE reminder_id = $1`, id)
}

// RemindersMadeFrom returns the pending reminders that have a message as a source other than their request.
func (r Reader) RemindersMadeFrom(ctx context.Context, message chat.MessageID) ([]Reminder, error) {
	return queryAll(ctx, r, scanReminder, selectReminder+`
		WHERE r.id IN (SELECT reminder_id FROM reminder_sources WHERE message_id = $1) ORDER BY r.id`, message)
}

// AddPollSources records the messages whose words the poll that was just queued under this cause repeats. The
// question is not among them: a poll is stored as its asker's own message, and outlasts a change to their request.
func (tx *Tx) AddPollSources(
	ctx context.Context, cause string, question Message, lang phrase.Lang, sources []Message,
) error {
	poll, found, err := queryOne(ctx, tx.Reader, scanPostText, `
		SELECT external_id, text FROM outbox WHERE cause = $1`, cause)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("record a poll's sources: no post has the cause %q", cause)
	}
	traced, err := tx.traceSources(ctx, poll.Text, sources)
	if err != nil {
		return err
	}
	for _, s := range traced {
		if s.message == question.ID {
			continue
		}
		if err := tx.addPostSource(ctx, cause, s); err != nil {
			return err
		}
	}
	under, err := tx.CommentedOn(ctx, question.ID)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `
		INSERT INTO poll_askers (post_id, group_id, member_id, language, under_id, under_lid, under_phone)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
		poll.ID, question.Group, question.Sender.ID, lang, under.ID, under.Author.LID, under.Author.Phone)
}

func (tx *Tx) addPostSource(ctx context.Context, cause string, s source) error {
	return tx.exec(ctx, `
		INSERT INTO post_sources (post_id, group_id, member_id, message_id, sent_at)
		SELECT external_id, $2, $3, $4, $5 FROM outbox WHERE cause = $1`,
		cause, s.group, s.author, s.message, millis(s.sent))
}

// PostText is the text of one of the bot's posts. It is empty if neither the outbox nor the history has it.
type PostText struct {
	ID   string
	Text string
}

func scanPostText(row scanner) (PostText, error) {
	var post PostText
	err := row.Scan(&post.ID, &post.Text)
	return post, err
}

// PostsMadeFrom returns the polls, and the posts that show a reminder, which have a message as a source other than
// their request. It also returns the posts that show a lesson which was made from it in any way.
func (r Reader) PostsMadeFrom(ctx context.Context, message chat.MessageID) ([]PostText, error) {
	return queryAll(ctx, r, scanPostText, `
		SELECT DISTINCT s.post_id, COALESCE(m.text, o.text, '') FROM post_sources s
		LEFT JOIN outbox o ON o.external_id = s.post_id
		LEFT JOIN messages m ON `+inAnyGroup+` AND m.external_id = s.post_id
		WHERE s.message_id = $1`, message)
}

// traceSources returns the messages that a text was made from. If one is a post of the bot's, the text may have
// members' words at second hand, so the messages behind that post are returned too.
func (r Reader) traceSources(ctx context.Context, text string, messages []Message) ([]source, error) {
	var traced []source
	wanted := terms.Strict(text)
	isWanted := func(term string) bool { return slices.Contains(wanted, term) }
	for pending := slices.Clone(messages); len(pending) > 0; pending = pending[1:] {
		m := pending[0]
		if slices.ContainsFunc(traced, func(s source) bool { return s.message == m.ID }) {
			continue
		}
		traced = append(traced, source{group: m.Group, author: m.Sender.ID, message: m.ID, sent: m.Time})
		behind, err := r.sourcesOfPost(ctx, m.Group, m.ExternalID)
		if err != nil {
			return nil, err
		}
		for _, s := range behind {
			original, found, err := r.Message(ctx, s.message)
			if err != nil {
				return nil, err
			}
			if !found {
				// It has expired, so nothing shows that the text has none of its words.
				traced = append(traced, s)
			} else if slices.ContainsFunc(terms.Strict(original.Words()), isWanted) {
				pending = append(pending, original)
			}
		}
	}
	return traced, nil
}

// sourcesOfPost returns the messages whose words one of the bot's posts repeats.
func (r Reader) sourcesOfPost(ctx context.Context, group chat.GroupID, post string) ([]source, error) {
	postedIn, err := r.groupOfPost(ctx, post, group)
	if err != nil {
		return nil, err
	}
	if postedIn != group {
		// Senders choose their own IDs, so this is a member's message with the ID of a post in another chat.
		return nil, nil
	}
	scan := func(row scanner) (source, error) {
		var s source
		err := row.Scan(&s.group, &s.author, &s.message, timeOf(&s.sent))
		return s, err
	}
	return queryAll(ctx, r, scan, `
		SELECT m.group_id, COALESCE(m.member_id, 0), m.id, m.sent_at
		FROM echoes e JOIN messages m ON m.id = e.message_id WHERE e.post_id = $1
		UNION SELECT group_id, member_id, message_id, sent_at FROM post_sources WHERE post_id = $1 AND message_id <> 0
		UNION SELECT r.group_id, r.member_id, r.message_id, `+requestTime+` FROM reminder_posts r
		WHERE r.post_id = $1 AND r.message_id <> 0`, post)
}

// moveSources points what was made from a message at another copy of it, which may be stored under another member.
func (tx *Tx) moveSources(ctx context.Context, from, to chat.MessageID) error {
	const move = ` SET message_id = $2, member_id = COALESCE((SELECT member_id FROM messages WHERE id = $2), 0)
		WHERE message_id = $1`
	return tx.execAll(ctx, []string{
		`UPDATE reminder_sources` + move,
		`UPDATE lesson_sources` + move,
		`UPDATE post_sources` + move,
		`UPDATE gap_sources SET message_id = $2 WHERE message_id = $1`,
		`UPDATE gap_questions SET message_id = $2 WHERE message_id = $1`,
	}, from, to)
}

// pruneSources drops the records of reminders and lessons that have ended, and of posts that are no longer in the
// outbox or in the history. Sources aren't dropped at once, because the post that tells of the end still needs them.
func (tx *Tx) pruneSources(ctx context.Context) error {
	const postIsGone = ` AS t WHERE NOT EXISTS (SELECT 1 FROM outbox WHERE external_id = t.post_id)
		AND NOT EXISTS (SELECT 1 FROM messages m WHERE ` + inAnyGroup + ` AND m.external_id = t.post_id)`
	return tx.execAll(ctx, []string{
		`DELETE FROM reminder_sources WHERE reminder_id NOT IN (SELECT id FROM reminders)`,
		`DELETE FROM lesson_sources WHERE lesson_id NOT IN (SELECT id FROM lessons)`,
		`DELETE FROM lesson_posts` + postIsGone,
		`DELETE FROM reminder_posts` + postIsGone,
		`DELETE FROM post_sources` + postIsGone,
		`DELETE FROM poll_askers` + postIsGone,
	})
}
