package infer

import (
	"errors"
	"fmt"
	"strings"

	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/secret"
)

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
