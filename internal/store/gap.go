package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Gap is something that members asked and the bot couldn't answer. Its ID is never used again.
type Gap struct {
	ID    int64
	Group chat.GroupID
	// Questions are the like ones, oldest first. There is at least one.
	Questions []GapQuestion
}

// GapQuestion is one asking of a gap.
type GapQuestion struct {
	ID      int64
	Message chat.MessageID
	// Wording is the member's, or the model's version of it.
	Wording string
	// DislikedPost is the ID of the answer that got a thumbs-down. It is empty if the question got no answer.
	DislikedPost string
	// Asker and Asked are the message's, and Recorded is when it became part of the gap. AddGapQuestion ignores them.
	Asker           chat.MemberID
	Asked, Recorded time.Time
}

// thumbsDown finds the thumbs-down r, of any skin tone, on the answer to a question q of a gap g.
const thumbsDown = `SELECT 1 FROM responses r
	WHERE r.group_id = g.group_id AND r.target_id = q.disliked_post AND r.kind = 'reaction'
		AND r.text LIKE '` + chat.ThumbsDown + `%'`

// stillCounts is a condition on a question q of a gap g. A reaction can go in many ways, so it is looked up each time.
const stillCounts = `(q.disliked_post = '' OR EXISTS (` + thumbsDown + `))`

const fromOpenGaps = ` FROM gaps g JOIN gap_questions q ON q.gap_id = g.id JOIN messages m ON m.id = q.message_id
	WHERE g.is_open = 1 AND ` + stillCounts

// OpenGaps returns a group's gaps that are neither answered nor dismissed, oldest first.
func (r Reader) OpenGaps(ctx context.Context, group chat.GroupID) ([]Gap, error) {
	return r.openGapsWhere(ctx, `g.group_id = $1`, int64(group))
}

// OpenGap returns the open gap with this number. The caller must check its group.
func (r Reader) OpenGap(ctx context.Context, id int64) (Gap, bool, error) {
	gaps, err := r.openGapsWhere(ctx, `g.id = $1`, id)
	if err != nil {
		return Gap{}, false, err
	}
	if len(gaps) == 0 {
		return Gap{}, false, nil
	}
	return gaps[0], true, nil
}

func (r Reader) openGapsWhere(ctx context.Context, condition string, id int64) ([]Gap, error) {
	scan := func(row scanner) (Gap, error) {
		var g Gap
		var q GapQuestion
		err := row.Scan(&g.ID, &g.Group, &q.ID, &q.Message, &q.Wording, &q.DislikedPost, &q.Asker,
			timeOf(&q.Asked), timeOf(&q.Recorded))
		g.Questions = []GapQuestion{q}
		return g, err
	}
	rows, err := queryAll(ctx, r, scan, `
		SELECT g.id, g.group_id, q.id, q.message_id, q.wording, q.disliked_post, COALESCE(m.member_id, 0),
			m.sent_at, q.created_at`+fromOpenGaps+` AND `+condition+` ORDER BY g.id, q.id`, id)
	if err != nil {
		return nil, err
	}
	var gaps []Gap
	for _, row := range rows {
		last := len(gaps) - 1
		if last >= 0 && gaps[last].ID == row.ID {
			gaps[last].Questions = append(gaps[last].Questions, row.Questions...)
		} else {
			gaps = append(gaps, row)
		}
	}
	return gaps, nil
}

// CountGapQuestions counts the questions of a group's open gaps that are there because of a member, or of Anyone: they
// asked it and got no answer, or they gave its answer a thumbs-down.
func (r Reader) CountGapQuestions(ctx context.Context, group chat.GroupID, member chat.MemberID) (int, error) {
	return queryValue[int](ctx, r, `SELECT COUNT(*)`+fromOpenGaps+` AND g.group_id = $1
		AND ($2 = 0 OR q.disliked_post = '' AND m.member_id = $2 OR EXISTS (`+thumbsDown+` AND r.member_id = $2))`,
		group, member)
}

// IsGapQuestion reports whether a message is part of a gap, open or closed.
func (r Reader) IsGapQuestion(ctx context.Context, message chat.MessageID) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM gap_questions WHERE message_id = $1)`, message)
}

// QuestionAnsweredBy returns the question that one of the bot's posts in a chat answers. It reports false for any
// other message, and if the question has been erased.
func (r Reader) QuestionAnsweredBy(ctx context.Context, address chat.Address, post string) (Message, bool, error) {
	return queryOne(ctx, r, scanMessage, selectMessage+`
		WHERE m.id = (SELECT quoted_id FROM outbox WHERE external_id = $2 AND address = $1 AND kind = 'answer')`,
		address, post)
}

// AddGap opens a gap, which must be given a question in the same transaction.
func (tx *Tx) AddGap(ctx context.Context, group chat.GroupID) (int64, error) {
	return queryValue[int64](ctx, tx.Reader, `INSERT INTO gaps (group_id, is_open) VALUES ($1, 1) RETURNING id`, group)
}

// AddGapQuestion adds a question to a gap. The sources are the other messages whose words its wording has.
func (tx *Tx) AddGapQuestion(ctx context.Context, gap int64, q GapQuestion, sources []Message) error {
	id, err := queryValue[int64](ctx, tx.Reader, `
		INSERT INTO gap_questions (gap_id, message_id, wording, disliked_post, created_at)
		VALUES ($1, $2, $3, $4, $5) RETURNING id`, gap, q.Message, q.Wording, q.DislikedPost, millis(tx.Now()))
	if err != nil {
		return err
	}
	traced, err := tx.traceSources(ctx, q.Wording, sources)
	if err != nil {
		return err
	}
	for _, s := range append(traced, source{message: q.Message}) {
		err := tx.exec(ctx, `
			INSERT INTO gap_sources (question_id, message_id) SELECT $1, id FROM messages WHERE id = $2`, id, s.message)
		if err != nil {
			return err
		}
	}
	return nil
}

// GapSources returns the messages that a gap's questions were made from.
func (r Reader) GapSources(ctx context.Context, gap int64) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.id IN (
			SELECT s.message_id FROM gap_questions q JOIN gap_sources s ON s.question_id = q.id WHERE q.gap_id = $1)`,
		gap)
}

// CloseGap ends a gap, and erases its wordings.
func (tx *Tx) CloseGap(ctx context.Context, gap int64) error {
	err := tx.execAll(ctx, []string{
		`UPDATE gaps SET is_open = 0 WHERE id = $1`,
		`UPDATE gap_questions SET wording = '' WHERE gap_id = $1`,
	}, gap)
	if err != nil {
		return err
	}
	return tx.markScrubDue(ctx)
}

// GapTitles are the titles that the note which answers a gap can have. It has that of the oldest question that is left.
type GapTitles struct {
	// ByQuestion has the title that each question gives, under the question's ID.
	ByQuestion map[int64]string
	// Own is for when none of those is left.
	Own string
}

// SetGapNote records the note that answers a closed gap.
func (tx *Tx) SetGapNote(ctx context.Context, gap int64, note Lesson, titles GapTitles) error {
	for question, title := range titles.ByQuestion {
		if err := tx.exec(ctx, `UPDATE gap_questions SET wording = $2 WHERE id = $1`, question, title); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE gaps SET note_id = $2, own_title = $3 WHERE id = $1`, gap, note.ID, titles.Own)
}

// MoveGapNote makes a newer note the answer to the gap that the old one answers, if there is one. The posts that
// showed the old note have the question's words too, so they will go when the newer one is retitled.
func (tx *Tx) MoveGapNote(ctx context.Context, old, newer Lesson, ownTitle string) error {
	moved, err := tx.execAndCount(ctx, `
		UPDATE gaps SET note_id = $2, own_title = $3 WHERE note_id = $1`, old.ID, newer.ID, ownTitle)
	if err != nil {
		return err
	}
	if moved == 0 {
		return nil
	}
	return tx.exec(ctx, `
		INSERT INTO lesson_posts (lesson_id, post_id) SELECT $2, post_id FROM lesson_posts WHERE lesson_id = $1`,
		old.ID, newer.ID)
}
