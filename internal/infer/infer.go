// Package infer makes every model call: it takes turns, checks what comes back and records the cost.
package infer

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"beckon/internal/chat"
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
}

// Call is a request and what it is for.
type Call struct {
	model.Request
	Group   chat.GroupID
	Purpose store.Purpose
}

// Outcome is a text that is safe to show, or else a Failure.
type Outcome struct {
	Text string
	// Sources are the distinct addresses of the web pages that the text cites.
	Sources []string
	Failure *model.Error
}

// Do makes a call with no transaction open, then records it in one transaction with whatever keep
// writes. A call that ctx cancels has no outcome, but what it is known to have cost is recorded.
func (c *Caller) Do(ctx context.Context, call Call, keep func(*store.Tx, Outcome) error) error {
	backend, settings, release, err := c.Backends.take(ctx)
	if err != nil {
		return err
	}
	// The turn lasts until the cost is recorded, so that the next call's budget counts it.
	defer release()
	call.MaxTokens = replyTokens(settings)
	refusal, err := c.checkLimits(ctx, settings, call.Request)
	if err != nil {
		return err
	}
	if refusal != nil {
		c.logFailure(call, refusal)
		return c.DB.Write(ctx, func(tx *store.Tx) error { return c.deliver(ctx, tx, Outcome{Failure: refusal}, keep) })
	}

	started := time.Now()
	reply, callErr := complete(ctx, backend, settings, call.Request)
	record := newRecord(call, settings, started, reply)
	if ctx.Err() != nil {
		return c.recordCancelled(ctx, record)
	}
	outcome := check(reply, callErr, backend.Secrets())
	onlyThinking, err := c.isUnfinishedThinking(ctx, settings, reply)
	if err != nil {
		return err
	}
	if onlyThinking {
		outcome = Outcome{Failure: model.OnlyThinking()}
	}
	if outcome.Failure != nil {
		record.Failure = *outcome.Failure
		c.logFailure(call, outcome.Failure)
	}
	return c.DB.Write(ctx, func(tx *store.Tx) error {
		if err := c.record(ctx, tx, record); err != nil {
			return err
		}
		return c.deliver(ctx, tx, outcome, keep)
	})
}

func (c *Caller) logFailure(call Call, failure *model.Error) {
	c.Log.Warn("model call failed", "purpose", call.Purpose, "fault", failure.Fault, "cause", failure.Detail)
}

// deliver gives an outcome to the caller's keep, and a failure to the owner too.
func (c *Caller) deliver(
	ctx context.Context, tx *store.Tx, outcome Outcome, keep func(*store.Tx, Outcome) error,
) error {
	if err := keep(tx, outcome); err != nil {
		return err
	}
	return c.tellOwner(ctx, tx, outcome.Failure)
}

func newRecord(call Call, settings config.Model, started time.Time, reply model.Reply) store.ModelCall {
	record := store.ModelCall{
		Group:    call.Group,
		Purpose:  call.Purpose,
		Backend:  string(settings.Backend),
		Started:  started,
		Duration: time.Since(started),
		Usage:    reply.Usage,
	}
	record.Model = cmp.Or(record.Model, settings.Name)
	if markup.StartsInThinking(reply.Text) {
		record.ThinkingServer = serverFingerprint(settings)
	}
	return record
}

// recordCancelled keeps the cost of a call that ctx has cancelled, and returns ctx's error.
func (c *Caller) recordCancelled(ctx context.Context, record store.ModelCall) error {
	if record.InputTokens+record.OutputTokens == 0 {
		return ctx.Err()
	}
	writeCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWriteTimeout)
	defer cancel()
	if err := c.DB.Write(writeCtx, func(tx *store.Tx) error { return c.record(writeCtx, tx, record) }); err != nil {
		c.Log.Warn("the cost of a cancelled call was not recorded", "error", err)
	}
	return ctx.Err()
}

// ledger is the database that holds the record of calls.
func (c *Caller) ledger() *store.DB { return cmp.Or(c.Ledger, c.DB) }

func (c *Caller) record(ctx context.Context, tx *store.Tx, record store.ModelCall) error {
	if c.Ledger == nil {
		return tx.AddModelCall(ctx, record)
	}
	record.Group, record.Purpose = 0, store.PurposeRehearsal
	return c.Ledger.Write(ctx, func(tx *store.Tx) error { return tx.AddModelCall(ctx, record) })
}

func complete(ctx context.Context, backend model.Backend, settings config.Model, request model.Request) (model.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, settings.Timeout)
	defer cancel()
	return backend.Complete(ctx, request)
}

// tellOwner tells each kind of fault once, until the model has worked again.
func (c *Caller) tellOwner(ctx context.Context, tx *store.Tx, failure *model.Error) error {
	switch {
	case c.Outbox == nil:
		return nil
	case failure == nil:
		return tx.ClearWarnings(ctx, warningPrefix, time.Now().Add(-warningPause))
	}
	_, err := c.Outbox.Warn(ctx, tx, warningPrefix+string(failure.Fault), "I couldn't answer: "+failure.Detail)
	return err
}
