package tool

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/lesson"
	"beckon/internal/model"
	"beckon/internal/note"
	"beckon/internal/store"
)

type saveNoteArguments struct {
	Title text `json:"title"`
	Text  text `json:"text"`
}

func (s *Session) saveNote(ctx context.Context, args saveNoteArguments) (model.ToolResult, error) {
	effect := saveNote{title: args.Title.line(), text: args.Text.line()}
	if fault := lesson.CheckNote(effect.title, effect.text, s.Secrets()); fault != lesson.Fine {
		return model.ToolResult{}, badUse(fmt.Sprintf("That can't be saved: %s.", fault))
	}
	request, err := s.readNoteRequest(ctx)
	if err != nil {
		return model.ToolResult{}, err
	}
	effect.old = note.Titled(request.notes, effect.title)
	if effect.old.ID == 0 && len(request.notes)+s.otherNewNotes(effect) >= lesson.MaxNotes {
		return model.ToolResult{}, refusal(fmt.Sprintf(s.Asker.Say().Notes.TooMany, lesson.MaxNotes))
	}
	if effect.sources, err = s.sourcesOf(ctx, effect.text); err != nil {
		return model.ToolResult{}, err
	}
	if request.drawsOnQuote(effect) {
		effect.sources = appendNew(effect.sources, []store.Message{request.quoted})
	}

	unsaid := note.Unsaid(effect.title, effect.text, request.wordsFor(effect))
	if len(unsaid) == 0 && request.asksToSave(effect) {
		return s.stage(ctx, effect)
	}
	result, err := s.stage(ctx, proposeSaving(s.Asker, effect))
	if err != nil {
		return model.ToolResult{}, err
	}
	if len(unsaid) > 0 && request.Keeps {
		result.Text = fmt.Sprintf("The asker didn't write: %s. If their own words will do, save again with the same "+
			"title and only those. Otherwise: %s", strings.Join(unsaid, ", "), result.Text)
	}
	return result, nil
}

type deleteNoteArguments struct {
	ID number `json:"id"`
}

func (s *Session) deleteNote(ctx context.Context, args deleteNoteArguments) (model.ToolResult, error) {
	request, err := s.readNoteRequest(ctx)
	if err != nil {
		return model.ToolResult{}, err
	}
	place := slices.IndexFunc(request.notes, func(n store.Lesson) bool { return n.ID == int64(args.ID) })
	if place < 0 {
		return model.ToolResult{}, refusal(fmt.Sprintf(s.Asker.Say().Notes.Gone, args.ID))
	}
	effect := deleteNote{old: request.notes[place]}
	for _, staged := range s.stagedNotes() {
		if staged.old.ID == effect.old.ID {
			return model.ToolResult{Text: "The note that you saved under the same title replaces that one."}, nil
		}
		effect.isReplaced = true
	}
	if request.asksToDelete(effect.old) {
		return s.stage(ctx, effect)
	}
	return s.stage(ctx, proposeDeleting(s.Asker, effect))
}

// stagedNotes returns the notes that this question is to save, at once or after a yes.
func (s *Session) stagedNotes() []saveNote {
	var staged []saveNote
	for _, effect := range s.Effects {
		if save, isSave := withoutProposal(effect).(saveNote); isSave {
			staged = append(staged, save)
		}
	}
	return staged
}

// otherNewNotes counts the further notes that this question adds.
func (s *Session) otherNewNotes(effect saveNote) int {
	count := 0
	for _, staged := range s.stagedNotes() {
		if staged.old.ID == 0 && !staged.wanted().HasTitle(effect.title) {
			count++
		}
	}
	return count
}

// changedNote returns the note that an effect saves or deletes, or proposes to. Only its title is sure to be set.
func changedNote(effect Effect) (changed store.Lesson, found bool) {
	switch effect := withoutProposal(effect).(type) {
	case saveNote:
		return effect.wanted(), true
	case deleteNote:
		return effect.old, true
	}
	return store.Lesson{}, false
}
