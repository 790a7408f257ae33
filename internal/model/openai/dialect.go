package openai

import (
	"errors"

	"beckon/internal/config"
	"beckon/internal/model/endpoint"
)

const (
	oldLimitField = "max_tokens"
	newLimitField = "max_completion_tokens"
	effortField   = "reasoning_effort"
)

// dialect is the part of a request that servers disagree on, and that is learnt from their rejections.
type dialect struct {
	limitField string
	// effort is empty to send none.
	effort string
}

// firstDialect is the dialect to try first. It uses the output limit's old name, because a wrong guess is then
// noticed: OpenAI's newer models reject the old name and say so, while Ollama silently ignores the new one.
func firstDialect(settings config.Model) dialect {
	first := dialect{limitField: oldLimitField}
	// The owner's extra_body wins, also where it sets the effort in OpenRouter's "reasoning" object.
	extra := extraFields(settings)
	if extra[effortField] == nil && extra["reasoning"] == nil {
		first.effort = settings.EffortLevel()
	}
	return first
}

// afterError returns the dialect to try after an error. It is the same one if no other would help.
func (d dialect) afterError(err error) dialect {
	rejection, rejected := errors.AsType[*endpoint.Rejection](err)
	switch {
	case rejected && d.limitField == oldLimitField && rejection.Mentions(newLimitField):
		d.limitField = newLimitField
	case endpoint.RejectsEffort(err):
		d.effort = ""
	}
	return d
}
