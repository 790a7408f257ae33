package store

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/document"
	"beckon/internal/terms"
)

// PassageID names a passage. Those of one document rise from its start to its end.
type PassageID int64

// Passage is a stored piece of a document.
type Passage struct {
	document.Passage
	ID       PassageID
	Document Lesson
}

// isPublished is a condition on the passage p.
const isPublished = `p.upload_id IN (SELECT id FROM uploads WHERE lesson_id IS NOT NULL)`

// passagesWithKey returns a query for the IDs of the passages of group $2 that have a key.
func (r Reader) passagesWithKey(key string) string {
	if r.postgres {
		// OFFSET 0 and "+ 0" make the planner use the terms' index.
		return `SELECT p.id FROM passages p WHERE string_to_array(p.terms, ' ') @> ARRAY[` + key + `]
			AND p.group_id + 0 = $2 AND ` + isPublished + ` OFFSET 0`
	}
	return `SELECT p.id FROM passage_terms t CROSS JOIN passages p ON p.id = t.rowid - ($2 << 40)
		WHERE passage_terms MATCH ` + key + ` AND t.rowid > $2 << 40 AND t.rowid < ($2 + 1) << 40 AND ` + isPublished
}

// PassagesWithTerm returns the IDs of those passages of a group's documents that have a term.
func (r Reader) PassagesWithTerm(ctx context.Context, group chat.GroupID, term string) ([]PassageID, error) {
	return queryAll(ctx, r, scanColumn[PassageID], r.passagesWithKey(`$1`), termKey(term), group)
}

// KnownPassageTerms is KnownTerms for a group's documents.
func (r Reader) KnownPassageTerms(ctx context.Context, group chat.GroupID, wanted []string) ([]string, error) {
	list := `json_each($1)`
	if r.postgres {
		list = `json_array_elements_text(CAST(CAST($1 AS TEXT) AS JSON))`
	}
	query := `SELECT wanted.value FROM ` + list + ` wanted WHERE EXISTS (` + r.passagesWithKey(`wanted.value`) + `)`
	return r.termsFoundBy(ctx, query, group, wanted)
}

// CountPassages counts the passages of a group's documents.
func (r Reader) CountPassages(ctx context.Context, group chat.GroupID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT COUNT(*) FROM lessons l JOIN uploads u ON u.lesson_id = l.id JOIN passages p ON p.upload_id = u.id
		WHERE l.group_id = $1 AND l.kind = $2`, group, LessonDocument)
}

// Passage returns a passage, unless its document has gone.
func (r Reader) Passage(ctx context.Context, id PassageID) (Passage, bool, error) {
	scan := func(row scanner) (Passage, error) {
		p := Passage{ID: id}
		err := row.Scan(&p.Page, &p.Heading, &p.Text, &p.Document.ID)
		return p, err
	}
	p, found, err := queryOne(ctx, r, scan, `
		SELECT p.page, p.heading, p.text, u.lesson_id FROM passages p JOIN uploads u ON u.id = p.upload_id
		WHERE p.id = $1 AND u.lesson_id IS NOT NULL`, id)
	if err != nil {
		return Passage{}, false, err
	}
	if !found {
		return Passage{}, false, nil
	}
	p.Document, found, err = r.Lesson(ctx, p.Document.ID)
	return p, found, err
}

// reindexPassages gives a batch of passages the terms of terms.Version, and reports whether it was the last.
func (tx *Tx) reindexPassages(ctx context.Context) (bool, error) {
	scan := func(row scanner) (Passage, error) {
		var p Passage
		err := row.Scan(&p.ID, &p.Document.Title, &p.Heading, &p.Text)
		return p, err
	}
	// New terms erase the old ones, and so take as long as that.
	batch, err := queryAll(ctx, tx.Reader, scan, `
		SELECT p.id, u.name, p.heading, p.text FROM passages p JOIN uploads u ON u.id = p.upload_id
		WHERE p.terms_version < $1 LIMIT CAST($2 AS BIGINT)`, terms.Version, passagesErasedAtOnce)
	if err != nil {
		return false, err
	}
	for _, p := range batch {
		err := tx.exec(ctx, `UPDATE passages SET terms = $2, terms_version = $3 WHERE id = $1`,
			p.ID, keysOfPassage(p.Document.Title, p.Passage), terms.Version)
		if err != nil {
			return false, err
		}
	}
	return len(batch) < passagesErasedAtOnce, nil
}
