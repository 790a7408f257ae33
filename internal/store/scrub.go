package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// Scrubbing is the work that is left before erased text is gone from the files too.
type Scrubbing struct {
	// Erasures counts the erasures whose text may still be in the files.
	Erasures int
	// Posts are the IDs of the sent messages that the link must forget.
	Posts []string
}

// markScrubDue records that the files may hold erased text, so that the janitor calls Scrub.
func (tx *Tx) markScrubDue(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE scrubbing SET erasures = erasures + 1`)
}

// Retract records that the link must erase its own copy of a post that it has sent.
func (tx *Tx) Retract(ctx context.Context, post string) error {
	err := tx.exec(ctx, `INSERT INTO retractions (post_id) VALUES ($1) ON CONFLICT DO NOTHING`, post)
	if err != nil {
		return err
	}
	return tx.markScrubDue(ctx)
}

// Unscrubbed returns what is still to be scrubbed.
func (r Reader) Unscrubbed(ctx context.Context) (Scrubbing, error) {
	erasures, err := queryValue[int](ctx, r, `SELECT erasures FROM scrubbing`)
	if err != nil {
		return Scrubbing{}, err
	}
	if erasures == 0 {
		return Scrubbing{}, nil
	}
	posts, err := queryAll(ctx, r, scanColumn[string], `SELECT post_id FROM retractions`)
	return Scrubbing{erasures, posts}, err
}

// MarkScrubbed records as done what Unscrubbed had returned before a scrub began. Later erasures stay due.
func (tx *Tx) MarkScrubbed(ctx context.Context, done Scrubbing) error {
	for _, post := range done.Posts {
		if err := tx.exec(ctx, `DELETE FROM retractions WHERE post_id = $1`, post); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE scrubbing SET erasures = erasures - $1 WHERE erasures >= $1`, done.Erasures)
}

// PauseBetweenScrubs is how long to rest after a scrub, which reads the whole file. It keeps a stream of erasures
// from taking a whole processor, and is zero for a file of under 20 MiB.
func (db *DB) PauseBetweenScrubs(ctx context.Context) (time.Duration, error) {
	const pagesPerSecond = 5_000
	if db.postgres {
		return 0, nil
	}
	pages, err := queryValue[int](ctx, db.Reader, `SELECT page_count FROM pragma_page_count`)
	return time.Duration(pages/pagesPerSecond) * time.Second, err
}

// Scrub clears the pages' unused space and empties the write-ahead log, where erased text would otherwise linger.
// It reports false when a reader was in the way, and must then be tried again.
func (db *DB) Scrub(ctx context.Context) (bool, error) {
	if db.postgres {
		return true, nil // Only the server can reach its files.
	}
	err := clearAndEmptyLog(ctx, db.readers, db.writer, func() error { return db.emptyLogWithShortWait(ctx) })
	if errors.Is(err, ErrLogInUse) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, nil
}

// clearAndEmptyLog does both steps of a scrub, and returns the error of the first that fails.
func clearAndEmptyLog(ctx context.Context, reader, writer *sql.DB, emptyLog func() error) error {
	clearErr := clearUnusedSpace(ctx, reader, writer)
	// On a full disk the clearing fails, and emptying the log may make room for the next try.
	emptyErr := emptyLog()
	if clearErr != nil {
		return clearErr
	}
	return emptyErr
}

// emptyLogWithShortWait doesn't wait for a long read, since that would hold up every incoming message.
func (db *DB) emptyLogWithShortWait(ctx context.Context) error {
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout(200)`); err != nil {
		return err
	}
	emptyErr := EmptyLog(ctx, conn)
	if _, err := conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA busy_timeout(10000)`); err != nil {
		return err
	}
	return emptyErr
}

// ScrubFile is Scrub for any SQLite file. It waits for other connections as long as db is set to.
func ScrubFile(ctx context.Context, db *sql.DB) error {
	return clearAndEmptyLog(ctx, db, db, func() error { return EmptyLog(ctx, db) })
}

// ErrLogInUse means that a reader kept a write-ahead log from being emptied.
var ErrLogInUse = errors.New("empty the write-ahead log: a reader holds it")

// rowQuerier is a *sql.DB or a *sql.Conn.
type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// EmptyLog moves a SQLite file's write-ahead log into the file, and cuts the log to nothing.
func EmptyLog(ctx context.Context, db rowQuerier) error {
	var busy, logged, moved int
	if err := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved); err != nil {
		return fmt.Errorf("empty the write-ahead log: %w", err)
	}
	if busy != 0 {
		return ErrLogInUse
	}
	return nil
}
