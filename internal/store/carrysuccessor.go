package store

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/document"
)

// carrySuccessors brings the present version of each note and document that has been replaced since.
func (g groupCarryOver) carrySuccessors(ctx context.Context) error {
	for _, ended := range g.endedLessons {
		if ended.Group != g.group || ended.Kind == LessonItem {
			continue
		}
		successor, found, err := g.present.versionOf(ctx, g.presentGroup, ended)
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		_, hasVersion, err := g.tx.versionOf(ctx, g.group, ended)
		if err != nil {
			return err
		}
		if hasVersion {
			continue
		}
		if err := g.copyLesson(ctx, successor); err != nil {
			return err
		}
	}
	return nil
}

// versionOf returns the note or the document of a group that would replace this one, or be replaced by it.
func (r Reader) versionOf(ctx context.Context, group chat.GroupID, l Lesson) (Lesson, bool, error) {
	lessons, err := r.Lessons(ctx, group, l.Kind)
	if err != nil {
		return Lesson{}, false, err
	}
	i := slices.IndexFunc(lessons, func(other Lesson) bool {
		if l.Kind == LessonDocument {
			return document.AreVersions(other.Title, l.Title)
		}
		return other.HasTitle(l.Title)
	})
	if i < 0 {
		return Lesson{}, false, nil
	}
	return lessons[i], true, nil
}

// copyLesson reads all of a present lesson before it writes, so that damage can't leave one without its sources.
func (g groupCarryOver) copyLesson(ctx context.Context, l Lesson) error {
	passages, err := g.present.passagesOfLesson(ctx, l)
	if err != nil {
		return err
	}
	// The gap that a note answers is not copied, so the questions that gave it its title become its sources.
	sources, err := g.carrySources(ctx, `
		SELECT group_id, member_id, message_id, sent_at FROM lesson_sources WHERE lesson_id = $1
		UNION SELECT m.group_id, COALESCE(m.member_id, 0), m.id, m.sent_at
		FROM gaps JOIN gap_questions q ON q.gap_id = gaps.id JOIN gap_sources s ON s.question_id = q.id
			JOIN messages m ON m.id = s.message_id
		WHERE gaps.note_id = $1 AND q.wording = $2`, l.ID, l.Title)
	if err != nil {
		return err
	}
	request, err := g.carryMessage(ctx, source{group: l.Group, author: l.Author.ID, message: l.Request})
	if err != nil {
		return err
	}
	// It keeps its number unless the backup has given that out, so that its end is recognised in a later backup.
	l.ID, err = queryValue[int64](ctx, g.tx.Reader, `
		INSERT INTO lessons (id, group_id, kind, title, text, member_id, message_id, by_organiser, language,
			created_at, under_id, under_lid, under_phone)
		VALUES ((SELECT $1 WHERE $1 > (SELECT seq FROM sqlite_sequence WHERE name = 'lessons')),
			$2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) RETURNING id`,
		l.ID, g.group, l.Kind, l.Title, l.Text, orNull(g.members[l.Author.ID]), request, l.ByOrganiser, l.Lang,
		millis(l.Time), l.Under.ID, l.Under.Author.LID, l.Under.Author.Phone)
	if err != nil {
		return err
	}
	for _, s := range sources {
		err := g.tx.exec(ctx, `
			INSERT INTO lesson_sources (lesson_id, group_id, member_id, message_id, sent_at)
			VALUES ($1, $2, $3, $4, $5)`, l.ID, s.group, s.author, s.message, millis(s.sent))
		if err != nil {
			return err
		}
	}
	if l.Kind != LessonDocument {
		return nil
	}
	return g.tx.addDocumentText(ctx, l, passages)
}

func (r Reader) passagesOfLesson(ctx context.Context, l Lesson) ([]document.Passage, error) {
	scan := func(row scanner) (document.Passage, error) {
		var p document.Passage
		err := row.Scan(&p.Page, &p.Heading, &p.Text)
		return p, err
	}
	return queryAll(ctx, r, scan, `
		SELECT p.page, p.heading, p.text FROM uploads u JOIN passages p ON p.upload_id = u.id
		WHERE u.lesson_id = $1 ORDER BY p.id`, l.ID)
}

// addDocumentText is Upload and PublishUpload in one transaction, for a database that no one else is waiting for.
func (tx *Tx) addDocumentText(ctx context.Context, l Lesson, passages []document.Passage) error {
	upload, err := tx.addUpload(ctx, l.Title)
	if err != nil {
		return err
	}
	if err := tx.addPassages(ctx, upload, passages, keysOfPassages(l.Title, passages)); err != nil {
		return err
	}
	return tx.PublishUpload(ctx, upload, l)
}
