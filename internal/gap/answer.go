package gap

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
	"beckon/internal/lesson"
	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/terms"
)

const (
	maxTitleWords = 6
	maxWordChars  = 24
	// maxTitleChars leaves room for the question mark, and for the number that note.FreeTitle may add.
	maxTitleChars = lesson.MaxTitleChars - 7
)

// linkOrAddress matches a word such as "pay.example/x", "a@b.example" or "@Dana".
var linkOrAddress = lazyregexp.New(`\S*(@|://|[a-zA-Z0-9]\.[a-zA-Z]{2})\S*`)

// NotSaved is the error for an answer that can't be a note.
type NotSaved struct {
	// Fault is Fine if the group has too many notes.
	Fault lesson.Fault
}

func (e NotSaved) Error() string {
	if e.Fault == lesson.Fine {
		return fmt.Sprintf("the answer wasn't saved: a group may have at most %d notes; remove one first",
			lesson.MaxNotes)
	}
	return "the answer wasn't saved: " + e.Fault.String()
}

// Answer closes a gap, and saves an owner's answer as a note in its group. The title comes from a member's question,
// so the note never replaces another. The secrets are the bot's own.
func Answer(ctx context.Context, tx *store.Tx, g store.Gap, text string, secrets []string) (store.Lesson, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return store.Lesson{}, NotSaved{lesson.NoText}
	}
	notes, err := tx.Lessons(ctx, g.Group, store.LessonNote)
	if err != nil {
		return store.Lesson{}, err
	}
	if len(notes) >= lesson.MaxNotes {
		return store.Lesson{}, NotSaved{}
	}
	title, titles := titlesFor(g, text, notes)
	if fault := lesson.CheckNote(title, text, secrets); fault != lesson.Fine {
		return store.Lesson{}, NotSaved{fault}
	}
	wanted := store.Lesson{Group: g.Group, Kind: store.LessonNote, Title: title, Text: text, ByOrganiser: true}
	// The questions are no sources of the note, since the owner's answer must outlive them.
	saved, err := tx.AddLesson(ctx, wanted, nil)
	if err != nil {
		return store.Lesson{}, err
	}
	if err := tx.CloseGap(ctx, g.ID); err != nil {
		return store.Lesson{}, err
	}
	return saved, tx.SetGapNote(ctx, g.ID, saved, titles)
}

// PassTitle is for a note that replaces another, and must come before the old one is ended. If the title came from a
// gap's question, the new note too will lose it with that question.
func PassTitle(ctx context.Context, tx *store.Tx, old, newer store.Lesson) error {
	if !newer.HasTitle(old.Title) {
		return nil
	}
	notes, err := tx.Lessons(ctx, newer.Group, store.LessonNote)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(notes, func(n store.Lesson) bool { return n.ID == old.ID || n.ID == newer.ID })
	return tx.MoveGapNote(ctx, old, newer, note.FreeTitle(others, note.TitleFor(newer.Text)))
}

// titlesFor returns the title that the note gets now, and those that it falls back on as questions are erased.
func titlesFor(g store.Gap, answer string, notes []store.Lesson) (title string, titles store.GapTitles) {
	titles = store.GapTitles{ByQuestion: map[int64]string{}, Own: note.FreeTitle(notes, note.TitleFor(answer))}
	title = titles.Own
	for _, q := range slices.Backward(g.Questions) {
		if subject := subjectOf(q.Wording); subject != "" {
			title = note.FreeTitle(notes, subject)
			titles.ByQuestion[q.ID] = title
		}
	}
	return title, titles
}

// subjectOf makes a title such as "membership, fee?" of a question. It will stand in an organiser's note, so it is
// only a few main words, with no number or link. They are enough to find the note by, and make no sentence.
func subjectOf(wording string) string {
	wording = linkOrAddress.ReplaceAllString(wording, " ")
	wanted := terms.Query(wording)
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	var words []string
	for _, word := range strings.FieldsFunc(strings.ToLower(wording), isSeparator) {
		folded := terms.Split(word)
		isMain := slices.ContainsFunc(wanted, func(w terms.Word) bool { return slices.Contains(folded, w.Text) })
		if !isMain || strings.ContainsFunc(word, unicode.IsNumber) || slices.Contains(words, word) {
			continue
		}
		// In a script without spaces, a whole clause is one word.
		letters := []rune(word)
		longer := append(slices.Clone(words), string(letters[:min(len(letters), maxWordChars)]))
		if len(longer) > maxTitleWords || utf8.RuneCountInString(strings.Join(longer, ", ")) > maxTitleChars {
			break
		}
		words = longer
	}
	if len(words) == 0 {
		return ""
	}
	return strings.Join(words, ", ") + "?"
}
