package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/terms"
)

// LessonKind is what sort of thing was taught. Its value is stored, so it can never change.
type LessonKind string

// The kinds of lesson. A list has no row of its own: it is the items that have the same title.
const (
	LessonNote     LessonKind = "note"
	LessonItem     LessonKind = "item"
	LessonDocument LessonKind = "document"
)

// Lesson is something that a group has taught the bot. It never changes: a new version is a new lesson, and an ID is
// never used again. It outlives timers and retention.
type Lesson struct {
	ID    int64
	Group chat.GroupID
	Kind  LessonKind
	// Title is the note's, the list's, or the document's name.
	Title string
	// Text is empty for a document, whose passages have a table of their own.
	Text string
	// Author and Request are zero for one from the command line or a direct chat.
	Author  Member
	Request chat.MessageID
	// ByOrganiser means that its author was an owner or an admin when they taught it.
	ByOrganiser bool
	// Lang is for telling its author of it later.
	Lang phrase.Lang
	// Time is when it was taught. AddLesson sets it.
	Time time.Time
	// Under is the announcement that Request was a comment on, if it was a comment. AddLesson looks it up.
	Under chat.Ref
}

// Words are the lesson's title and its text.
func (l Lesson) Words() string { return l.Title + "\n" + l.Text }

// HasTitle compares without letter case, accents or extra spaces.
func (l Lesson) HasTitle(title string) bool { return terms.Fold(l.Title) == terms.Fold(title) }

const selectLesson = `
	SELECT l.id, l.group_id, l.kind, l.title, l.text, COALESCE(p.id, 0), COALESCE(p.name, ''), l.message_id,
		l.by_organiser, l.language, l.created_at, l.under_id, l.under_lid, l.under_phone
	FROM lessons l LEFT JOIN members p ON p.id = l.member_id `

func scanLesson(row scanner) (Lesson, error) {
	var l Lesson
	err := row.Scan(&l.ID, &l.Group, &l.Kind, &l.Title, &l.Text, &l.Author.ID, &l.Author.Name, &l.Request,
		&l.ByOrganiser, &l.Lang, timeOf(&l.Time), &l.Under.ID, &l.Under.Author.LID, &l.Under.Author.Phone)
	return l, err
}

// AddLesson stores a lesson, and returns it as it is stored. The sources are the messages, other than its request,
// whose words it repeats. It checks no limit, and replaces nothing.
func (tx *Tx) AddLesson(ctx context.Context, l Lesson, sources []Message) (Lesson, error) {
	under, err := tx.CommentedOn(ctx, l.Request)
	if err != nil {
		return Lesson{}, err
	}
	id, err := queryValue[int64](ctx, tx.Reader, `
		INSERT INTO lessons (group_id, kind, title, text, member_id, message_id, by_organiser, language, created_at,
			under_id, under_lid, under_phone)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING id`,
		l.Group, l.Kind, l.Title, l.Text, orNull(l.Author.ID), l.Request, l.ByOrganiser, l.Lang, millis(tx.Now()),
		under.ID, under.Author.LID, under.Author.Phone)
	if err != nil {
		return Lesson{}, err
	}
	stored, _, err := tx.Lesson(ctx, id)
	if err != nil {
		return Lesson{}, err
	}
	return stored, tx.addLessonSources(ctx, stored, sources)
}

// Lesson returns the lesson with this ID. The caller must check its group and its kind.
func (r Reader) Lesson(ctx context.Context, id int64) (Lesson, bool, error) {
	return queryOne(ctx, r, scanLesson, selectLesson+`WHERE l.id = $1`, id)
}

// Lessons returns the lessons of one kind in one group, oldest first.
func (r Reader) Lessons(ctx context.Context, group chat.GroupID, kind LessonKind) ([]Lesson, error) {
	return queryAll(ctx, r, scanLesson, selectLesson+`
		WHERE l.group_id = $1 AND l.kind = $2 ORDER BY l.id`, group, kind)
}

// LessonsTitled returns those of Lessons that have a title: a note, a document, or the items of a list.
func (r Reader) LessonsTitled(
	ctx context.Context, group chat.GroupID, kind LessonKind, title string,
) ([]Lesson, error) {
	lessons, err := r.Lessons(ctx, group, kind)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(lessons, func(l Lesson) bool { return !l.HasTitle(title) }), nil
}

// CountLessons counts a group's lessons of one kind.
func (r Reader) CountLessons(ctx context.Context, group chat.GroupID, kind LessonKind) (int, error) {
	return queryValue[int](ctx, r, `SELECT COUNT(*) FROM lessons WHERE group_id = $1 AND kind = $2`, group, kind)
}

// EndLesson erases a lesson that has been replaced or ticked off, and leaves the posts that showed it. They are still
// erased with its sources. Every removal goes through here. The janitor erases a document's passages afterwards.
func (tx *Tx) EndLesson(ctx context.Context, l Lesson) error {
	if err := tx.keepTitleSources(ctx, l); err != nil {
		return err
	}
	err := tx.execAll(ctx, []string{
		`INSERT INTO endings (kind, number, created_at)
			SELECT 'lesson', id, created_at FROM lessons WHERE id = $1 ON CONFLICT DO NOTHING`,
		`DELETE FROM lessons WHERE id = $1`,
	}, l.ID)
	if err != nil {
		return err
	}
	return tx.markScrubDue(ctx)
}

// RemoveLesson erases a lesson, and our copies of the posts that show or repeat it. No one is told.
func (tx *Tx) RemoveLesson(ctx context.Context, l Lesson) error {
	if err := tx.EndLesson(ctx, l); err != nil {
		return err
	}
	return tx.removePostsFoundBy(ctx, l.Group, `SELECT post_id FROM lesson_posts WHERE lesson_id = $1`, l.ID)
}
