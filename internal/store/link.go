package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Link is the last known state of the linked device.
type Link struct {
	chat.LinkStatus
	Changed   time.Time
	Account   chat.Person
	PhoneSeen time.Time
	// Started is when the bot last started.
	Started time.Time
}

// Up reports whether the link has come up in this run, and not just in one that was killed.
func (l Link) Up() bool { return l.State == chat.LinkConnected && !l.Changed.Before(l.Started) }

// Link returns the link's record.
func (r Reader) Link(ctx context.Context) (Link, error) {
	scan := func(row scanner) (Link, error) {
		var l Link
		err := row.Scan(&l.State, &l.Cause, &l.Remedy, timeOf(&l.Changed), &l.Account.LID, &l.Account.Phone,
			timeOf(&l.PhoneSeen), timeOf(&l.Started))
		return l, err
	}
	link, _, err := queryOne(ctx, r, scan, `
		SELECT state, cause, remedy, changed_at, lid, phone, phone_seen_at, started_at FROM link`)
	return link, err
}

// SetLinkStatus records a change of state.
func (tx *Tx) SetLinkStatus(ctx context.Context, status chat.LinkStatus, now time.Time) error {
	return tx.exec(ctx, `UPDATE link SET state = $1, cause = $2, remedy = $3, changed_at = $4`,
		status.State, status.Cause, status.Remedy, millis(now))
}

// SetAccount records whose device this is.
func (tx *Tx) SetAccount(ctx context.Context, account chat.Person) error {
	return tx.exec(ctx, `UPDATE link SET lid = $1, phone = $2`, account.LID, account.Phone)
}

// SetPhoneSeen records that the account's phone was online.
func (tx *Tx) SetPhoneSeen(ctx context.Context, at time.Time) error {
	return tx.exec(ctx, `UPDATE link SET phone_seen_at = $1`, millis(at))
}

// SetStarted records that the bot has started.
func (tx *Tx) SetStarted(ctx context.Context, at time.Time) error {
	return tx.exec(ctx, `UPDATE link SET started_at = $1`, millis(at))
}
