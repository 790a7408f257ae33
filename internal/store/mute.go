package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Mute is a member whom the bot doesn't answer until a time.
type Mute struct {
	Member
	Until time.Time
}

// SetMute mutes a member in a group until a time, for an owner. Zero unmutes them.
func (tx *Tx) SetMute(ctx context.Context, group chat.GroupID, member chat.MemberID, until time.Time) error {
	return tx.exec(ctx, `
		INSERT INTO mutes (group_id, member_id, muted_until) VALUES ($1, $2, $3)
		ON CONFLICT (group_id, member_id) DO UPDATE SET muted_until = excluded.muted_until, by_admin = 0`,
		group, member, millis(until))
}

// SetMuteByAdmin is SetMute for an admin. While an owner's mute lasts, it changes nothing and reports false.
func (tx *Tx) SetMuteByAdmin(
	ctx context.Context, group chat.GroupID, member chat.MemberID, until time.Time,
) (bool, error) {
	return queryValue[bool](ctx, tx.Reader, `
		INSERT INTO mutes (group_id, member_id, muted_until, by_admin) VALUES ($1, $2, $3, 1)
		ON CONFLICT (group_id, member_id) DO UPDATE SET muted_until = excluded.muted_until, by_admin = 1
		WHERE mutes.by_admin = 1 OR mutes.muted_until <= $4
		RETURNING by_admin = 1`, group, member, millis(until), millis(tx.Now()))
}

// IsMuted reports whether a member is muted in a group.
func (r Reader) IsMuted(ctx context.Context, group chat.GroupID, member chat.MemberID, now time.Time) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT muted_until > $3 FROM mutes WHERE group_id = $1 AND member_id = $2`,
		group, member, millis(now))
}

// Mutes returns a group's muted members.
func (r Reader) Mutes(ctx context.Context, group chat.GroupID, now time.Time) ([]Mute, error) {
	scan := func(row scanner) (Mute, error) {
		var m Mute
		err := row.Scan(&m.ID, &m.LID, &m.Phone, &m.Name, timeOf(&m.Until))
		return m, err
	}
	return queryAll(ctx, r, scan, `
		SELECT p.id, COALESCE(p.lid, ''), COALESCE(p.phone, ''), p.name, muted_until
		FROM mutes JOIN members p ON p.id = member_id
		WHERE group_id = $1 AND muted_until > $2 ORDER BY p.name`,
		group, millis(now))
}

// MutedNumbers returns the numbers of the muted members who are known by nothing else.
func (r Reader) MutedNumbers(ctx context.Context) ([]string, error) {
	return queryAll(ctx, r, scanColumn[string], `
		SELECT DISTINCT p.phone FROM mutes JOIN members p ON p.id = member_id
		WHERE muted_until > $1 AND p.lid IS NULL AND p.phone IS NOT NULL ORDER BY p.phone`, millis(r.Now()))
}
