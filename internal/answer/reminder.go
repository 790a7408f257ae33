package answer

import (
	"context"
	"slices"

	"beckon/internal/infer"
	"beckon/internal/phrase"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/when"
)

// draftReminder prepares the reminder that was asked for, or else asks when it is due.
func (a *Answerer) draftReminder(ctx context.Context, c Conversation, request reminderRequest) (Draft, error) {
	draft := Draft{ReadFrom: request.Messages, AskedIn: request.Messages[0], AskedLang: request.Lang}

	// The effect would refuse too, but only after a model had been paid to read the time.
	if refusal := draft.asker(c).Refusal(c.Bot.Reminders); refusal != "" {
		draft.Text = ownWords(c, refusal)
		return draft, nil
	}
	if request.Verdict == when.Unclear && c.HasModel {
		var err error
		if request, err = a.readTimeWithModel(ctx, c, request); err != nil {
			return Draft{}, err
		}
	}

	say := phrase.In(request.Lang).Reminders
	switch {
	case request.Verdict == when.Understood:
		return a.draftEffect(ctx, c, draft, tool.SetReminder{Wanted: request.Wanted})
	case c.Awaited == store.TopicTime:
		// The bot asks "when?" only once.
		draft.Text = ownWords(c, say.GaveUp)
	case request.Verdict == when.Past:
		draft.Text = ownWords(c, say.Past)
		draft.Awaits = store.TopicTime
	default:
		draft.Text = ownWords(c, say.When)
		draft.Awaits = store.TopicTime
	}
	return draft, nil
}

// readTimeWithModel returns the request as understood if the model can read it, and otherwise unchanged.
func (a *Answerer) readTimeWithModel(
	ctx context.Context, c Conversation, request reminderRequest,
) (reminderRequest, error) {
	now := c.Asked.In(c.Bot.Location)
	prompt, err := remind.Question(c.Bot, now, request.Messages...)
	if err != nil {
		return reminderRequest{}, err
	}
	call := infer.Call{Request: prompt, Group: c.Group, Purpose: store.PurposeReminder, Decision: c.Queued.Decision}
	outcome, err := a.Infer.Do(ctx, call)
	if err != nil {
		return reminderRequest{}, err
	}
	if wanted, valid := remind.ReadAnswer(outcome.Text, now); valid {
		request.Wanted = wanted
		request.Verdict = when.Understood
	}
	return request, nil
}

// draftCancel cancels the asker's only reminder, as the command does, or else asks which one is meant.
func (a *Answerer) draftCancel(ctx context.Context, c Conversation) (Draft, error) {
	reminders, err := a.askersReminders(ctx, c)
	if err != nil {
		return Draft{}, err
	}
	own := slices.DeleteFunc(reminders, func(r store.Reminder) bool { return r.Member.ID != c.Question.Sender.ID })
	if len(own) != 1 {
		return Draft{Text: ownWords(c, c.say().Reminders.Which)}, nil
	}
	return a.draftEffect(ctx, c, Draft{ReadFrom: []store.Message{c.Question}}, tool.CancelReminder{Old: own[0]})
}
