package control

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/library"
	"beckon/internal/store"
)

// Document is a file that a group was taught. Its JSON is a public interface.
type Document struct {
	ID    int64  `json:"id"`
	Group string `json:"group"`
	Name  string `json:"name"`
	// Pages is the last page that has text. It is zero for a file that has no pages.
	Pages    int `json:"pages,omitempty"`
	Passages int `json:"passages"`
	Origin
}

// Passage is a piece of a document. Its JSON is a public interface.
type Passage struct {
	Document string `json:"document"`
	Page     int    `json:"page,omitempty"`
	Heading  string `json:"heading,omitempty"`
	Text     string `json:"text"`
}

// NewPassage converts a stored passage for the owner to read.
func NewPassage(p store.Passage) Passage {
	return Passage{Document: p.Document.Title, Page: p.Page, Heading: p.Heading, Text: p.Text}
}

func (g StoredGroup) document(d store.Document) Document {
	return Document{
		ID: d.ID, Group: g.Name, Name: d.Title, Pages: d.Pages, Passages: d.Passages, Origin: g.origin(d.Lesson),
	}
}

// Documents returns the documents of some groups, each group's oldest first.
func Documents(ctx context.Context, db store.Reader, groups ...StoredGroup) ([]Document, error) {
	documents := []Document{}
	for _, group := range groups {
		stored, err := db.Documents(ctx, group.ID)
		if err != nil {
			return nil, err
		}
		for _, d := range stored {
			documents = append(documents, group.document(d))
		}
	}
	return documents, nil
}

// AddDocument learns an owner's file, whatever the setting "notes" allows in the chat. It also returns the name of the
// earlier version that it replaces, or "". It makes its own transactions.
func AddDocument(
	ctx context.Context, documents library.Library, group StoredGroup, file library.File,
) (added Document, replaced string, err error) {
	err = documents.DB.Write(ctx, func(tx *store.Tx) (err error) {
		group.ID, err = tx.EnsureGroup(ctx, group.Name, group.Address)
		return err
	})
	if err != nil {
		return Document{}, "", err
	}
	learned, err := documents.Add(ctx, group.ID, file)
	if err != nil {
		return Document{}, "", fmt.Errorf("the document wasn't added: %w", err)
	}
	return group.document(learned.Document), learned.Replaced.Title, nil
}

// RemoveDocument erases a document and our copies of the posts that repeat it. It reports false if none of the groups
// has a document with this number.
func RemoveDocument(ctx context.Context, tx *store.Tx, id int64, groups ...StoredGroup) (Document, bool, error) {
	stored, found, err := tx.Lesson(ctx, id)
	if err != nil {
		return Document{}, false, err
	}
	i := slices.IndexFunc(groups, func(group StoredGroup) bool { return group.ID == stored.Group })
	if !found || stored.Kind != store.LessonDocument || i < 0 {
		return Document{}, false, nil
	}
	removed, err := tx.DocumentOf(ctx, stored)
	if err != nil {
		return Document{}, false, err
	}
	return groups[i].document(removed), true, tx.RemoveLesson(ctx, stored)
}
