package setup

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/embedding"
)

// MeaningTrialTimeout leaves a local server the time to load its model.
const MeaningTrialTimeout = time.Minute

// The settings of the server that lets the bot search by meaning.
const (
	MeaningURL            = "embeddings.url"
	MeaningName           = "embeddings.name"
	MeaningQuestionPrefix = "embeddings.question_prefix"
	MeaningMessagePrefix  = "embeddings.message_prefix"
	MeaningKey            = "embeddings.api_key_file"
)

// MeaningForm is what was sent for the server that lets the bot search by meaning.
type MeaningForm struct {
	Edits []config.FieldEdit
	// NewKey is a key that was typed, or empty.
	NewKey    string
	ForgetKey bool
}

// ReadMeaning lists the server's settings, without its key or any secret in its address.
func ReadMeaning(settings *config.Live) []config.Field {
	saved := settings.Current().Embeddings
	fields := []config.Field{
		{Key: MeaningURL, Text: config.ShownURL(saved.URL)},
		{Key: MeaningName, Text: saved.Name},
		{Key: MeaningQuestionPrefix, Text: saved.QuestionPrefix},
		{Key: MeaningMessagePrefix, Text: saved.MessagePrefix},
	}
	for i := range fields {
		fields[i].Variable = settings.OverridingVariable(fields[i].Key)
	}
	return fields
}

// SaveMeaning tries the server with a sentence of Beckon's own, and saves it if it answers. An empty address turns
// the search by meaning off. An error that is about one field is a *config.ChangeError.
func SaveMeaning(ctx context.Context, settings *config.Live, form MeaningForm) error {
	change, err := form.toChange(ReadMeaning(settings))
	if err != nil {
		return err
	}
	preview, err := settings.PreviewServer(change)
	if err != nil {
		return err
	}
	if preview.Embeddings.URL == "" && change.NewKey != "" {
		return &config.ChangeError{Key: MeaningURL, Cause: errors.New("is needed with a key")}
	}
	if preview.Embeddings.URL != "" {
		if err := tryMeaning(ctx, preview.Embeddings); err != nil {
			return err
		}
	}
	return settings.SaveServer(change)
}

// toChange takes only the fields that were changed, so that an edit made meanwhile to another one stays.
func (f MeaningForm) toChange(saved []config.Field) (config.ServerChange, error) {
	change := config.ServerChange{
		Service: config.ServiceEmbeddings, NewKey: strings.TrimSpace(f.NewKey), ForgetKey: f.ForgetKey,
	}
	for _, field := range saved {
		isURL := field.Key == MeaningURL
		wanted := field.Text
		if i := slices.IndexFunc(f.Edits, func(e config.FieldEdit) bool { return e.Key == field.Key }); i >= 0 {
			edit := f.Edits[i]
			// A new key is meant for the address that the form showed, even if that was left as it was.
			isMeant := edit.Text != edit.Was || (isURL && change.NewKey != "")
			if isMeant && field.Text != edit.Was && field.Text != edit.Text {
				return config.ServerChange{}, &config.ChangeError{Key: field.Key, Cause: config.ErrChangedMeanwhile}
			}
			if isMeant {
				wanted = edit.Text
			}
		}
		if isURL {
			change.URL = strings.TrimSpace(wanted)
		} else if wanted != field.Text {
			change.Others = append(change.Others, config.To(field.Key, wanted))
		}
	}
	return change, nil
}

func tryMeaning(ctx context.Context, server config.Embeddings) error {
	ctx, cancel := context.WithTimeout(ctx, MeaningTrialTimeout)
	defer cancel()
	client := embedding.Client{Settings: func() config.Embeddings { return server }}
	_, err := client.Question(ctx, "When do we meet?")
	if err == nil {
		return nil
	}
	failure, _ := errors.AsType[embedding.Failure](err)
	switch {
	case failure.Fault == model.FaultAuth:
		const cause = "the server wants a key, or refused this one. Copy the key from its provider, and paste it here"
		return &config.ChangeError{Key: MeaningKey, Cause: errors.New(cause)}
	case failure.Fault == model.FaultLimit:
		const cause = "the server is busy, or the account is out of credit. Check the account, and try again"
		return &config.ChangeError{Key: MeaningURL, Cause: errors.New(cause)}
	case failure.Fault == model.FaultUnavailable || failure.Fault == model.FaultTimeout || ctx.Err() != nil:
		const cause = "the server didn't answer. Check that it runs, and that Beckon's computer can reach this address"
		return &config.ChangeError{Key: MeaningURL, Cause: errors.New(cause)}
	default:
		const cause = "the server gave no usable answer. Check that the address ends in /v1, and that the server " +
			"has an embedding model of this name"
		return &config.ChangeError{Key: MeaningName, Cause: errors.New(cause)}
	}
}
