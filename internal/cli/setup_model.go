package cli

import (
	"context"
	"errors"
	"slices"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/model"
	"beckon/internal/setup"
)

// modelWizard holds the answers about the model, which are saved together at the end.
type modelWizard struct {
	*session
	step   setup.ModelStep
	choice setup.ModelChoice
	server setup.ModelServer
}

// setUpModel asks until the model answers, or the owner would rather mend it later.
func (s *session) setUpModel(ctx context.Context, core *daemon.Core) error {
	w := &modelWizard{session: s, step: core.ModelStep()}
	w.choice = w.step.Suggest(core.Settings.Current().Model.Backend)
	for {
		again, err := w.askAndTry(ctx)
		if refused, ok := errors.AsType[*config.ChangeError](err); ok {
			s.printf("  %s\n", printable(refused.Error()))
			continue
		}
		if err != nil {
			return err
		}
		if !again {
			break
		}
	}
	if err := w.step.Save(w.choice); err != nil {
		return err
	}
	s.printf("The model's settings are saved.\n")
	return nil
}

// askAndTry goes through the questions once, and reports whether the owner wants to be asked again.
func (w *modelWizard) askAndTry(ctx context.Context) (again bool, err error) {
	offer, err := w.askBackend(ctx)
	if err != nil {
		return false, err
	}
	if offer.Backend == config.BackendNone {
		return false, nil
	}
	if offer.Backend == config.BackendOpenAI {
		err = w.askServer(ctx, offer)
	} else {
		err = w.askClaude(ctx, offer)
	}
	if err != nil {
		return false, err
	}
	again, err = w.try(ctx)
	if err != nil {
		return false, err
	}
	if !again && w.server.IsOllama {
		return false, w.askWindow(ctx)
	}
	return again, nil
}

// try makes a call, and reports whether it failed and the owner wants to be asked again.
func (w *modelWizard) try(ctx context.Context) (again bool, err error) {
	w.printf("%s\nTrying the model...\n", printable(setup.WhereTextGoes(w.choice.Backend, w.choice.URL)))
	answer, err := w.step.Try(ctx, w.choice)
	if failure, failed := errors.AsType[*model.Error](err); failed {
		return w.askAfterFailure(ctx, failure)
	}
	if err != nil {
		return false, err
	}
	w.printf("It answers: %s\n", oneLine(answer))
	return false, nil
}

// askAfterFailure shows why the model didn't answer, and asks whether to go through its questions again.
func (w *modelWizard) askAfterFailure(ctx context.Context, failure *model.Error) (again bool, err error) {
	question := "It didn't answer: " + printable(failure.Detail)
	chosen, err := w.choose(ctx, question, "try again", "start anyway, and mend it later")
	if err != nil {
		return false, err
	}
	if chosen == 1 {
		return false, nil
	}
	if setup.NeedsWorkspace(failure) {
		return true, w.askText(ctx, "The workspace's ID", "model.workspace_id", &w.choice.WorkspaceID)
	}
	return true, nil
}

// askBackend asks which back end to use. The current one comes first, so that an empty answer keeps it.
func (w *modelWizard) askBackend(ctx context.Context) (setup.BackendOffer, error) {
	offers := setup.BackendOffers()
	i := slices.IndexFunc(offers, func(offer setup.BackendOffer) bool { return offer.Backend == w.choice.Backend })
	offers = slices.Concat(offers[i:i+1], offers[:i], offers[i+1:])
	var options []string
	for _, offer := range offers {
		options = append(options, string(offer.Backend)+": "+offer.Title+". "+offer.Note)
	}
	chosen, err := w.choose(ctx, "Where should answers come from?", options...)
	if err != nil {
		return setup.BackendOffer{}, err
	}
	offer := offers[chosen]
	if !config.SameProvider(offer.Backend, w.choice.Backend) {
		w.choice = w.step.Suggest(offer.Backend)
		w.server = setup.ModelServer{}
	}
	w.choice.Backend = offer.Backend
	return offer, nil
}

// askClaude asks for the model's name and an API key, for either of the back ends that reach Claude.
func (w *modelWizard) askClaude(ctx context.Context, offer setup.BackendOffer) error {
	if err := w.askText(ctx, "The model", "model.name", &w.choice.Name); err != nil {
		return err
	}
	return w.askKey(ctx, offer)
}

// askText asks for a setting until the answer is valid. An empty answer keeps the value.
func (w *modelWizard) askText(ctx context.Context, question, key string, value *string) error {
	return w.ask(ctx, question, *value, func(answer string) error {
		if err := config.To(key, answer).Check(); err != nil {
			return err
		}
		*value = answer
		return nil
	})
}

// askKey asks for an API key without showing it. An empty answer keeps a key that is this server's.
func (w *modelWizard) askKey(ctx context.Context, offer setup.BackendOffer) error {
	advice := offer.KeyAdvice
	if w.step.HasKey(w.choice) {
		advice = "A key is set for this server. Leave this empty to keep it."
	}
	w.printf("%s\n", advice)
	for {
		key, err := w.readLine(ctx, "API key (hidden): ", true)
		if err != nil {
			return err
		}
		if key == "" {
			return nil
		}
		if err := config.CheckNewKey(key); err != nil {
			w.printf("  A key %s\n", err)
			continue
		}
		w.choice.NewKey = key
		return nil
	}
}
