package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/note"
	"beckon/internal/phrase"
	"beckon/internal/senses"
	"beckon/internal/store"
)

// proposalEndOlder stands in a proposal where a tool's name would. It ends a note that a newer one has replaced.
const proposalEndOlder = "end_older_note"

// proposeSaving asks before a note is saved, and shows what it would replace.
func proposeSaving(asker Asker, effect saveNote) proposal {
	say := asker.Say().Notes
	// Strings always encode.
	arguments, _ := json.Marshal(saveNoteArguments{Title: text(effect.title), Text: text(effect.text)})
	proposed := proposal{
		Effect:   effect,
		question: fmt.Sprintf(say.ConfirmSave, note.Wording(effect.wanted())),
		use:      store.Proposal{Tool: nameSaveNote, Arguments: string(arguments), Lesson: effect.old.ID},
	}
	if effect.old.ID != 0 {
		proposed.lessons = []store.Lesson{effect.old}
		old, wanted := asker.describeNote(effect.old), note.Wording(effect.wanted())
		proposed.question = fmt.Sprintf(say.ConfirmReplace, old, wanted)
	}
	return proposed
}

// proposeDeleting asks before a note is erased.
func proposeDeleting(asker Asker, effect deleteNote) proposal {
	proposed := proposal{
		Effect:   effect,
		lessons:  []store.Lesson{effect.old},
		question: fmt.Sprintf(asker.Say().Notes.ConfirmRemove, asker.describeNote(effect.old)),
		use:      store.Proposal{Tool: nameDeleteNote, Lesson: effect.old.ID},
	}
	if effect.isReplaced {
		proposed.use.Tool = proposalEndOlder
	}
	return proposed
}

func isAboutNote(proposed store.Proposal) bool {
	return slices.Contains([]string{nameSaveNote, nameDeleteNote, proposalEndOlder}, proposed.Tool)
}

// approveNote stages a change to a note that the asker has said yes to. A note's ID stands for its words, which never
// change, so the yes applies only to the note as it was shown.
func (s *Session) approveNote(ctx context.Context, proposed store.Proposal) error {
	old, found, err := s.History.DB.Lesson(ctx, proposed.Lesson)
	if err != nil {
		return err
	}
	if proposed.Lesson != 0 && !found {
		return refusal(s.Asker.Say().Notes.ChangedMeanwhile)
	}
	if proposed.Tool != nameSaveNote {
		_, err := s.stage(ctx, deleteNote{old: old, isReplaced: proposed.Tool == proposalEndOlder})
		return err
	}
	var args saveNoteArguments
	if err := json.Unmarshal([]byte(proposed.Arguments), &args); err != nil {
		return fmt.Errorf("read a proposed note: %w", err)
	}
	effect := saveNote{title: string(args.Title), text: string(args.Text), old: old}
	// The question may have shown other changes too, and repeated their sources.
	for _, m := range s.Shown {
		if m.ID != s.Asker.Message.ID && (senses.IsVisual(m) || note.SharesWord(effect.wanted(), m.Words())) {
			effect.sources = append(effect.sources, m)
		}
	}
	_, err = s.stage(ctx, effect)
	return err
}

// Declined is what to say after a no to some proposals.
func Declined(proposals []store.Proposal, say phrase.Table) string {
	var lines []string
	for _, proposed := range proposals {
		line := say.NothingChanged
		switch proposed.Tool {
		case nameSaveNote:
			line = say.Notes.NotSaved
		case nameDeleteNote, proposalEndOlder:
			line = fmt.Sprintf(say.Notes.Kept, proposed.Lesson)
		}
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return say.NothingChanged
	}
	return strings.Join(lines, "\n")
}
