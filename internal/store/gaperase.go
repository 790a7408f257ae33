package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/terms"
)

// madeFromMessage is the condition that a gap's question has the message $1 as a source.
const madeFromMessage = `id IN (SELECT question_id FROM gap_sources WHERE message_id = $1)`

// eraseGapQuestionsOf erases the gaps' questions that were made from a message, which is about to be erased.
func (tx *Tx) eraseGapQuestionsOf(ctx context.Context, message chat.MessageID) error {
	return tx.eraseGapQuestions(ctx, madeFromMessage, int64(message))
}

// eraseEditedGapQuestions is for a message that is about to be stored as edited. The gap's question that it asked goes
// if any word does, since the model may have put it in other words. One that it was another source of goes only if a
// word of its wording does.
func (tx *Tx) eraseEditedGapQuestions(ctx context.Context, edited Message) error {
	scan := func(row scanner) (GapQuestion, error) {
		var q GapQuestion
		err := row.Scan(&q.ID, &q.Message, &q.Wording)
		return q, err
	}
	questions, err := queryAll(ctx, tx.Reader, scan, `
		SELECT id, message_id, wording FROM gap_questions WHERE `+madeFromMessage, edited.ID)
	if err != nil {
		return err
	}
	if len(questions) == 0 {
		return nil
	}
	original, _, err := tx.Message(ctx, edited.ID)
	if err != nil {
		return err
	}
	kept := terms.Split(edited.Words())
	slices.Sort(kept)
	lost := slices.DeleteFunc(terms.Split(original.Words()), func(word string) bool {
		_, isKept := slices.BinarySearch(kept, word)
		return isKept
	})
	if len(lost) == 0 {
		return nil
	}
	for _, q := range questions {
		if q.Message != edited.ID && !hasAnyWord(q.Wording, lost) {
			continue
		}
		if err := tx.eraseGapQuestions(ctx, `id = $1`, q.ID); err != nil {
			return err
		}
	}
	return nil
}

// hasAnyWord reports whether a text has one of the words as a main word, in any form.
func hasAnyWord(text string, words []string) bool {
	held := terms.Strict(text)
	isHeld := func(term string) bool { return slices.Contains(held, term) }
	return slices.ContainsFunc(words, func(word string) bool { return slices.ContainsFunc(terms.Strict(word), isHeld) })
}

// EraseUndislikedGapQuestion takes a question out of its open gap if it was there only for the thumbs-down on its
// answer, and the last of those has gone.
func (tx *Tx) EraseUndislikedGapQuestion(ctx context.Context, question chat.MessageID) error {
	return tx.eraseGapQuestions(ctx, `id IN (
		SELECT q.id FROM gap_questions q JOIN gaps g ON g.id = q.gap_id
		WHERE q.message_id = $1 AND g.is_open = 1 AND NOT `+stillCounts+`)`, int64(question))
}

// pruneGaps erases the questions from before a time, unless a note's title depends on them. It also drops the
// records of posts that have left the outbox.
func (tx *Tx) pruneGaps(ctx context.Context, before time.Time) error {
	const isOld = `created_at < $1 AND gap_id IN (SELECT id FROM gaps WHERE note_id IS NULL)`
	if err := tx.eraseGapQuestions(ctx, isOld, millis(before)); err != nil {
		return err
	}
	return tx.exec(ctx, `
		DELETE FROM gap_posts WHERE NOT EXISTS (SELECT 1 FROM outbox WHERE external_id = gap_posts.post_id)`)
}

// eraseGapQuestions erases the questions that meet a condition with one argument, and any gap that has no others.
func (tx *Tx) eraseGapQuestions(ctx context.Context, condition string, argument int64) error {
	gaps, err := queryAll(ctx, tx.Reader, scanColumn[int64], `
		DELETE FROM gap_questions WHERE `+condition+` RETURNING gap_id`, argument)
	if err != nil {
		return err
	}
	if len(gaps) == 0 {
		return nil
	}
	for _, gap := range gaps {
		if err := tx.retitleGapNote(ctx, gap); err != nil {
			return err
		}
		err := tx.exec(ctx, `
			DELETE FROM gaps WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM gap_questions WHERE gap_id = $1)`, gap)
		if err != nil {
			return err
		}
	}
	return tx.markScrubDue(ctx)
}

// retitleGapNote takes an erased question's words out of the note that answers its gap, and keeps the owner's answer.
// A lesson never changes, so a copy with the next title takes the note's place.
func (tx *Tx) retitleGapNote(ctx context.Context, gap int64) error {
	note, found, err := queryOne(ctx, tx.Reader, scanLesson, selectLesson+`
		WHERE l.id = (SELECT note_id FROM gaps WHERE id = $1)`, gap)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	title, err := queryValue[string](ctx, tx.Reader, `
		SELECT COALESCE(
			(SELECT wording FROM gap_questions WHERE gap_id = $1 AND wording <> '' ORDER BY id LIMIT 1), own_title)
		FROM gaps WHERE id = $1`, gap)
	if err != nil {
		return err
	}
	if title == note.Title {
		return nil
	}
	wanted := note
	wanted.Title = title
	retitled, err := tx.AddLesson(ctx, wanted, nil)
	if err != nil {
		return err
	}
	if err := tx.CopyLessonSources(ctx, note, retitled); err != nil {
		return err
	}
	// An old answer must not pass for newer than what has corrected it since.
	err = tx.exec(ctx, `UPDATE lessons SET created_at = $2 WHERE id = $1`, retitled.ID, millis(note.Time))
	if err != nil {
		return err
	}
	if err := tx.exec(ctx, `UPDATE gaps SET note_id = $2 WHERE id = $1`, gap, retitled.ID); err != nil {
		return err
	}
	return tx.RemoveLesson(ctx, note)
}

// keepTitleSources is for a lesson that is about to end. If it answers a gap, the gap ends with it, but posts may still
// show the title that a question gave it. So that question's messages become sources of the posts that showed the
// note, and of the ended note itself, for the post that tells of its end.
func (tx *Tx) keepTitleSources(ctx context.Context, l Lesson) error {
	if l.Kind != LessonNote {
		return nil
	}
	const titleSources = `
		SELECT m.group_id, COALESCE(m.member_id, 0) AS member_id, m.id AS message_id, m.sent_at
		FROM gap_sources s JOIN messages m ON m.id = s.message_id
		WHERE s.question_id = (
			SELECT MIN(q.id) FROM gaps g JOIN gap_questions q ON q.gap_id = g.id
			WHERE g.note_id = $1 AND q.wording <> '')`
	return tx.execAll(ctx, []string{
		`INSERT INTO post_sources (post_id, group_id, member_id, message_id, sent_at)
		SELECT p.post_id, t.group_id, t.member_id, t.message_id, t.sent_at
		FROM lesson_posts p CROSS JOIN (` + titleSources + `) t WHERE p.lesson_id = $1`,
		`INSERT INTO lesson_sources (lesson_id, group_id, member_id, message_id, sent_at)
		SELECT l.id, t.group_id, t.member_id, t.message_id, t.sent_at
		FROM lessons l CROSS JOIN (` + titleSources + `) t WHERE l.id = $1`,
	}, l.ID)
}
