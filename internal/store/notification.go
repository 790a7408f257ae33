package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// NoChecksum stands for a notification without words.
const NoChecksum = -1

// Notification is what is kept of a notification from the phone, to recognise it if the phone sends it again.
type Notification struct {
	Group            chat.GroupID
	Sender           chat.MemberID
	IDHash, TextHash int64
	Received         time.Time
}

// EarlierNotification is a stored notification that equals a new one.
type EarlierNotification struct {
	Received time.Time
	// SharesID means that another message in the group came under the same ID.
	SharesID bool
}

// LastNotification is a group's latest notification. It is zero if none is remembered.
type LastNotification struct {
	Checksum int
	Received time.Time
	// IsStored is false if its message has been erased, or was never stored.
	IsStored bool
}

// AddNotification ties a notification to the message that its sender has had stored after a given one,
// if there is such a message. It is erased with that message.
func (tx *Tx) AddNotification(ctx context.Context, n Notification, after chat.MessageID) error {
	return tx.exec(ctx, `
		INSERT INTO notifications (message_id, id_hash, text_hash, received_at)
		SELECT id, $3, $4, $5 FROM messages WHERE id > $1 AND member_id + 0 = $2`,
		after, n.Sender, n.IDHash, n.TextHash, millis(n.Received))
}

// FindNotification returns the latest notification with the same group, sender, ID and text.
func (r Reader) FindNotification(ctx context.Context, n Notification) (EarlierNotification, bool, error) {
	scan := func(row scanner) (EarlierNotification, error) {
		var earlier EarlierNotification
		err := row.Scan(timeOf(&earlier.Received), &earlier.SharesID)
		return earlier, err
	}
	// CROSS JOIN has SQLite start from the few notifications, and not from the group's whole history.
	return queryOne(ctx, r, scan, `
		SELECT n.received_at, EXISTS (
			SELECT 1 FROM notifications other CROSS JOIN messages its
			WHERE its.id = other.message_id AND its.group_id = $1 AND other.id_hash = $3 AND its.id <> n.message_id)
		FROM notifications n CROSS JOIN messages m
		WHERE m.id = n.message_id AND m.group_id = $1 AND m.member_id = $2 AND n.id_hash = $3 AND n.text_hash = $4
		ORDER BY n.message_id DESC LIMIT 1`,
		n.Group, n.Sender, n.IDHash, n.TextHash)
}

// SetLastNotification replaces a group's latest notification. The checksum outlives the message, so it must
// be too short to reveal the text.
func (tx *Tx) SetLastNotification(ctx context.Context, group chat.GroupID, checksum int, received time.Time) error {
	return tx.exec(ctx, `
		INSERT INTO last_notifications (group_id, checksum, received_at) VALUES ($1, $2, $3)
		ON CONFLICT (group_id) DO UPDATE SET checksum = $2, received_at = $3`,
		group, checksum, millis(received))
}

// LastNotification returns a group's latest notification.
func (r Reader) LastNotification(ctx context.Context, group chat.GroupID) (LastNotification, error) {
	scan := func(row scanner) (LastNotification, error) {
		var last LastNotification
		err := row.Scan(&last.Checksum, timeOf(&last.Received), &last.IsStored)
		return last, err
	}
	last, _, err := queryOne(ctx, r, scan, `
		SELECT l.checksum, l.received_at, EXISTS (
			SELECT 1 FROM notifications n CROSS JOIN messages m
			WHERE m.id = n.message_id AND m.group_id = $1 AND n.received_at = l.received_at)
		FROM last_notifications l WHERE l.group_id = $1`, group)
	return last, err
}

// ExpireNotifications forgets the notifications that were received up to a time.
func (tx *Tx) ExpireNotifications(ctx context.Context, until time.Time) error {
	return tx.execAll(ctx, []string{
		`DELETE FROM notifications WHERE received_at <= $1`,
		`DELETE FROM last_notifications WHERE received_at <= $1`,
	}, millis(until))
}
