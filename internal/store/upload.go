package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/clock"
	"beckon/internal/document"
	"beckon/internal/terms"
)

const (
	// A transaction writes or erases only so much, so that it doesn't hold up a message.
	passagesWrittenAtOnce = 25
	passagesErasedAtOnce  = 500
	termsErasedAtOnce     = 10_000
	// uploadHold is how long an upload may stand still before it is taken for that of a killed process.
	uploadHold = 5 * time.Minute
)

// ErrUploadDiscarded means that an upload stood still for so long that it is being erased.
var ErrUploadDiscarded = errors.New("storing the document took too long; try again")

// UploadID names the stored text of one version of a document.
type UploadID int64

// Document is a lesson of that kind, with its size.
type Document struct {
	Lesson
	// Pages is the last page that has text, or zero if the file has no pages.
	Pages, Passages int
}

// Upload stores a document's passages in short transactions. No search finds them until PublishUpload. The caller
// must release the upload afterwards, even one that comes with an error.
func (db *DB) Upload(ctx context.Context, name string, passages []document.Passage) (UploadID, error) {
	var id UploadID
	err := db.Write(ctx, func(tx *Tx) (err error) {
		id, err = tx.addUpload(ctx, name)
		return err
	})
	if err != nil {
		return 0, err
	}
	for batch := range slices.Chunk(passages, passagesWrittenAtOnce) {
		keys := keysOfPassages(name, batch)
		elapsed := clock.Stopwatch()
		if err := db.Write(ctx, func(tx *Tx) error { return tx.addPassages(ctx, id, batch, keys) }); err != nil {
			return id, err
		}
		select {
		case <-ctx.Done():
			return id, ctx.Err()
		case <-time.After(PauseAfter(elapsed())):
		}
	}
	return id, nil
}

func (tx *Tx) addUpload(ctx context.Context, name string) (UploadID, error) {
	return queryValue[UploadID](ctx, tx.Reader, `
		INSERT INTO uploads (name, held_until) VALUES ($1, $2) RETURNING id`, name, millis(tx.Now().Add(uploadHold)))
}

func keysOfPassages(name string, passages []document.Passage) []string {
	keys := make([]string, len(passages))
	for i, passage := range passages {
		keys[i] = keysOfPassage(name, passage)
	}
	return keys
}

// keysOfPassage includes the document's name, so that a question can say in which document to look.
func keysOfPassage(name string, p document.Passage) string {
	return keysOfText(name + "\n" + p.Heading + "\n" + p.Text)
}

func (tx *Tx) addPassages(ctx context.Context, id UploadID, passages []document.Passage, keys []string) error {
	if err := tx.updateHeldUpload(ctx, id, 0, tx.Now().Add(uploadHold)); err != nil {
		return err
	}
	for i, p := range passages {
		passage, err := queryValue[PassageID](ctx, tx.Reader, `
			INSERT INTO passages (upload_id, page, heading, text, terms, terms_version)
			VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`, id, p.Page, p.Heading, p.Text, keys[i], terms.Version)
		if err != nil {
			return err
		}
		if err := tx.indexPassage(ctx, id, passage, keys[i]); err != nil {
			return err
		}
	}
	return nil
}

// PublishUpload makes an upload the text of a lesson, with which it is then erased.
func (tx *Tx) PublishUpload(ctx context.Context, id UploadID, l Lesson) error {
	return tx.updateHeldUpload(ctx, id, l.ID, time.Time{})
}

func (tx *Tx) updateHeldUpload(ctx context.Context, id UploadID, lesson int64, heldUntil time.Time) error {
	changed, err := tx.execAndCount(ctx, `
		UPDATE uploads SET lesson_id = $2, held_until = $3 WHERE id = $1 AND held_until > $4`,
		id, orNull(lesson), millis(heldUntil), millis(tx.Now()))
	if err != nil {
		return err
	}
	if changed == 0 {
		return ErrUploadDiscarded
	}
	return nil
}

// ReleaseUpload lets an upload be erased at once, unless it has been published.
func (tx *Tx) ReleaseUpload(ctx context.Context, id UploadID) error {
	return tx.exec(ctx, `UPDATE uploads SET held_until = 0 WHERE id = $1`, id)
}

// UnusedUpload returns an upload whose lesson has gone or that never got one, or zero if there is none.
func (r Reader) UnusedUpload(ctx context.Context) (UploadID, error) {
	return queryValue[UploadID](ctx, r, `
		SELECT id FROM uploads WHERE lesson_id IS NULL AND held_until <= $1 LIMIT 1`, millis(r.Now()))
}

// DiscardUpload erases a batch of an unused upload's passages, and the upload itself with the last of them.
func (tx *Tx) DiscardUpload(ctx context.Context, id UploadID) error {
	// Ending the hold for good keeps a node whose clock is behind from publishing what is left.
	unused, err := tx.execAndCount(ctx, `UPDATE uploads SET held_until = 0 WHERE id = $1 AND lesson_id IS NULL`, id)
	if err != nil {
		return err
	}
	if unused == 0 {
		return nil
	}
	if err := tx.markScrubDue(ctx); err != nil {
		return err
	}
	// The passages go first, so that a rebuild of the index can't add terms again.
	batches := []struct {
		statement string
		limit     int
	}{
		{`DELETE FROM passages WHERE id IN (SELECT id FROM passages WHERE upload_id = $1 LIMIT CAST($2 AS BIGINT))`,
			passagesErasedAtOnce},
		{`DELETE FROM passage_terms WHERE upload_id = $1 AND term <= (SELECT MAX(term) FROM (
			SELECT term FROM passage_terms WHERE upload_id = $1 ORDER BY term LIMIT CAST($2 AS BIGINT)) batch)`,
			termsErasedAtOnce},
	}
	for _, batch := range batches {
		erased, err := tx.execAndCount(ctx, batch.statement, id, batch.limit)
		if err != nil {
			return err
		}
		if erased >= batch.limit {
			return nil
		}
	}
	return tx.exec(ctx, `DELETE FROM uploads WHERE id = $1`, id)
}

// Documents returns the documents of one group, oldest first.
func (r Reader) Documents(ctx context.Context, group chat.GroupID) ([]Document, error) {
	lessons, err := r.Lessons(ctx, group, LessonDocument)
	if err != nil {
		return nil, err
	}
	documents := make([]Document, len(lessons))
	for i, l := range lessons {
		if documents[i], err = r.DocumentOf(ctx, l); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// DocumentOf returns a lesson that is a document, with its size.
func (r Reader) DocumentOf(ctx context.Context, l Lesson) (Document, error) {
	scan := func(row scanner) (Document, error) {
		d := Document{Lesson: l}
		err := row.Scan(&d.Pages, &d.Passages)
		return d, err
	}
	d, _, err := queryOne(ctx, r, scan, `
		SELECT COALESCE(MAX(p.page), 0), COUNT(*) FROM uploads u JOIN passages p ON p.upload_id = u.id
		WHERE u.lesson_id = $1`, l.ID)
	return d, err
}
