package tool

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/secret"
)

// NothingToAdd is what the model writes in place of an answer when Beckon's confirmations say it all.
const NothingToAdd = "DONE"

const (
	stagedText = "Accepted. Beckon will confirm it to the group in its own words, so don't mention it. " +
		"If the asker wanted nothing else, reply with only " + NothingToAdd + "."
	proposedText = "Beckon will ask the asker to confirm that, in its own words, so don't mention it. " +
		"If they wanted nothing else, reply with only " + NothingToAdd + "."
)

// checkPostable refuses a text that will be posted or stored, if an answer with it would be withheld.
func (s *Session) checkPostable(text string) error {
	if _, found := secret.Scan(text, s.Secrets()); found {
		return badUse("That holds a credential, so it can't be posted.")
	}
	if markup.StripControlTokens(text) != text {
		return badUse("Write only plain words, with no special tokens.")
	}
	return nil
}

// stage keeps an effect for the commit, if the asker's rights and the limits allow it.
func (s *Session) stage(ctx context.Context, effect Effect) (model.ToolResult, error) {
	result := model.ToolResult{Text: stagedText}
	s.outcome = "accepted"
	if awaitsYes(effect) {
		result.Text = proposedText
		s.outcome = "needs the asker's yes"
	}
	// A model that repeats a use, or mends one, means one effect.
	// It keeps its place, since a later effect may need the room that it makes.
	place := slices.IndexFunc(s.Effects, func(staged Effect) bool { return replaces(effect, staged) })
	if place < 0 {
		place = len(s.Effects)
	}
	if place >= maxEffects {
		return model.ToolResult{}, badUse(fmt.Sprintf(
			"One question can make at most %d changes. Tell the asker to ask again for the rest.", maxEffects))
	}
	if slices.ContainsFunc(s.Effects, func(staged Effect) bool { return asksAnotherYes(effect, staged) }) {
		return model.ToolResult{}, badUse("Only one thing can wait for a yes. Tell the asker to ask again for this.")
	}
	reason, err := s.refusalAfter(ctx, s.Effects[:place], effect)
	if err != nil {
		return model.ToolResult{}, err
	}
	if reason != "" {
		return model.ToolResult{}, refusal(reason)
	}
	s.Effects = slices.Replace(s.Effects, place, min(place+1, len(s.Effects)), effect)
	return result, nil
}

// refusalAfter is an effect's Refusal as it will be once the staged effects have been applied.
func (s *Session) refusalAfter(ctx context.Context, staged []Effect, effect Effect) (string, error) {
	if edits := listEdits([]Effect{effect}); len(edits) > 0 {
		return listsRefusal(ctx, s.History.DB, s.Asker, withEdit(listEdits(s.Effects), edits[0]))
	}
	set, isSet := effect.(SetReminder)
	if !isSet {
		return effect.Refusal(ctx, s.History.DB, s.Asker)
	}
	if reason := s.Asker.reminderRefusal(set.Wanted); reason != "" {
		return reason, nil
	}
	var unstored int
	for _, earlier := range staged {
		switch earlier := earlier.(type) {
		case SetReminder:
			unstored++
		case CancelReminder:
			if earlier.Old.Member.ID == s.Asker.Message.Sender.ID {
				unstored--
			}
		}
	}
	return s.Asker.tooManyReminders(ctx, s.History.DB, unstored)
}

// replaces reports whether a new effect takes the place of a staged one: it is the same, or is for the same
// reminder, note or list.
func replaces(effect, staged Effect) bool {
	if changed, isNote := changedNote(effect); isNote {
		other, isNote := changedNote(staged)
		return isNote && other.HasTitle(changed.Title)
	}
	if recordsGap(effect) {
		return recordsGap(staged)
	}
	if id := changedReminder(effect); id != 0 {
		return id == changedReminder(staged)
	}
	return editSameList(effect, staged) || reflect.DeepEqual(withoutSources(effect), withoutSources(staged))
}

// changedReminder is the ID of the reminder that an effect changes or cancels, or zero.
func changedReminder(effect Effect) int64 {
	switch effect := effect.(type) {
	case changeReminder:
		return effect.old.ID
	case CancelReminder:
		return effect.Old.ID
	case proposal:
		return effect.reminder.ID
	}
	return 0
}

// withoutSources is for comparing effects. The same use has more sources once the model has read more.
func withoutSources(effect Effect) Effect {
	switch effect := effect.(type) {
	case SetReminder:
		effect.sources = nil
		return effect
	case PostPoll:
		effect.sources = nil
		return effect
	}
	return effect
}

// awaitsYes reports whether an effect only asks the asker to confirm something.
func awaitsYes(effect Effect) bool {
	switch effect.(type) {
	case proposal, offerForgetting:
		return true
	}
	return false
}

// asksAnotherYes reports whether two effects await a yes to different kinds of thing. One yes must never mean both
// a change and an erasure.
func asksAnotherYes(a, b Effect) bool {
	_, aProposes := a.(proposal)
	_, bProposes := b.(proposal)
	return awaitsYes(a) && awaitsYes(b) && aProposes != bProposes
}

// AwaitsYes reports whether the reply will ask the asker to confirm something.
func (s *Session) AwaitsYes() bool { return slices.ContainsFunc(s.Effects, awaitsYes) }

// stagedFor returns the change or the cancellation that is staged or proposed for a reminder, or nil.
func (s *Session) stagedFor(id int64) Effect {
	for _, effect := range s.Effects {
		if changedReminder(effect) == id {
			return withoutProposal(effect)
		}
	}
	return nil
}

func isSetReminder(effect Effect) bool {
	_, isSet := effect.(SetReminder)
	return isSet
}
