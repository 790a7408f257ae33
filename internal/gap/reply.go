package gap

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/lesson"
	"beckon/internal/note"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Reply is an owner's reply to a message that listed gaps.
type Reply struct {
	Text string
	// Listed are the numbers in that message.
	Listed []int64
	// Secrets are the bot's own.
	Secrets []string
	Say     phrase.Table
	Zone    *time.Location
}

// Response is what the owner is told of their reply.
type Response struct {
	Text string
	// Notes are those whose words Text has.
	Notes []store.Lesson
	// AsksWhich means that nothing was done, and that a reply to this response is about the same gaps.
	AsksWhich bool
}

// Apply answers or dismisses the gaps that the reply names.
func (r Reply) Apply(ctx context.Context, tx *store.Tx) (Response, error) {
	parts, isClear := ReadReply(r.Text, r.Listed)
	if !isClear {
		return r.askWhich(), nil
	}
	var whole Response
	var paragraphs []string
	for _, part := range parts {
		response, err := r.applyPart(ctx, tx, part)
		if err != nil {
			return Response{}, err
		}
		paragraphs = append(paragraphs, response.Text)
		whole.Notes = append(whole.Notes, response.Notes...)
	}
	whole.Text = strings.Join(paragraphs, "\n\n")
	return whole, nil
}

func (r Reply) askWhich() Response {
	var numbers []string
	for _, number := range r.Listed {
		numbers = append(numbers, fmt.Sprint("#", number))
	}
	text := fmt.Sprintf(r.Say.Gaps.Which, strings.Join(numbers, ", ")) + "\n" + howToAnswer(r.Listed[0], r.Say)
	return Response{Text: text, AsksWhich: true}
}

func (r Reply) applyPart(ctx context.Context, tx *store.Tx, part Part) (Response, error) {
	say := r.Say.Gaps
	g, found, err := tx.OpenGap(ctx, part.Number)
	if err != nil {
		return Response{}, err
	}
	if !found {
		return Response{Text: fmt.Sprintf(say.Gone, part.Number)}, nil
	}
	if meansDismiss(part.Text) {
		return Response{Text: fmt.Sprintf(say.Dismissed, g.ID)}, tx.CloseGap(ctx, g.ID)
	}
	saved, err := Answer(ctx, tx, g, part.Text, r.Secrets)
	if refused, isRefused := errors.AsType[NotSaved](err); isRefused {
		return Response{Text: fmt.Sprintf("#%d: %s", g.ID, refused.explain(r.Say.Notes))}, nil
	}
	if err != nil {
		return Response{}, err
	}
	return r.confirm(ctx, tx.Reader, g, saved)
}

// confirm shows the note that answers a gap, and any older note that it may contradict.
func (r Reply) confirm(ctx context.Context, db store.Reader, g store.Gap, saved store.Lesson) (Response, error) {
	say := r.Say.Gaps
	group, err := db.Group(ctx, g.Group)
	if err != nil {
		return Response{}, err
	}
	notes, err := db.Lessons(ctx, g.Group, store.LessonNote)
	if err != nil {
		return Response{}, err
	}
	shown := []store.Lesson{saved}
	lines := []string{fmt.Sprintf(say.Answered, g.ID, group.Name), note.Describe(saved, r.Zone, r.Say.Notes)}
	if !note.SharesWord(store.Lesson{Text: saved.Text}, saved.Title) {
		lines = append(lines, say.TitleMayGo)
	}
	others := slices.DeleteFunc(notes, func(n store.Lesson) bool { return n.ID == saved.ID })
	if older := note.OnSameSubject(others, saved); len(older) > 0 {
		shown = append(shown, older[0])
		remove := fmt.Sprintf("!%s %s: %d", r.Say.Commands.Verbs[phrase.VerbUnnote][0], group.Name, older[0].ID)
		lines = append(lines, fmt.Sprintf(say.OlderNote, remove), note.Describe(older[0], r.Zone, r.Say.Notes))
	}
	return Response{Text: strings.Join(lines, "\n"), Notes: shown}, nil
}

// meansDismiss reports whether an answer is only the command's word, as in "3: dismiss".
func meansDismiss(text string) bool {
	word := strings.Trim(text, "!.")
	return slices.ContainsFunc(phrase.All(), func(t phrase.Table) bool { return t.Spells(phrase.VerbDismiss, word) })
}

func (e NotSaved) explain(say phrase.Notes) string {
	switch e.Fault {
	case lesson.Fine:
		return fmt.Sprintf(say.TooMany, lesson.MaxNotes)
	case lesson.NoteTooLong:
		return fmt.Sprintf(say.TooLong, lesson.MaxNoteChars, lesson.MaxTitleChars)
	case lesson.HoldsSecret, lesson.NotPlainText:
		return say.Unfit
	default:
		return say.NotSaved
	}
}
