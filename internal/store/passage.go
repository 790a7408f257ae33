package store

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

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

// uploadsOfGroup is a query for the published uploads of the group $2.
const uploadsOfGroup = `
	SELECT u.id FROM lessons l JOIN uploads u ON u.lesson_id = l.id WHERE l.group_id = $2 AND l.kind = 'document'`

// listedKeys is a table of the strings in the JSON list $1, with the column "listed.value".
func (r Reader) listedKeys() string {
	if r.postgres {
		return `json_array_elements_text(CAST(CAST($1 AS TEXT) AS JSON)) listed`
	}
	return `json_each($1) listed`
}

// keyList turns keys with spaces between into a JSON list.
func keyList(keys string) string {
	list, _ := json.Marshal(strings.Fields(keys)) // Strings always encode.
	return string(list)
}

func (tx *Tx) indexPassage(ctx context.Context, upload UploadID, passage PassageID, keys string) error {
	// Two terms may have the same key.
	return tx.exec(ctx, `
		INSERT INTO passage_terms (upload_id, term, passage_id)
		SELECT DISTINCT $2, listed.value, $3 FROM `+tx.listedKeys(), keyList(keys), upload, passage)
}

// PassagesWithTerm returns the IDs of those passages of a group's documents that have a term.
func (r Reader) PassagesWithTerm(ctx context.Context, group chat.GroupID, term string) ([]PassageID, error) {
	return queryAll(ctx, r, scanColumn[PassageID], `
		SELECT passage_id FROM passage_terms WHERE term = $1 AND upload_id IN (`+uploadsOfGroup+`)`,
		termKey(term), group)
}

// KnownPassageTerms is KnownTerms for a group's documents.
func (r Reader) KnownPassageTerms(ctx context.Context, group chat.GroupID, wanted []string) ([]string, error) {
	query := `SELECT listed.value FROM ` + r.listedKeys() + ` WHERE EXISTS (
		SELECT 1 FROM passage_terms WHERE term = listed.value AND upload_id IN (` + uploadsOfGroup + `))`
	return r.termsFoundBy(ctx, query, group, wanted)
}

// CountPassages counts the passages of a group's documents.
func (r Reader) CountPassages(ctx context.Context, group chat.GroupID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT COUNT(*) FROM lessons l JOIN uploads u ON u.lesson_id = l.id JOIN passages p ON p.upload_id = u.id
		WHERE l.group_id = $1 AND l.kind = $2`, group, LessonDocument)
}

// Passages returns the passages with these IDs, in the same order. It leaves out those whose document has gone.
func (r Reader) Passages(ctx context.Context, ids []PassageID) ([]Passage, error) {
	scan := func(row scanner) (Passage, error) {
		var p Passage
		err := row.Scan(&p.ID, &p.Page, &p.Heading, &p.Text, &p.Document.ID)
		return p, err
	}
	passages, err := queryAllByID(ctx, r, scan, `
		SELECT p.id, p.page, p.heading, p.text, u.lesson_id FROM passages p JOIN uploads u ON u.id = p.upload_id
		WHERE p.id IN`+idPlaceholders+`AND u.lesson_id IS NOT NULL`, ids, argumentsAfterIDs())
	if err != nil {
		return nil, err
	}
	slices.SortFunc(passages, func(a, b Passage) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return r.withDocuments(ctx, passages)
}

// withDocuments completes each passage's Document from its ID, and leaves out the passages of one that has gone.
func (r Reader) withDocuments(ctx context.Context, passages []Passage) ([]Passage, error) {
	documents := map[int64]Lesson{}
	var complete []Passage
	for _, p := range passages {
		id := p.Document.ID
		if _, wasRead := documents[id]; !wasRead {
			lesson, _, err := r.Lesson(ctx, id)
			if err != nil {
				return nil, err
			}
			documents[id] = lesson
		}
		p.Document = documents[id]
		if p.Document.ID != 0 {
			complete = append(complete, p)
		}
	}
	return complete, nil
}

// outdatedPassage is a passage with what is needed to index it again.
type outdatedPassage struct {
	document.Passage
	id         PassageID
	upload     UploadID
	name, keys string
}

// reindexPassages gives a batch of passages the terms of terms.Version, and reports whether it was the last.
func (tx *Tx) reindexPassages(ctx context.Context) (bool, error) {
	scan := func(row scanner) (outdatedPassage, error) {
		var p outdatedPassage
		err := row.Scan(&p.id, &p.upload, &p.name, &p.Heading, &p.Text, &p.keys)
		return p, err
	}
	batch, err := queryAll(ctx, tx.Reader, scan, `
		SELECT p.id, u.id, u.name, p.heading, p.text, p.terms FROM passages p JOIN uploads u ON u.id = p.upload_id
		WHERE p.terms_version < $1 LIMIT CAST($2 AS BIGINT)`, terms.Version, passagesWrittenAtOnce)
	if err != nil {
		return false, err
	}
	for _, p := range batch {
		if err := tx.reindexPassage(ctx, p); err != nil {
			return false, err
		}
	}
	return len(batch) < passagesWrittenAtOnce, nil
}

func (tx *Tx) reindexPassage(ctx context.Context, p outdatedPassage) error {
	err := tx.exec(ctx, `
		DELETE FROM passage_terms
		WHERE upload_id = $2 AND passage_id = $3 AND term IN (SELECT listed.value FROM `+tx.listedKeys()+`)`,
		keyList(p.keys), p.upload, p.id)
	if err != nil {
		return err
	}
	keys := keysOfPassage(p.name, p.Passage)
	if err := tx.indexPassage(ctx, p.upload, p.id, keys); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE passages SET terms = $2, terms_version = $3 WHERE id = $1`, p.id, keys, terms.Version)
}
