package whatsapp

import (
	"context"
	"errors"
	"log/slog"

	"beckon/internal/postgres"
)

// Hold is one node's right to use a pairing that several nodes share.
type Hold interface {
	// Held is quick, and may be a moment out of date.
	Held() bool
	// Confirm makes sure.
	Confirm() error
}

// sole is the Hold of a process that has the keys to itself.
type sole struct{}

func (sole) Held() bool     { return true }
func (sole) Confirm() error { return nil }

// Prepare creates the tables for the pairing keys.
func Prepare(ctx context.Context, location string) error {
	keys, err := openKeyFile(ctx, location, slog.New(slog.DiscardHandler), defaultTiming())
	if err != nil {
		return err
	}
	return keys.close()
}

func retractFromServer(ctx context.Context, url string, messageIDs []string) (err error) {
	db, err := postgres.Open(url, 1)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var exists bool
	if err := db.QueryRowContext(ctx, `SELECT to_regclass('whatsmeow_retry_buffer') IS NOT NULL`).Scan(&exists); err != nil || !exists {
		return err
	}
	_, err = db.ExecContext(ctx, `DELETE FROM whatsmeow_retry_buffer WHERE message_id = ANY($1)`, messageIDs)
	return err
}
