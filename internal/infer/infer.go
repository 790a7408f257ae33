// Package infer makes every model call: it takes turns, checks what comes back and records the cost.
package infer

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

const (
	warningPrefix = "model:"
	// A fault that comes and goes is told no more often than this.
	warningPause = time.Hour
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
	Text    string
	Failure *model.Error
}

// Do makes a call with no transaction open, then records it in one transaction with whatever keep
// writes. A call that ctx cancels has no outcome.
func (c *Caller) Do(ctx context.Context, call Call, keep func(*store.Tx, Outcome) error) error {
	backend, settings, release, err := c.Backends.take(ctx)
	if err != nil {
		return err
	}
	// The turn lasts until the cost is recorded, so that the next call's budget counts it.
	defer release()
	call.MaxTokens = replyTokens(settings)
	var outcome Outcome
	if outcome.Failure, err = c.veto(ctx, settings, call.Request); err != nil {
		return err
	}
	record := store.ModelCall{Group: call.Group, Purpose: call.Purpose, Backend: string(settings.Backend), Started: time.Now()}
	made := outcome.Failure == nil
	if made {
		reply, err := complete(ctx, backend, settings, call.Request)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		outcome = check(reply, err, backend.Secrets())
		record.Duration, record.Usage = time.Since(record.Started), reply.Usage
		record.Model = cmp.Or(record.Model, settings.Name)
	}
	if outcome.Failure != nil {
		record.Failure = *outcome.Failure
		c.Log.Warn("model call failed", "purpose", call.Purpose, "fault", record.Failure.Fault, "cause", record.Failure.Detail)
	}
	return c.DB.Write(ctx, func(tx *store.Tx) error {
		if made {
			if err := c.record(ctx, tx, record); err != nil {
				return err
			}
		}
		if err := keep(tx, outcome); err != nil {
			return err
		}
		return c.tellOwner(ctx, tx, outcome.Failure)
	})
}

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
