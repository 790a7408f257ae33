package tool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/model"
	"beckon/internal/period"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

// MaxRounds is how many of the model's responses to one question may use tools.
const MaxRounds = 4

// The other bounds of one question's loop.
const (
	maxUses    = 12
	maxEffects = 5
	// useTokens is about what a use costs beside its arguments and its result's text.
	useTokens = 40
	// spareTokens are kept from the results that hold messages, for the uses and the short results that follow.
	spareTokens = 600
)

const answerNow = "Use no more tools. Answer now with what you have."

// Session is the tools' side of one question. It holds what the model has read, and what it has asked to change.
// It changes nothing itself, apart from storing the transcript of a voice note or a video.
type Session struct {
	Asker   Asker
	History History
	// Announcements are those of the group's community, if it may read them.
	Announcements Announcements
	Tools         []model.Tool
	// Senses opens attachments. It is nil outside a chat.
	Senses *senses.Senses
	// CanSpeak means that the reply could be a voice note.
	CanSpeak bool
	// Secrets returns the strings that nothing posted or stored may hold.
	Secrets func() []string

	// Lines wrote the prompt, and so knows what each member is called in it.
	Lines *transcript.Writer
	// Budget is the tokens that are left in the model's window.
	Budget transcript.TokenBudget
	// Shown are the messages that the model has been shown, and Opened those whose files it has.
	Shown, Opened []store.Message
	// Responses are those that read_responses listed, and Counted the messages that its results were made from.
	Responses []store.Response
	Counted   []store.Message
	// Reminders are the pending ones that the prompt listed.
	Reminders []store.Reminder
	// Lessons are those that the prompt or a result has shown.
	Lessons []store.Lesson

	// Effects wait for the commit, in the order in which they were asked for.
	Effects []Effect
	// CatchUp is the period to summarise, if the question was handed to the catch-up. Either end may be zero.
	CatchUp *period.Span
	// WantsVoice means that the answer is to be a voice note.
	WantsVoice bool
	// Uses are for "why".
	Uses []store.ToolUse

	approved bool
	// lastRound is the round after which the model was told to answer, or zero.
	lastRound int
	hasRead   bool
	// current is the use under way, and outcome what "why" will say of it.
	current model.ToolUse
	outcome string
	// failures are the uses that failed, apart from those that the model has since made again with success.
	failures []failure
}

// failure is a use that failed, and how to tell the asker so.
type failure struct {
	tool  string
	round int
	// notice is in Beckon's own phrases.
	notice string
}

// Run makes one use of a tool. Whatever is wrong with the use is told to the model, so an error is Beckon's own.
func (s *Session) Run(ctx context.Context, use model.ToolUse) (model.ToolResult, error) {
	s.current = use
	s.outcome = ""
	s.Budget -= transcript.TokenBudget(useTokens + model.Tokens(string(use.Arguments)))
	result, err := s.runWithinLimits(ctx, use)
	if err != nil {
		if result, err = s.explain(err); err != nil {
			return model.ToolResult{}, err
		}
	} else {
		// A success in the same round is for something else, since the model has not yet seen the failure.
		s.failures = slices.DeleteFunc(s.failures, func(f failure) bool {
			return f.tool == use.Name && f.round < use.Round
		})
	}
	s.record(use)
	s.Budget -= transcript.TokenBudget(model.Tokens(result.Text))

	isSpent := use.IsLast || use.Round >= MaxRounds || len(s.Uses) >= maxUses || s.Budget < spareTokens/2
	if s.lastRound == 0 && isSpent {
		s.lastRound = use.Round
	}
	switch {
	case s.IsFinished():
		result.Next = model.Finish
	case s.lastRound != 0:
		result.Next = model.AnswerNow
		result.Text = strings.TrimSpace(result.Text + "\n" + answerNow)
	}
	return result, nil
}

func (s *Session) runWithinLimits(ctx context.Context, use model.ToolUse) (model.ToolResult, error) {
	isLate := s.lastRound != 0 && use.Round > s.lastRound
	if isLate || use.Round > MaxRounds || len(s.Uses) >= maxUses {
		return model.ToolResult{}, badUse("That was not done: this question has reached its limit.")
	}
	run := s.runnerOf(use.Name)
	if run == nil {
		return model.ToolResult{}, badUse("There is no such tool in this group.")
	}
	return run(ctx, use.Arguments)
}

// explain turns the model's own mistake, or a refusal, into a result. It returns any other error as it is.
func (s *Session) explain(err error) (model.ToolResult, error) {
	if reason, isRefusal := errors.AsType[refusal](err); isRefusal {
		s.outcome = "refused"
		s.failures = append(s.failures, failure{s.current.Name, s.current.Round, string(reason)})
		return model.ToolResult{IsError: true, Text: fmt.Sprintf("Refused. Tell the asker why: %s", reason)}, nil
	}
	if problem, isBadUse := errors.AsType[badUse](err); isBadUse {
		s.outcome = "not done"
		s.failures = append(s.failures, failure{s.current.Name, s.current.Round, s.Asker.Say().NotAllDone})
		return model.ToolResult{IsError: true, Text: string(problem)}, nil
	}
	return model.ToolResult{}, err
}

// Failures says in Beckon's own phrases what was not done, for an asker whom the model didn't tell. It may be empty.
func (s *Session) Failures() string {
	var notices []string
	for _, f := range s.failures {
		// A search that failed is no loss to someone who got the change that they asked for.
		isReading := f.tool == nameSearchHistory || f.tool == nameReadMessages || f.tool == nameReadResponses
		if !isReading && !slices.Contains(notices, f.notice) {
			notices = append(notices, f.notice)
		}
	}
	return strings.Join(notices, "\n")
}

// IsFinished reports whether the question has gone to the catch-up, and the model has nothing else to answer or
// to mend.
func (s *Session) IsFinished() bool { return s.CatchUp != nil && !s.hasRead && len(s.failures) == 0 }

// HasActed reports whether the asker will get a reply even if the model writes none.
func (s *Session) HasActed() bool { return len(s.Effects) > 0 || s.CatchUp != nil }
