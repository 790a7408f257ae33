package answer

import (
	"context"
	"errors"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

// draftAnswer has the model answer the question, with its files and as much of the history as fits.
func (a *Answerer) draftAnswer(ctx context.Context, c Conversation, spoken bool) (Draft, error) {
	attached, err := a.loadAttachments(ctx, c)
	if errors.Is(err, chat.ErrOffline) {
		return Draft{}, err
	}
	if err != nil {
		return a.draftMediaError(c, err), nil
	}
	draft, err := a.askModel(ctx, c, attached, spoken)
	if err != nil {
		return Draft{}, err
	}
	// The question may not be about the files that were guessed, so it is still answered if the model rejects them.
	if attached.guessed && draft.Failure != nil && draft.Failure.Fault == model.FaultAttachment {
		return a.askModel(ctx, c, attachments{}, spoken)
	}
	return draft, nil
}

// askModel makes one call.
func (a *Answerer) askModel(ctx context.Context, c Conversation, attached attachments, spoken bool) (Draft, error) {
	if err := a.checkStillWanted(ctx, c, attached.messages()...); err != nil {
		return Draft{}, err
	}
	built, err := a.buildPrompt(ctx, c, attached, spoken)
	if errors.Is(err, errPDFTooLong) {
		return Draft{Text: ownWords(c, c.say().Media.TooLarge), IsRefusal: true}, nil
	}
	if err != nil {
		return Draft{}, err
	}
	call := infer.Call{
		Request:                built.request,
		Group:                  c.Group,
		Purpose:                store.PurposeAnswer,
		AttachmentsAreOptional: attached.guessed,
	}
	if !c.isInChat() {
		call.Purpose = store.PurposeAsk
	}
	outcome, err := a.Infer.Do(ctx, call)
	if err != nil {
		return Draft{}, err
	}
	if outcome.Failure != nil {
		return Draft{Failure: outcome.Failure}, nil
	}
	return draftFromOutcome(c, outcome, built, attached), nil
}

// draftFromOutcome renders the model's text. It notes which messages the text repeats, which cited links it
// shows, and whether it asks the member something.
func draftFromOutcome(c Conversation, outcome infer.Outcome, built prompt, attached attachments) Draft {
	draft := Draft{
		Text:    renderWithLinks(c.Bot, outcome.Text, outcome.Sources),
		Repeats: transcript.Repeated(outcome.Text, built.shown),
	}
	draft.Links = slices.DeleteFunc(outcome.Sources, func(source string) bool {
		return !showsLink(draft.Text, source)
	})
	// What a reply took from a file can't be checked, so it counts as repeating every one.
	for _, file := range attached.files {
		draft.Repeats = append(draft.Repeats, file.message)
	}
	if len(transcript.Repeated(outcome.Text, []store.Message{{Text: built.summary.Text}})) > 0 {
		draft.Summarises = built.summary.Range
	}
	// An awaited reply skips the cooldown, so the bot doesn't await a clarification right after one.
	if strings.HasSuffix(outcome.Text, "?") && c.Awaited == "" {
		draft.Awaits = store.TopicClarification
	}
	return draft
}
