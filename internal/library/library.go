// Package library adds documents to a group, in three steps. Read and Upload do the slow work, and change nothing that
// anyone can see. Publish then replaces the document's earlier version, in the caller's transaction.
package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/document"
	"beckon/internal/secret"
	"beckon/internal/store"
)

// Reader gets the text out of a file.
type Reader interface {
	// Read returns at least one paragraph. Where the file is at fault, its error is one of package document's.
	Read(ctx context.Context, name string, data []byte) ([]document.Paragraph, error)
}

// Library stores documents.
type Library struct {
	DB     *store.DB
	Reader Reader
	// Secrets are the bot's own, which no document may hold.
	Secrets []string
}

// File is a file to be learned.
type File struct {
	// Name may be empty. The document is then named by its first words.
	Name string
	Data []byte
}

// Text is a file that has been read.
type Text struct {
	Name     string
	Passages []document.Passage
}

// Upload is a document whose passages are stored, and are not yet found.
type Upload struct {
	ID    store.UploadID
	Group chat.GroupID
	Name  string
}

// Learned is a document that has just been published.
type Learned struct {
	store.Document
	// Replaced is its earlier version, or zero.
	Replaced store.Lesson
}

// Add learns a file for an owner, outside any chat.
func (l Library) Add(ctx context.Context, group chat.GroupID, file File) (Learned, error) {
	text, err := l.Read(ctx, file)
	if err != nil {
		return Learned{}, err
	}
	// A group that is full is refused before the slow part.
	if _, err := Replaces(ctx, l.DB.Reader, group, text.Name); err != nil {
		return Learned{}, err
	}
	upload, err := l.Upload(ctx, group, text)
	if err != nil {
		return Learned{}, err
	}
	var learned Learned
	err = l.DB.Write(ctx, func(tx *store.Tx) (err error) {
		learned, err = Publish(ctx, tx, upload, store.Lesson{ByOrganiser: true}, nil)
		return err
	})
	if err != nil {
		return Learned{}, errors.Join(err, l.Release(ctx, upload.ID))
	}
	return learned, nil
}

// Read cuts a file into passages, and scans those for secrets. It stores nothing.
func (l Library) Read(ctx context.Context, file File) (Text, error) {
	paragraphs, err := l.Reader.Read(ctx, file.Name, file.Data)
	if err != nil {
		return Text{}, err
	}
	name := cmp.Or(document.Name(file.Name), document.Name(paragraphs[0].Text))
	passages := document.Split(paragraphs)
	if err := l.checkForSecrets(name, passages); err != nil {
		return Text{}, err
	}
	return Text{Name: name, Passages: passages}, nil
}

// Upload stores a text's passages. The caller must then call Publish, or else Release.
func (l Library) Upload(ctx context.Context, group chat.GroupID, text Text) (Upload, error) {
	id, err := l.DB.Upload(ctx, text.Name, text.Passages)
	if err != nil {
		return Upload{}, errors.Join(err, l.Release(ctx, id))
	}
	return Upload{ID: id, Group: group, Name: text.Name}, nil
}

func (l Library) checkForSecrets(name string, passages []document.Passage) error {
	previous := name
	for _, passage := range passages {
		// A credential may have been cut in two.
		_, found := secret.Scan(previous+"\n"+passage.Text, l.Secrets)
		if found && passage.Page != 0 {
			return fmt.Errorf("page %d: %w", passage.Page, document.ErrHoldsSecret)
		}
		if found {
			return document.ErrHoldsSecret
		}
		previous = passage.Text
	}
	return nil
}

// Release has an upload erased, unless it has been published. It works even if ctx has ended.
func (l Library) Release(ctx context.Context, id store.UploadID) error {
	ctx = context.WithoutCancel(ctx)
	return l.DB.Write(ctx, func(tx *store.Tx) error { return tx.ReleaseUpload(ctx, id) })
}

// Replaces returns the document that one of this name would replace, or zero. It returns document.ErrTooMany if there
// is none, and the group has no room for another.
func Replaces(ctx context.Context, db store.Reader, group chat.GroupID, name string) (store.Lesson, error) {
	documents, err := db.Lessons(ctx, group, store.LessonDocument)
	if err != nil {
		return store.Lesson{}, err
	}
	for _, earlier := range documents {
		if document.AreVersions(earlier.Title, name) {
			return earlier, nil
		}
	}
	if len(documents) >= document.MaxPerGroup {
		return store.Lesson{}, document.ErrTooMany
	}
	return store.Lesson{}, nil
}

// Publish makes an upload one of its group's documents. taught says who taught it and in which message, and the
// sources are any other messages that it came from. The caller checks the rights.
func Publish(
	ctx context.Context, tx *store.Tx, upload Upload, taught store.Lesson, sources []store.Message,
) (Learned, error) {
	replaced, err := Replaces(ctx, tx.Reader, upload.Group, upload.Name)
	if err != nil {
		return Learned{}, err
	}
	if replaced.ID != 0 {
		if err := tx.EndLesson(ctx, replaced); err != nil {
			return Learned{}, err
		}
	}
	taught.Group, taught.Kind, taught.Title = upload.Group, store.LessonDocument, upload.Name
	stored, err := tx.AddLesson(ctx, taught, sources)
	if err != nil {
		return Learned{}, err
	}
	if err := tx.PublishUpload(ctx, upload.ID, stored); err != nil {
		return Learned{}, err
	}
	published, err := tx.DocumentOf(ctx, stored)
	if err != nil {
		return Learned{}, err
	}
	return Learned{Document: published, Replaced: replaced}, nil
}
