// Package infer makes every model call: it takes turns, checks what comes back and records the cost.
package infer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/secret"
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
	record := store.ModelCall{Group: call.Group, Purpose: call.Purpose, Backend: string(settings.Backend), Started: time.Now()}
	reply, err := complete(ctx, backend, settings, call.Request)
	secrets := backend.Secrets()
	release()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	outcome := check(reply, err, secrets)
	record.Duration, record.Usage = time.Since(record.Started), reply.Usage
	if record.Model == "" {
		record.Model = settings.Name
	}
	if outcome.Failure != nil {
		record.Failure = *outcome.Failure
		c.Log.Warn("model call failed", "purpose", call.Purpose, "fault", record.Failure.Fault, "cause", record.Failure.Detail)
	}
	return c.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AddModelCall(ctx, record); err != nil {
			return err
		}
		if err := keep(tx, outcome); err != nil {
			return err
		}
		return c.tellOwner(ctx, tx, outcome.Failure)
	})
}

func complete(ctx context.Context, backend model.Backend, settings config.Model, request model.Request) (model.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, settings.Timeout)
	defer cancel()
	return backend.Complete(ctx, request)
}

// check stands between a model and everyone else.
func check(reply model.Reply, err error, secrets []string) Outcome {
	if err != nil {
		failure := &model.Error{Fault: model.FaultUnavailable, Detail: err.Error()}
		errors.As(err, &failure)
		if _, found := secret.Scan(failure.Detail, secrets); found {
			return failed(failure.Fault, "the model's error is withheld because it quotes a credential. Check the [model] settings.")
		}
		return Outcome{Failure: failure}
	}
	text := strings.TrimSpace(markup.StripThinking(reply.Text))
	// Formatting can join what the model wrote in pieces, so both forms are scanned.
	rendered := markup.Render(text, markup.Options{})
	if rendered == "" {
		return failed(model.FaultEmpty, "the model wrote nothing, or only its thinking.")
	}
	if kind, found := secret.Scan(text+"\n"+rendered, secrets); found {
		return failed(model.FaultSecret, fmt.Sprintf("a reply was blocked by the secret scan (%s).", kind))
	}
	if reply.CutOff {
		text += "…"
	}
	return Outcome{Text: text}
}

func failed(fault model.Fault, detail string) Outcome {
	return Outcome{Failure: &model.Error{Fault: fault, Detail: detail}}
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
