package claudecli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"beckon/internal/model"
)

// apiFailure is what is known of a failed request. It leaves out the server's own words, which may
// quote the prompt or the credential.
type apiFailure struct {
	kind   string
	status int // 0 if no response came
	plan   rateLimit
}

// explain turns a failed request into a fault that names the remedy.
func (f apiFailure) explain() *model.Error {
	const credential = `Set ANTHROPIC_API_KEY or model.api_key_file, ` +
		`or run "claude auth login" as the user that runs Beckon.`
	switch {
	case f.kind == "billing_error", f.status == http.StatusPaymentRequired:
		return fault(model.FaultLimit, "the Anthropic account is out of credit. Add some in the Anthropic console.")
	case f.kind == "authentication_failed" && f.status == 0:
		return fault(model.FaultAuth, "claude is not logged in. %s", credential)
	case f.kind == "authentication_failed", f.status == http.StatusUnauthorized, f.status == http.StatusForbidden:
		return fault(model.FaultAuth, "the server rejected claude's key or login (HTTP %d). %s", f.status, credential)
	case f.status == http.StatusTooManyRequests && f.plan.Status == "rejected" && f.plan.ResetsAt > 0:
		return fault(model.FaultLimit, "the Claude plan's limit is used up until %s. Wait, or use an API key.",
			time.Unix(f.plan.ResetsAt, 0).UTC().Format("2 Jan 15:04 MST"))
	case f.kind == "rate_limit", f.status == http.StatusTooManyRequests:
		return fault(model.FaultLimit, "the account has hit its rate limit. "+
			"Wait, lower hourly_cap, or raise the account's limits.")
	case f.kind == "model_not_found", f.status == http.StatusNotFound:
		return fault(model.FaultSetup, "the server does not know the model, or the account may not use it. "+
			"Check model.name and model.url.")
	case f.status >= http.StatusInternalServerError, f.status == http.StatusRequestTimeout:
		return fault(model.FaultUnavailable, "the model's server failed or is overloaded (HTTP %d). "+
			"Try again later.", f.status)
	case f.status >= http.StatusBadRequest:
		return fault(model.FaultSetup, "the server rejected the request (HTTP %d). "+
			"Check model.name, model.url and the account's spending limit.", f.status)
	default:
		return fault(model.FaultUnavailable, "claude got no usable response from the model's server. "+
			"Check the network, any proxy, and model.url.")
	}
}

// blamesContent reports whether the server rejected the request for what it held. words is the error's text.
func (f apiFailure) blamesContent(words string) bool {
	switch f.status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge,
		http.StatusUnsupportedMediaType, http.StatusUnprocessableEntity:
		return f.kind != "billing_error"
	default:
		// For a model that reads only text, llama.cpp and Ollama answer 500.
		return strings.Contains(words, "image input")
	}
}

// explainTimeout turns a passed deadline into a fault, and leaves any other error as it is.
func explainTimeout(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fault(model.FaultTimeout, "the model did not answer in time. "+
			"If this recurs, raise model.timeout or check the network.")
	}
	return err
}

func fault(kind model.Fault, format string, args ...any) *model.Error {
	return &model.Error{Fault: kind, Detail: fmt.Sprintf(format, args...)}
}
