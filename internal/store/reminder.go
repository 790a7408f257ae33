package store

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
)

// Reminder is something to post in a group when it is due.
type Reminder struct {
	ID    int64
	Group chat.GroupID
	// Member and Message are zero for one from the command line.
	Member  Member
	Message chat.MessageID
	Subject string
	Lang    phrase.Lang
	Due     time.Time
	Repeat  string
	// Under is the announcement that Message was a comment on, if it was a comment. AddReminder looks it up.
	Under chat.Ref
	// For is the member to mention when it is due. Zero means whoever set it.
	For Member
	// ForGroup means that no one is mentioned.
	ForGroup bool
	// Amended means that ChangeReminder has changed it, so that its request no longer says all.
	Amended bool
}

// requestTime is when the request of a row r was sent, or 0 if it has none. A question outlasts its message.
const requestTime = `COALESCE((SELECT sent_at FROM messages WHERE id = r.message_id),
	(SELECT asked_at FROM questions WHERE message_id = r.message_id), 0)`

const selectReminder = `
	SELECT r.id, r.group_id, COALESCE(p.id, 0), COALESCE(p.name, ''), r.message_id, r.subject, r.language,
		r.due_at, r.repeat, r.under_id, r.under_lid, r.under_phone,
		COALESCE(f.id, 0), COALESCE(f.name, ''), r.for_group, r.amended
	FROM reminders r LEFT JOIN members p ON p.id = r.member_id LEFT JOIN members f ON f.id = r.for_member_id `

func scanReminder(row scanner) (Reminder, error) {
	var r Reminder
	err := row.Scan(&r.ID, &r.Group, &r.Member.ID, &r.Member.Name, &r.Message, &r.Subject, &r.Lang,
		timeOf(&r.Due), &r.Repeat, &r.Under.ID, &r.Under.Author.LID, &r.Under.Author.Phone,
		&r.For.ID, &r.For.Name, &r.ForGroup, &r.Amended)
	return r, err
}

// AddReminder stores a reminder and returns its ID.
func (tx *Tx) AddReminder(ctx context.Context, r Reminder) (int64, error) {
	under, err := tx.CommentedOn(ctx, r.Message)
	if err != nil {
		return 0, err
	}
	return queryValue[int64](ctx, tx.Reader, `
		INSERT INTO reminders (group_id, member_id, message_id, subject, language, due_at, repeat,
			under_id, under_lid, under_phone, for_member_id, for_group, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) RETURNING id`,
		r.Group, orNull(r.Member.ID), r.Message, r.Subject, r.Lang, millis(r.Due), r.Repeat,
		under.ID, under.Author.LID, under.Author.Phone, orNull(r.For.ID), r.ForGroup, millis(tx.Now()))
}

// Reminder returns the reminder with this number, in whichever group, if it is still to be posted.
func (r Reader) Reminder(ctx context.Context, id int64) (Reminder, bool, error) {
	return queryOne(ctx, r, scanReminder, selectReminder+`WHERE r.id = $1`, id)
}

// Reminders returns the reminders of one group or of AllGroups, the soonest first.
func (r Reader) Reminders(ctx context.Context, group chat.GroupID) ([]Reminder, error) {
	return queryAll(ctx, r, scanReminder, selectReminder+`
		WHERE $1 = 0 OR r.group_id = $1 ORDER BY r.due_at, r.id`, group)
}

// DueReminders returns the reminders whose time has come, and the time of the next one after them.
func (r Reader) DueReminders(ctx context.Context, now time.Time) (due []Reminder, next time.Time, err error) {
	due, err = queryAll(ctx, r, scanReminder, selectReminder+`
		WHERE r.due_at <= $1 ORDER BY r.due_at, r.id`, millis(now))
	if err != nil {
		return nil, time.Time{}, err
	}
	next, _, err = queryOne(ctx, r, scanTime, `SELECT MIN(due_at) FROM reminders WHERE due_at > $1`, millis(now))
	return due, next, err
}

// AdvanceReminder moves a reminder to its next time, or ends it if that is zero.
func (tx *Tx) AdvanceReminder(ctx context.Context, id int64, next time.Time) error {
	if next.IsZero() {
		_, err := tx.CancelReminder(ctx, id)
		return err
	}
	return tx.exec(ctx, `UPDATE reminders SET due_at = $2 WHERE id = $1`, id, millis(next))
}

// CancelReminder erases a reminder, and reports whether there was one.
func (tx *Tx) CancelReminder(ctx context.Context, id int64) (bool, error) {
	err := tx.exec(ctx, `
		INSERT INTO endings (kind, number, created_at)
		SELECT 'reminder', id, created_at FROM reminders WHERE id = $1 ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return false, err
	}
	removed, err := tx.execAndCount(ctx, `DELETE FROM reminders WHERE id = $1`, id)
	if err != nil {
		return false, err
	}
	if removed == 0 {
		return false, nil
	}
	return true, tx.markScrubDue(ctx)
}

// RemindersAskedBy returns the reminders that a message asked for and that are still to be posted.
func (r Reader) RemindersAskedBy(ctx context.Context, message chat.MessageID) ([]Reminder, error) {
	return queryAll(ctx, r, scanReminder, selectReminder+`WHERE r.message_id = $1 ORDER BY r.id`, message)
}

// ChangeReminder stores the subject and times that a later message has given a reminder, and erases the old subject.
func (tx *Tx) ChangeReminder(ctx context.Context, r Reminder) error {
	r.Amended = true
	return tx.UpdateReminder(ctx, r)
}

// UpdateReminder is ChangeReminder for an edit of the request itself, which doesn't mark the reminder as amended.
func (tx *Tx) UpdateReminder(ctx context.Context, r Reminder) error {
	err := tx.exec(ctx, `UPDATE reminders SET subject = $2, due_at = $3, repeat = $4, amended = $5 WHERE id = $1`,
		r.ID, r.Subject, millis(r.Due), r.Repeat, r.Amended)
	if err != nil {
		return err
	}
	return tx.markScrubDue(ctx)
}

// CountReminders counts a member's reminders in a group.
func (r Reader) CountReminders(ctx context.Context, group chat.GroupID, member chat.MemberID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT COUNT(*) FROM reminders WHERE group_id = $1 AND member_id = $2`, group, member)
}
