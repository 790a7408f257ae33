package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"beckon/internal/model"
	"beckon/internal/senses"
	"beckon/internal/store"
)

// proposal is the Effect that asks for the asker's yes in place of another, which would be hard to undo.
// Any use of a tool may have been planted in the history, and the yes can only come from the asker.
type proposal struct {
	Effect
	// reminder, unless it is zero, and lessons are those whose words the question has.
	reminder store.Reminder
	lessons  []store.Lesson
	question string
	// use is made after the yes.
	use store.Proposal
}

// propose stages a question about the current use of a reminder's tool, which is to be made with these arguments
// after a yes.
func propose[Arguments changeReminderArguments | cancelReminderArguments](
	ctx context.Context, s *Session, p proposal, arguments Arguments,
) (model.ToolResult, error) {
	written, _ := json.Marshal(arguments) // Strings and numbers always encode.
	p.use = store.Proposal{
		Tool: s.current.Name, Arguments: string(written), Reminder: p.reminder.ID, Seen: stateOf(p.reminder),
	}
	return s.stage(ctx, p)
}

// stateOf differs whenever a reminder has changed.
func stateOf(r store.Reminder) string {
	return fmt.Sprintf("%d %q %q", r.Due.Unix(), r.Repeat, r.Subject)
}

// Apply changes nothing but what the bot awaits.
func (p proposal) Apply(context.Context, Commit) (Confirmation, error) {
	confirmation := Confirmation{
		Text:      p.question,
		Lessons:   p.lessons,
		Repeats:   p.Sources(),
		Awaits:    store.TopicApproval,
		Proposals: []store.Proposal{p.use},
	}
	if p.reminder.ID != 0 {
		confirmation.Reminders = []store.Reminder{p.reminder}
	}
	return confirmation, nil
}

// Approve makes the uses that the asker has said yes to, given the messages that the proposal repeated. Failures
// then tells of those that can no longer be made.
func (s *Session) Approve(ctx context.Context, proposals []store.Proposal, repeated []store.Message) error {
	s.approved = true
	s.Shown = repeated
	s.Opened = slices.DeleteFunc(slices.Clone(repeated), func(m store.Message) bool { return !senses.IsVisual(m) })
	for _, proposed := range proposals {
		s.current = model.ToolUse{Name: proposed.Tool, Arguments: []byte(proposed.Arguments), Round: 1}
		approve := s.approveReminder
		if isAboutNote(proposed) {
			approve = s.approveNote
		}
		if proposed.Tool == nameEditList {
			approve = s.approveListEdit
		}
		if failed := approve(ctx, proposed); failed != nil {
			if _, err := s.explain(failed); err != nil {
				return fmt.Errorf("make an approved change: %w", err)
			}
		}
	}
	return nil
}

// approveReminder makes the current use, if its reminder is still as it was shown.
func (s *Session) approveReminder(ctx context.Context, proposed store.Proposal) error {
	current, _, err := s.History.DB.Reminder(ctx, proposed.Reminder)
	if err != nil {
		return err
	}
	if stateOf(current) != proposed.Seen {
		return refusal(fmt.Sprintf(s.Asker.Say().Reminders.ChangedMeanwhile, proposed.Reminder))
	}
	_, err = s.Run(ctx, s.current)
	return err
}

// withoutProposal returns the effect that a proposal asks about, and any other effect as it is.
func withoutProposal(effect Effect) Effect {
	if proposed, isProposal := effect.(proposal); isProposal {
		return proposed.Effect
	}
	return effect
}
