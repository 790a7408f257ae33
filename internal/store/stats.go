package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// CountSpeakers counts the members who have a message in a group's history.
func (r Reader) CountSpeakers(ctx context.Context, group chat.GroupID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT COUNT(*) FROM members p
		WHERE EXISTS (SELECT 1 FROM history WHERE member_id = p.id AND group_id = $1)`, group)
}

// CountQuestions counts a group's questions that have come to a state.
func (r Reader) CountQuestions(ctx context.Context, group chat.GroupID, state QuestionState) (int, error) {
	return queryValue[int](ctx, r, `SELECT COUNT(*) FROM questions WHERE group_id = $1 AND state = $2`, group, state)
}

// CountAnswers counts a group's questions whose answer was sent.
func (r Reader) CountAnswers(ctx context.Context, group chat.GroupID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT COUNT(*) FROM questions WHERE group_id = $1 AND state = 'answered' AND reply_sent = 1`, group)
}

// Asker is a member and how often they were answered.
type Asker struct {
	Member
	Answers int
}

// TopAskers returns the members who were sent the most answers since a time.
func (r Reader) TopAskers(ctx context.Context, group chat.GroupID, since time.Time, limit int) ([]Asker, error) {
	scan := func(row scanner) (Asker, error) {
		var a Asker
		err := row.Scan(&a.ID, &a.Name, &a.Answers)
		return a, err
	}
	return queryAll(ctx, r, scan, `
		SELECT p.id, p.name, COUNT(*) FROM questions q JOIN members p ON p.id = q.member_id
		WHERE q.group_id = $1 AND q.accepted_at >= $2 AND q.state = 'answered' AND q.reply_sent = 1
		GROUP BY p.id ORDER BY 3 DESC, p.id LIMIT $3`,
		group, millis(since), limit)
}
