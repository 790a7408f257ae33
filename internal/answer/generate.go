package answer

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/digest"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/store"
	"beckon/internal/tool"
)

// generate does the slow work that a route needs: downloads, a model call, speech. It posts nothing.
func (a *Answerer) generate(ctx context.Context, c Conversation, r Route) (Draft, error) {
	draft, err := a.draft(ctx, c, r)
	if err != nil {
		return Draft{}, err
	}
	if c.HasTools && draft.failedWith(model.FaultNoTools, model.FaultToolsMisused) {
		return a.generateWithoutTools(ctx, c, draft)
	}
	if (r.Speak || draft.WantsVoice) && draft.canBeSpoken() {
		return a.speak(ctx, c, draft)
	}
	return draft, nil
}

// generateWithoutTools starts again after a draft that the tools made fail. The grammars get their turn too.
func (a *Answerer) generateWithoutTools(ctx context.Context, c Conversation, failed Draft) (Draft, error) {
	c.HasTools = false
	draft, err := a.generate(ctx, c, route(c))
	if err != nil {
		return Draft{}, err
	}
	for _, use := range failed.Uses {
		use.Outcome = "dropped, since no answer followed"
		draft.Uses = append(draft.Uses, use)
	}
	draft.UseSources = failed.UseSources
	return draft, nil
}

func (a *Answerer) draft(ctx context.Context, c Conversation, r Route) (Draft, error) {
	switch r.Kind {
	case RouteUnusable:
		return a.draftMediaError(c, c.MediaErr), nil
	case RouteIgnore:
		return Draft{Ignored: chat.Acknowledgement}, nil
	case RouteLearn:
		return a.draftLearn(ctx, c)
	case RoutePoll:
		return a.draftEffect(ctx, c, Draft{ReadFrom: []store.Message{c.Question}}, tool.PostPoll{Wanted: r.Poll})
	case RouteCancel:
		return a.draftCancel(ctx, c)
	case RoutePrivate:
		return Draft{Text: ownWords(c, c.say().Reminders.NotPrivate), IsRefusal: true}, nil
	case RouteOnlyInGroup:
		return draftOnlyInGroup(c), nil
	case RouteYes:
		return a.draftApproved(ctx, c)
	case RouteNo:
		return a.draftDeclined(ctx, c)
	case RouteRemember, RouteUnnote:
		return a.draftNote(ctx, c, r)
	case RouteReminder:
		return a.draftReminder(ctx, c, r.Reminder)
	case RouteList:
		return a.draftList(ctx, c, r.List)
	case RouteQuote:
		return a.draftQuotes(ctx, c)
	case RouteCatchUp:
		return a.draftCatchUp(ctx, c, r.Extent)
	case RouteModel:
		return a.draftAnswer(ctx, c, r.Speak)
	}
	return Draft{}, fmt.Errorf("no such route: %q", r.Kind)
}

// draftEffect adds an effect that a grammar has read to a draft, or else the reason why it is refused.
func (a *Answerer) draftEffect(ctx context.Context, c Conversation, draft Draft, effect tool.Effect) (Draft, error) {
	refusal, err := effect.Refusal(ctx, a.DB.Reader, draft.asker(c))
	if err != nil {
		return Draft{}, err
	}
	if refusal != "" {
		draft.Text = ownWords(c, refusal)
		return draft, nil
	}
	draft.Effects = []tool.Effect{effect}
	return draft, nil
}

// draftCatchUp takes one step of a summary, so that other questions can go between its model calls.
func (a *Answerer) draftCatchUp(ctx context.Context, c Conversation, extent digest.Extent) (Draft, error) {
	summariser := &digest.Summariser{
		DB: a.DB, Infer: a.Infer, CanTranscribe: a.Senses.CanTranscribe, VoiceNotes: a.VoiceNotes,
	}
	question, err := a.questionForCatchUp(ctx, c)
	if err != nil {
		return Draft{}, err
	}
	job, err := summariser.CatchUp(ctx, c.Bot, question, extent)
	if err != nil {
		return Draft{}, err
	}
	job.Calls = c.Queued.Steps
	job.Decision = c.Queued.Decision
	if c.isInChat() {
		askedUntil, err := a.DB.HearingUntil(ctx, c.Queued)
		if err != nil {
			return Draft{}, err
		}
		until, mustWait, err := summariser.AwaitTranscripts(ctx, job, askedUntil)
		if err != nil {
			return Draft{}, err
		}
		if mustWait {
			return draftWaitForTranscripts(askedUntil, until), nil
		}
		if !askedUntil.IsZero() {
			job.Calls-- // The wait was a step, but no call.
		}
	}
	result, err := summariser.Step(ctx, job)
	if err != nil {
		return Draft{}, err
	}
	if !result.Done {
		return Draft{Failure: result.Failure, Steps: result.Calls}, nil
	}
	return Draft{
		Text:                outbox.Render(c.Bot, result.Markdown(c.Bot, c.say())),
		Summarises:          result.Range,
		SummarisedResponses: result.Responses,
	}, nil
}

// draftWaitForTranscripts puts a catch-up back in line. Its first wait counts as a step, so that it has begun
// and can't go stale.
func draftWaitForTranscripts(askedUntil, until time.Time) Draft {
	if askedUntil.IsZero() {
		return Draft{HearingUntil: until, Steps: 1}
	}
	return Draft{HearingUntil: until}
}

// speak adds a voice note to a reply. If none can be made, the reply stays text, and says why the first time.
func (a *Answerer) speak(ctx context.Context, c Conversation, draft Draft) (Draft, error) {
	if err := a.checkStillWanted(ctx, c, draft.Repeats...); err != nil {
		return Draft{}, err
	}
	voice, isFirstFailure, err := a.Senses.Speak(ctx, c.Group, strings.TrimPrefix(draft.textToSpeak(), c.Bot.Prefix))
	if err != nil {
		return Draft{}, err
	}
	draft.Voice = voice
	if isFirstFailure {
		explanation := "\n\n" + c.say().Media.NotSpoken
		charsLeft := max(1, c.Bot.MaxReplyChars-utf8.RuneCountInString(explanation))
		draft.replaceText(markup.Cut(draft.Text, charsLeft) + explanation)
	}
	return draft, nil
}
