package answer

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/digest"
	"beckon/internal/markup"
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
	if r.Speak && draft.canBeSpoken() {
		return a.speak(ctx, c, draft)
	}
	return draft, nil
}

func (a *Answerer) draft(ctx context.Context, c Conversation, r Route) (Draft, error) {
	switch r.Kind {
	case RouteUnusable:
		return a.draftMediaError(c, c.MediaErr), nil
	case RouteIgnore:
		return Draft{Ignored: chat.Acknowledgement}, nil
	case RoutePoll:
		return a.draftPoll(c, r.Poll), nil
	case RouteReminder:
		return a.draftReminder(ctx, c, r.Reminder)
	case RouteQuote:
		return a.draftQuotes(ctx, c)
	case RouteCatchUp:
		return a.draftCatchUp(ctx, c, r.Extent)
	case RouteModel:
		return a.draftAnswer(ctx, c, r.Speak)
	}
	return Draft{}, fmt.Errorf("no such route: %q", r.Kind)
}

func (a *Answerer) draftPoll(c Conversation, request pollRequest) Draft {
	effect := tool.PostPoll{
		Asker:  c.asker(),
		Wanted: request.Wanted,
		Flaw:   request.Flaw,
		Post:   c.newPost(a.DB.Now()),
		Outbox: a.Outbox,
	}
	return Draft{Effects: []tool.Effect{effect}, ReadFrom: []store.Message{c.Question}}
}

// draftCatchUp takes one step of a summary, so that other questions can go between its model calls.
func (a *Answerer) draftCatchUp(ctx context.Context, c Conversation, extent digest.Extent) (Draft, error) {
	summariser := &digest.Summariser{DB: a.DB, Infer: a.Infer}
	job, err := summariser.CatchUp(ctx, c.Bot, c.Question, extent)
	if err != nil {
		return Draft{}, err
	}
	job.Calls = c.Queued.Steps
	result, err := summariser.Step(ctx, job)
	if err != nil {
		return Draft{}, err
	}
	if !result.Done {
		return Draft{Failure: result.Failure, Steps: result.Calls}, nil
	}
	return Draft{Text: outbox.Render(c.Bot, result.Markdown(c.Bot, c.say())), Summarises: result.Range}, nil
}

// speak adds a voice note to a reply. If none can be made, the reply stays text, and says why the first time.
func (a *Answerer) speak(ctx context.Context, c Conversation, draft Draft) (Draft, error) {
	if err := a.checkStillWanted(ctx, c, draft.Repeats...); err != nil {
		return Draft{}, err
	}
	voice, isFirstFailure, err := a.Senses.Speak(ctx, c.Group, strings.TrimPrefix(draft.Text, c.Bot.Prefix))
	if err != nil {
		return Draft{}, err
	}
	draft.Voice = voice
	if isFirstFailure {
		explanation := "\n\n" + c.say().Media.NotSpoken
		charsLeft := max(1, c.Bot.MaxReplyChars-utf8.RuneCountInString(explanation))
		draft.Text = markup.Cut(draft.Text, charsLeft) + explanation
	}
	return draft, nil
}
