package store

import (
	"context"
	"time"
)

// Transfer is an attachment that a worker needs from the node with the link. It is for PostgreSQL only.
type Transfer struct {
	ID       int64
	Pointer  []byte
	MaxBytes int64
	Done     bool
	Data     []byte
	// Failure says why there is no Data.
	Failure string
}

const selectTransfer = `SELECT id, pointer, max_bytes, done, data, failure FROM transfers `

func scanTransfer(row scanner) (Transfer, error) {
	var t Transfer
	err := row.Scan(&t.ID, &t.Pointer, &t.MaxBytes, &t.Done, &t.Data, &t.Failure)
	return t, err
}

// RequestTransfer asks for an attachment until a time.
func (tx *Tx) RequestTransfer(ctx context.Context, pointer []byte, maxBytes int64, until time.Time) (int64, error) {
	return queryValue[int64](ctx, tx.Reader, `
		INSERT INTO transfers (pointer, max_bytes, expires_at) VALUES ($1, $2, $3) RETURNING id`,
		pointer, maxBytes, millis(until))
}

// Transfer returns a transfer in its present state.
func (r Reader) Transfer(ctx context.Context, id int64) (Transfer, error) {
	transfer, _, err := queryOne(ctx, r, scanTransfer, selectTransfer+`WHERE id = $1`, id)
	return transfer, err
}

// NextTransfer returns the oldest transfer that is unfinished or has expired.
func (r Reader) NextTransfer(ctx context.Context, now time.Time) (Transfer, bool, error) {
	return queryOne(ctx, r, scanTransfer, selectTransfer+`
		WHERE done = 0 OR expires_at < $1 ORDER BY id LIMIT 1`, millis(now))
}

// FinishTransfer stores a transfer's data, or its failure.
func (tx *Tx) FinishTransfer(ctx context.Context, t Transfer) error {
	return tx.exec(ctx, `UPDATE transfers SET done = 1, data = $2, failure = $3 WHERE id = $1`, t.ID, t.Data, t.Failure)
}

// DropTransfer erases a transfer and its bytes.
func (tx *Tx) DropTransfer(ctx context.Context, id int64) error {
	return tx.exec(ctx, `DELETE FROM transfers WHERE id = $1`, id)
}
