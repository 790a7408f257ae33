// Package digest summarises a group's messages: for a member who missed them, on a schedule, and as
// a running summary. A long span takes many calls, made one Step at a time so that a question never
// waits for more than one.
package digest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/jobs"
	"beckon/internal/language"
	"beckon/internal/model"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	// autoTokens is about what one summary may read when summary_max_calls is 0.
	autoTokens = 1_000_000
	// maxRedone is about how often a call may be made again because its messages changed.
	maxRedone = 3
	// expiryMargin leaves out the disappearing messages that would go while they are summarised.
	expiryMargin = 10 * time.Minute
)

// Summariser makes summaries.
type Summariser struct {
	DB    *store.DB
	Infer *infer.Caller
	// CanTranscribe reports whether there is an engine for voice notes. If it is nil, there is none.
	CanTranscribe func() bool
	// VoiceNotes wakes the worker that transcribes.
	VoiceNotes jobs.Bell
}

// Job is a summary to make.
type Job struct {
	Bot   config.Bot
	Group chat.GroupID
	// After and Before bound the span, and are not part of it.
	After, Before store.Position
	// Last limits the span to its newest messages. Zero means all of them.
	Last int
	// Question is the member's message that asked for it, or zero for a digest.
	Question store.Message
	// Decision is that on Question, to which the cost is charged, or zero.
	Decision store.DecisionID
	// Calls counts those that earlier steps have made.
	Calls int

	// onlyAskerWrote means that the span holds no one else's message, so there is nothing to catch up on.
	onlyAskerWrote bool
	// isNarrowed means that the span was cut to the recent messages, because recall is off.
	isNarrowed bool
}

// Result is what came of a step. With neither Done nor Failure, another step is needed.
type Result struct {
	Done    bool
	Failure *model.Error
	// Calls is what to add to the job's before its next step.
	Calls int
	// Text is the model's, and empty if the span holds nothing.
	Text string
	store.Range
	// Responses must still be fit to tell when Text is stored or posted.
	Responses []store.Response
	// Omitted counts the span's oldest messages, which the call limit left out.
	Omitted int
	// Untranscribed counts the covered voice notes whose words the model didn't get.
	Untranscribed int
	// NothingWritten means that the span is known to be empty, and not only to have no message within reach.
	NothingWritten bool
	// QuietSince is the time of the asker's message after which no one else is known to have written, or zero.
	QuietSince time.Time
}

// Step makes at most one model call. It stores a stage on the way, and leaves the final summary to its caller.
func (s *Summariser) Step(ctx context.Context, job Job) (Result, error) {
	if job.onlyAskerWrote {
		return s.emptyResult(ctx, job)
	}
	w, err := s.newPromptWriter(ctx, job.Bot, job.Group, job.Question)
	if err != nil {
		return Result{}, err
	}
	limit := job.Bot.Summaries.MaxCalls
	if limit == 0 {
		limit = autoTokens / w.budget
	}
	wanted := job
	job.After, err = s.startOfLastingMessages(ctx, job)
	if err != nil {
		return Result{}, err
	}
	next, err := s.planNextCall(ctx, job, w, limit-job.Calls)
	if err != nil {
		return Result{}, err
	}
	if len(next.pieces) == 0 {
		return s.emptyResult(ctx, wanted)
	}
	if job.Calls >= limit+maxRedone {
		const detail = "the messages kept changing while they were summarised."
		return Result{Failure: &model.Error{Fault: model.FaultEmpty, Detail: detail}}, nil
	}
	responses, err := s.responsesRead(ctx, next.pieces)
	if errors.Is(err, store.ErrSummaryOutdated) {
		return Result{Calls: 1}, nil
	}
	if err != nil {
		return Result{}, err
	}
	request, err := w.summaryRequest(next.pieces, next.final)
	if err != nil {
		return Result{}, err
	}
	call := infer.Call{Request: request, Group: job.Group, Purpose: store.PurposeSummary, Decision: job.Decision}
	outcome, err := s.Infer.Do(ctx, call)
	if err != nil {
		return Result{}, err
	}
	if outcome.Failure != nil {
		return Result{Failure: outcome.Failure}, nil
	}
	summary := next.summary(job.Group)
	summary.Text = outcome.Text
	summary.Responses = responses
	result := Result{Calls: 1}
	if next.final {
		result, err = s.finalResult(ctx, job, summary)
	} else {
		err = s.DB.Write(ctx, func(tx *store.Tx) error { return tx.AddSummary(ctx, summary) })
	}
	if errors.Is(err, store.ErrSummaryOutdated) {
		// A call that must be made again counts for more, so that edits can't keep a job going.
		return Result{Calls: 1 + limit/maxRedone}, nil
	}
	return result, err
}

// finalResult finishes a job, or returns store.ErrSummaryOutdated if its messages changed during the call.
// The transaction that stores or posts the summary checks that again.
func (s *Summariser) finalResult(ctx context.Context, job Job, summary store.Summary) (Result, error) {
	intact, err := s.DB.Intact(ctx, job.Group, summary.Range)
	if err != nil {
		return Result{}, err
	}
	if !intact {
		return Result{}, store.ErrSummaryOutdated
	}
	mayTell, err := s.DB.MayStillTell(ctx, summary.Responses)
	if err != nil {
		return Result{}, err
	}
	if !mayTell {
		return Result{}, store.ErrSummaryOutdated
	}
	omitted, err := countOmitted(ctx, s.DB.Reader, job, summary.Range)
	if err != nil {
		return Result{}, err
	}
	untranscribed, err := s.DB.CountUntranscribed(ctx, job.Group, summary.Range)
	if err != nil {
		return Result{}, err
	}
	return Result{
		Done: true, Text: summary.Text, Range: summary.Range, Responses: summary.Responses,
		Omitted: omitted, Untranscribed: untranscribed,
	}, nil
}

// countOmitted counts the job's messages that are older than those covered.
func countOmitted(ctx context.Context, db store.Reader, job Job, covered store.Range) (int, error) {
	if covered.Count == job.Last {
		return 0, nil
	}
	older, err := db.CountBetween(ctx, job.Group, job.After, covered.First)
	if err != nil {
		return 0, err
	}
	if job.Last > 0 {
		return min(older, job.Last-covered.Count), nil
	}
	return older, nil
}

// startOfLastingMessages is where a job's span begins, once the messages that are about to disappear are left out.
func (s *Summariser) startOfLastingMessages(ctx context.Context, job Job) (store.Position, error) {
	earliest, err := s.DB.EarliestBetween(ctx, job.Group, job.After, job.Before, 1)
	if err != nil {
		return store.Position{}, err
	}
	if len(earliest) == 0 || earliest[0].Expires.IsZero() {
		return job.After, nil
	}
	timeLeft := earliest[0].Expires.Sub(s.DB.Now())
	if timeLeft > expiryMargin {
		return job.After, nil
	}
	return store.Before(earliest[0].Time.Add(expiryMargin - timeLeft)), nil
}

// Digest makes a job's every step, and stores the result. A failure of the model is returned as the error.
func (s *Summariser) Digest(ctx context.Context, job Job) (Result, error) {
	if err := s.waitForTranscripts(ctx, job); err != nil {
		return Result{}, err
	}
	for {
		result, err := s.Step(ctx, job)
		if err != nil {
			return Result{}, err
		}
		if result.Failure != nil {
			return Result{}, result.Failure
		}
		if !result.Done {
			job.Calls += result.Calls
			continue
		}
		err = s.DB.Write(ctx, func(tx *store.Tx) error { return result.store(ctx, tx, job) })
		if !errors.Is(err, store.ErrSummaryOutdated) {
			return result, err
		}
		job.Calls++
	}
}

// store keeps a finished summary as a digest, unless its span held no messages.
func (r Result) store(ctx context.Context, tx *store.Tx, job Job) error {
	if r.Count == 0 {
		return nil
	}
	text := r.Markdown(job.Bot, language.ForDigest(job.Bot, r.Text))
	return tx.AddSummary(ctx, store.Summary{
		Group: job.Group, Kind: store.SummaryDigest, Range: r.Range, Text: text, Responses: r.Responses,
	})
}

// Markdown is the summary under a line that says what it covers. That line is ours, so it is right
// whatever the model wrote, and no cut can lose it.
func (r Result) Markdown(bot config.Bot, say phrase.Table) string {
	stamp := func(t time.Time) string { return t.In(bot.Location).Format("2006-01-02 15:04") }
	switch {
	case r.NothingWritten:
		return say.Summaries.Nothing
	case !r.QuietSince.IsZero():
		return fmt.Sprintf(say.Summaries.NothingSince, stamp(r.QuietSince))
	case r.Count == 0:
		return say.Summaries.NothingKept
	}
	heading := fmt.Sprintf(say.Summaries.Covers, r.Count, stamp(r.First.Time), stamp(r.Last.Time))
	if r.Omitted > 0 {
		heading += " " + fmt.Sprintf(say.Summaries.Omitted, r.Omitted)
	}
	if r.Untranscribed > 0 {
		heading += " " + fmt.Sprintf(say.Summaries.Untranscribed, r.Untranscribed)
	}
	return heading + "\n\n" + r.Text
}
