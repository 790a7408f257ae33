package infer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/secret"
)

// maxSources is more than any reply has room to show.
const maxSources = 50

// webAddress has no spaces and no invisible characters, so a source is one link and can't add words to a reply.
var webAddress = lazyregexp.New(`^(?i:https?)://[^\pZ\pC]+$`)

// checkReply makes an Outcome of what a back end returned. It strips thinking and control tokens, and
// withholds a reply that is then empty or that holds a secret.
func checkReply(reply model.Reply, err error, secrets []string) Outcome {
	if err != nil {
		return checkFailure(err, secrets)
	}
	text := strings.TrimSpace(markup.StripControlTokens(markup.StripThinking(reply.Text)))
	rendered := markup.Render(text, markup.Options{})
	if rendered == "" && reply.CutOff {
		return Outcome{Failure: model.OnlyThinking()}
	}
	if rendered == "" {
		return failed(model.FaultEmpty, "the model wrote nothing, or only its thinking or a tool call.")
	}
	sources := distinctWebAddresses(reply.Sources)
	// Formatting can join what the model wrote in pieces, so both forms are scanned.
	shown := strings.Join(append([]string{text, rendered}, sources...), "\n")
	if kind, found := secret.Scan(shown, secrets); found {
		return failed(model.FaultSecret, fmt.Sprintf("a reply was blocked by the secret scan (%s).", kind))
	}
	if reply.CutOff {
		text += "…"
	}
	return Outcome{Text: text, Sources: sources}
}

func checkFailure(err error, secrets []string) Outcome {
	failure, known := errors.AsType[*model.Error](err)
	if !known {
		failure = &model.Error{Fault: model.FaultUnavailable, Detail: err.Error()}
	}
	if _, found := secret.Scan(failure.Detail, secrets); found {
		return failed(failure.Fault,
			"the model's error is withheld because it quotes a credential. Check the [model] settings.")
	}
	return Outcome{Failure: failure}
}

func distinctWebAddresses(cited []string) []string {
	var sources []string
	for _, address := range cited {
		if len(sources) < maxSources && webAddress.MatchString(address) && !slices.Contains(sources, address) {
			sources = append(sources, address)
		}
	}
	return sources
}

func failed(fault model.Fault, detail string) Outcome {
	return Outcome{Failure: &model.Error{Fault: fault, Detail: detail}}
}
