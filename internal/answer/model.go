package answer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/infer"
	"beckon/internal/lazyregexp"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/transcript"
)

// nothingToAdd matches the word with which the model says that it has no answer of its own: as the whole text, or
// in capitals on the last line.
var nothingToAdd = lazyregexp.New(
	`^(?i:[\pP\pS\s]*` + tool.NothingToAdd + `[\pP\pS\s]*)$|\n[\pP\s]*` + tool.NothingToAdd + `[\pP\s]*$`)

// draftAnswer has the model answer the question, with its files and as much of the history as fits.
func (a *Answerer) draftAnswer(ctx context.Context, c Conversation, spoken bool) (Draft, error) {
	attached, err := a.loadAttachments(ctx, c)
	if errors.Is(err, chat.ErrOffline) {
		return Draft{}, err
	}
	if err != nil {
		// A reminder or a poll may be about a file, and needs nothing from it.
		if mayAskForEffect(c) {
			return a.askModel(ctx, c, missingAttachments(err), spoken)
		}
		return a.draftMediaError(c, err), nil
	}
	draft, err := a.askModel(ctx, c, attached, spoken)
	if err != nil {
		return Draft{}, err
	}
	if attached.areOptional() && draft.failedWith(model.FaultAttachment) {
		return a.askModel(ctx, c, attached.withoutFiles(), spoken)
	}
	return draft, nil
}

// askModel makes one call, in which the model may use tools.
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
	session := a.newSession(c, built, attached)
	call := infer.Call{
		Request:                built.request,
		Group:                  c.Group,
		Purpose:                store.PurposeAnswer,
		Decision:               c.Queued.Decision,
		AttachmentsAreOptional: attached.areOptional(),
		TextIsOptional:         session.HasActed,
	}
	if !c.isInChat() {
		call.Purpose = store.PurposeAsk
	}
	call.Toolbox.Run = func(ctx context.Context, use model.ToolUse) (model.ToolResult, error) {
		// Nothing more goes to the model once the bot is off, or the question has been deleted.
		if err := a.checkStillWanted(ctx, c); err != nil {
			return model.ToolResult{}, err
		}
		return session.Run(ctx, use)
	}
	outcome, err := a.Infer.Do(ctx, call)
	if err != nil {
		return Draft{}, err
	}

	draft := Draft{Failure: outcome.Failure}
	if outcome.Failure == nil {
		draft = draftFromOutcome(c, outcome, built, session)
		addStaged(&draft, c, session, spoken)
		draft.Tags, err = a.findTags(ctx, c, built.lines, draft.Text)
		if err != nil {
			return Draft{}, err
		}
	}
	draft.Uses = session.Uses
	draft.UseSources, err = session.SourcesOfUses(ctx)
	return draft, err
}

func (a *Answerer) newSession(c Conversation, built prompt, attached attachments) *tool.Session {
	return &tool.Session{
		Announcements: a.announcements(c),

		Asker:     c.asker(),
		History:   a.history(c),
		Tools:     built.request.Toolbox.Tools,
		Senses:    a.Senses,
		CanSpeak:  c.CanSpeak,
		Secrets:   a.Infer.Secrets,
		Lines:     built.lines,
		Budget:    built.budget,
		Shown:     built.shown,
		Opened:    attached.messages(),
		Reminders: built.reminders,
		Lessons:   built.lessons,
	}
}

// draftFromOutcome renders the model's text. It notes which messages the text repeats, which cited links it
// shows, and whether it asks the member something.
func draftFromOutcome(c Conversation, outcome infer.Outcome, built prompt, session *tool.Session) Draft {
	text, isUnanswered := cutUnansweredMark(outcome.Text)
	if isUnanswered && text == "" {
		return draftNothingFound(c)
	}
	if len(session.Uses) > 0 {
		text = strings.TrimSpace(nothingToAdd.ReplaceAllString(text, ""))
	}
	// Beside Beckon's own question, another would leave it unclear what a "yes" is for.
	if session.IsFinished() || (session.AwaitsYes() && strings.ContainsAny(text, "?؟？")) {
		text = ""
	}
	if text == "" {
		return draftWithoutAnswer(c, session)
	}

	draft := Draft{
		Text:             renderWithLinks(c.Bot, text, outcome.Sources),
		IsUnanswered:     isUnanswered,
		RepeatsReminders: repeatedReminders(text, built.reminders),
		RepeatsLessons:   repeatedLessons(text, session.Lessons),
		// What a reply took from a file can't be checked, so it counts as repeating every one.
		Repeats: slices.Concat(transcript.Repeated(text, session.Shown), session.Opened),
	}
	responses, respondedTo := session.ResponsesTold(text)
	draft.Responses = responses
	draft.Repeats = append(draft.Repeats, respondedTo...)
	draft.Links = slices.DeleteFunc(outcome.Sources, func(source string) bool {
		return !showsLink(draft.Text, source)
	})
	if repeatsText(text, built.summary.Text) {
		draft.Summarises = built.summary.Range
		draft.RepeatsRollingSummary = true
	}
	// While a reply is awaited, even "OK" gets an answer, so the bot doesn't await a clarification right after one.
	if strings.HasSuffix(text, "?") && c.Awaited == "" {
		draft.Awaits = store.TopicClarification
	}
	return draft
}

// draftWithoutAnswer is for a model that had nothing to add. It may have taken a failed use for done, and the
// asker must not.
func draftWithoutAnswer(c Conversation, session *tool.Session) Draft {
	notice := session.Failures()
	if notice == "" && session.HasActed() {
		return Draft{}
	}
	return Draft{Text: ownWords(c, cmp.Or(notice, c.say().NothingChanged)), IsRefusal: true}
}

func repeatedReminders(text string, shown []store.Reminder) []store.Reminder {
	return slices.DeleteFunc(slices.Clone(shown), func(r store.Reminder) bool { return !repeatsText(text, r.Subject) })
}

func repeatsText(text, source string) bool {
	return len(transcript.Repeated(text, []store.Message{{Text: source}})) > 0
}

// addStaged adds to a draft what the model asked for through its tools.
func addStaged(draft *Draft, c Conversation, session *tool.Session, spoken bool) {
	draft.Effects = session.Effects
	draft.WantsVoice = session.WantsVoice
	if session.HasActed() {
		draft.ReadFrom = []store.Message{c.Question}
	}
	if span := session.CatchUp; span != nil {
		draft.HandsOver = &store.Handover{From: span.From, Until: span.Until, Spoken: spoken || session.WantsVoice}
		draft.Steps = 1
	}
}
