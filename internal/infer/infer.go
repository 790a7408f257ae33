// Package infer makes every model call: it limits how many run at once, checks what comes back and records the cost.
package infer

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/clock"
	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

const (
	warningPrefix = "model:"
	// A fault that comes and goes is told no more often than this.
	warningPause = time.Hour
	// lastWriteTimeout bounds how long recording a cancelled call may hold up a shutdown.
	lastWriteTimeout = 2 * time.Second
)

// Caller calls the model that the settings name.
type Caller struct {
	DB       *store.DB
	Settings *config.Live
	Log      *slog.Logger
	Backends *Backends
	// Outbox tells the owner of failures. It is nil where the owner is watching a terminal.
	Outbox *outbox.Outbox
	// Ledger is the real database where DB is a rehearsal's, whose calls cost real money. Else it is nil.
	Ledger *store.DB
	// OnRehearsed is set with Ledger, and is told of each call as it was made, since the ledger keeps no purpose.
	OnRehearsed func(store.ModelCall)
}

// Call is a request and what it is for.
type Call struct {
	model.Request
	Group   chat.GroupID
	Purpose store.Purpose
	// Decision is that on the question which the call is for, or zero.
	Decision store.DecisionID
	// AttachmentsAreOptional means that the caller will ask again without them if the model rejects them,
	// so the owner needn't hear of that.
	AttachmentsAreOptional bool
	// TextIsOptional, if set, reports whether the model's uses of tools were all that was wanted of it.
	TextIsOptional func() bool
}

// Outcome is a text that is safe to show, or else a Failure. It is zero if the text was optional and none came.
type Outcome struct {
	Text string
	// Sources are the distinct addresses of the web pages that the text cites.
	Sources []string
	Failure *model.Error
}

// FailedWith reports whether the call failed with one of these faults.
func (o Outcome) FailedWith(faults ...model.Fault) bool {
	return o.Failure != nil && slices.Contains(faults, o.Failure.Fault)
}

// Do makes a call with no transaction open, and records its cost before it returns. A call that ctx
// cancels has no outcome, but what it is known to have cost is recorded too.
func (c *Caller) Do(ctx context.Context, call Call) (Outcome, error) {
	backend, release, err := c.Backends.takeSlot(ctx)
	if err != nil {
		return Outcome{}, err
	}
	// The slot is held until the cost is recorded, so that the next call's budget counts it.
	defer release()
	settings := backend.settings
	call.MaxTokens = replyTokens(settings)
	refusal, err := c.checkLimits(ctx, settings, call.Request)
	if err != nil {
		return Outcome{}, err
	}
	if refusal != nil {
		c.logFailure(call, refusal)
		err := c.DB.Write(ctx, func(tx *store.Tx) error { return c.tellOwner(ctx, tx, call, refusal) })
		return Outcome{Failure: refusal}, err
	}

	record := store.ModelCall{
		Group: call.Group, Decision: call.Decision, Purpose: call.Purpose, Started: c.ledger().Now(),
	}
	elapsed := clock.Stopwatch()
	done := c.complete(ctx, backend, call.Request)
	record.Duration = elapsed()
	addReply(&record, settings, done.reply)

	outcome, err := c.outcomeOf(ctx, backend, call, done)
	if err != nil {
		c.recordUnfinished(ctx, record)
		return Outcome{}, err
	}
	if outcome.Failure != nil {
		record.Failure = *outcome.Failure
		c.logFailure(call, outcome.Failure)
	}
	// The call has been paid for, so a shutdown waits a moment for its record.
	writeCtx, cancel := outlive(ctx, lastWriteTimeout)
	defer cancel()
	err = c.DB.Write(writeCtx, func(tx *store.Tx) error {
		if err := c.record(writeCtx, tx, record); err != nil {
			return err
		}
		return c.tellOwner(writeCtx, tx, call, outcome.Failure)
	})
	return outcome, err
}

// outcomeOf checks how a call ended. One that was cancelled, or in which a tool failed, has an error and no outcome.
func (c *Caller) outcomeOf(ctx context.Context, backend *openBackend, call Call, done completion) (Outcome, error) {
	if err := cmp.Or(ctx.Err(), done.toolErr); err != nil {
		return Outcome{}, err
	}
	onlyThinking, err := c.isUnfinishedThinking(ctx, backend.settings, done.reply)
	if err != nil {
		return Outcome{}, err
	}
	if onlyThinking {
		return Outcome{Failure: model.OnlyThinking()}, nil
	}
	outcome := checkReply(done.reply, done.modelErr, c.secretsWith(backend))
	switch {
	case outcome.FailedWith(model.FaultNoTools):
		backend.refusedTools.Store(new(c.DB.Now()))
	case outcome.FailedWith(model.FaultEmpty) && call.TextIsOptional != nil && call.TextIsOptional():
		return Outcome{}, nil
	}
	return outcome, nil
}

// outlive returns a context that ends some time after ctx does.
func outlive(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(by, cancel) })
	return longer, func() {
		stop()
		cancel()
	}
}

func (c *Caller) logFailure(call Call, failure *model.Error) {
	c.Log.Warn("model call failed", "purpose", call.Purpose, "fault", failure.Fault, "cause", failure.Detail)
}

// addReply completes the record of a call with what its reply tells.
func addReply(record *store.ModelCall, settings config.Model, reply model.Reply) {
	record.Backend = string(settings.Backend)
	record.Usage = reply.Usage
	record.Model = cmp.Or(record.Model, settings.Name)
	if markup.StartsInThinking(reply.Text) {
		record.ThinkingServer = serverFingerprint(settings)
	}
}

// recordUnfinished keeps the known cost of a call that has no outcome.
func (c *Caller) recordUnfinished(ctx context.Context, record store.ModelCall) {
	if record.InputTokens+record.OutputTokens == 0 {
		return
	}
	writeCtx, cancel := outlive(ctx, lastWriteTimeout)
	defer cancel()
	if err := c.DB.Write(writeCtx, func(tx *store.Tx) error { return c.record(writeCtx, tx, record) }); err != nil {
		c.Log.Warn("the cost of a cancelled call was not recorded", "error", err)
	}
}

// ledger is the database that holds the record of calls.
func (c *Caller) ledger() *store.DB { return cmp.Or(c.Ledger, c.DB) }

func (c *Caller) record(ctx context.Context, tx *store.Tx, record store.ModelCall) error {
	if c.Ledger == nil {
		return tx.AddModelCall(ctx, record)
	}
	c.OnRehearsed(record)
	record.Group, record.Purpose = 0, store.PurposeRehearsal
	// In the ledger, the same ID is that of a real question.
	record.Decision = 0
	return c.Ledger.Write(ctx, func(tx *store.Tx) error { return tx.AddModelCall(ctx, record) })
}

// tellOwner tells each kind of fault once, until the model has worked again.
func (c *Caller) tellOwner(ctx context.Context, tx *store.Tx, call Call, failure *model.Error) error {
	switch {
	case c.Outbox == nil:
		return nil
	case failure == nil:
		return tx.ClearWarnings(ctx, warningPrefix, tx.Now().Add(-warningPause))
	case failure.Fault == model.FaultAttachment && call.AttachmentsAreOptional:
		return nil
	case failure.Fault == model.FaultBudget:
		// The running bot tells of the budget as soon as it is spent, without waiting for a call to be refused.
		return nil
	case failure.Fault == model.FaultNoTools, failure.Fault == model.FaultToolsMisused:
		// The caller asks again without tools, so the question is still answered.
		return nil
	}
	text := fmt.Sprintf(c.Outbox.Warnings().NoAnswer, failure.Detail)
	_, err := c.Outbox.Warn(ctx, tx, warningPrefix+string(failure.Fault), text)
	return err
}
