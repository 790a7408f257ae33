package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/setup"
)

// modelLookupsTime is what a request may spend on asking a server about itself, beside the trial.
const modelLookupsTime = time.Minute

// modelAction is the button of the model's form that was pressed.
type modelAction string

const (
	actionListModels modelAction = "list"
	actionTryModel   modelAction = "try"
	// actionSaveModel saves without a trial.
	actionSaveModel modelAction = "save"
)

// modelAttempt is one sending of the model's form, and what came of it.
type modelAttempt struct {
	action modelAction
	choice setup.ModelChoice
	// typedWindow is empty to ask the server for the window.
	typedWindow string

	server     setup.ModelServer
	answer     string
	windowNote string
	isSaved    bool
	failure    error
}

func (s *Server) handleModelStep(w http.ResponseWriter, r *http.Request, f frame) error {
	offer, err := s.chosenBackend(r)
	if err != nil {
		return err
	}
	attempt := modelAttempt{choice: s.Model.Suggest(offer.Backend)}
	return sendPage(w, http.StatusOK, "setup-model", s.newModelPage(f, offer, attempt))
}

// chosenBackend returns the back end that the address names, or else the one to offer first.
func (s *Server) chosenBackend(r *http.Request) (setup.BackendOffer, error) {
	backend := config.Backend(r.URL.Query().Get("backend"))
	if backend == "" {
		backend = s.Model.FirstBackend()
	}
	offer, known := setup.FindBackendOffer(backend)
	if !known {
		return setup.BackendOffer{}, refusal{http.StatusNotFound, "Beckon has no such way to reach a model."}
	}
	return offer, nil
}

func (s *Server) handleChooseModel(w http.ResponseWriter, r *http.Request, f frame) error {
	offer, err := s.chosenBackend(r)
	if err != nil {
		return err
	}
	form, err := readForm(w, r, maxServerFormBytes)
	if err != nil {
		return err
	}
	if err := allowSlowRequest(w, s.Settings.Current().Model.Timeout+modelLookupsTime); err != nil {
		return err
	}
	attempt := readModelForm(form, s.Model.Suggest(offer.Backend))
	attempt.failure = attempt.run(r.Context(), s.Model)
	if !attempt.isSaved {
		// With this status the browser keeps what was typed, so a key needn't be pasted again or sent back.
		return sendPage(w, http.StatusUnprocessableEntity, "setup-model", s.newModelPage(f, offer, attempt))
	}
	s.Log.Info("changed from the dashboard", "control", "model", "backend", offer.Backend)
	if err := s.rereadProgress(r.Context(), &f, setup.StepModel); err != nil {
		return err
	}
	attempt.choice = s.Model.Suggest(offer.Backend)
	attempt.typedWindow = ""
	return sendPage(w, http.StatusOK, "setup-model", s.newModelPage(f, offer, attempt))
}

// rereadProgress brings a frame's row of steps up to date, for a POST that answers with its own page.
func (s *Server) rereadProgress(ctx context.Context, f *frame, step setup.Step) error {
	progress, err := setup.ReadProgress(ctx, s.Home, s.Settings.Current(), s.DB.Reader)
	if err != nil {
		return err
	}
	f.Setup = newSetupFrame(progress, step)
	return nil
}

// readModelForm puts the form's fields over the suggested choice.
func readModelForm(form url.Values, choice setup.ModelChoice) modelAttempt {
	if choice.Backend == config.BackendNone {
		return modelAttempt{action: actionSaveModel, choice: choice}
	}
	typed := func(name string) string { return strings.TrimSpace(form.Get(name)) }
	choice.URL = typed("url")
	choice.NewKey = typed("key")
	choice.ForgetKey = form.Has("forget_key")
	choice.Name = cmp.Or(typed("name"), form.Get("listed"))
	choice.WorkspaceID = typed("workspace")
	if choice.Backend == config.BackendOpenAI {
		choice.Effort = config.Effort(form.Get("effort"))
	}
	return modelAttempt{action: modelAction(form.Get("action")), choice: choice, typedWindow: typed("window")}
}

// run does what the button asked for. Only a model that answered is saved, unless the owner wants no trial.
func (a *modelAttempt) run(ctx context.Context, step setup.ModelStep) (err error) {
	isServer := a.choice.Backend == config.BackendOpenAI
	if isServer {
		if err := a.inspectServer(ctx, step); err != nil {
			return err
		}
	}
	if a.action == actionListModels {
		return nil
	}
	choice := a.choice
	choice.Effort = step.EffortFor(choice, a.server)
	if a.action != actionSaveModel {
		a.answer, err = step.Try(ctx, choice)
		if err != nil {
			return err
		}
	}
	if isServer && a.typedWindow == "" {
		window, err := step.FindWindow(ctx, choice, a.server)
		if err != nil {
			return err
		}
		choice.Window, a.windowNote = window.Tokens, window.Note
	}
	if err := step.Save(choice); err != nil {
		return err
	}
	a.isSaved = true
	return nil
}

// inspectServer reads the typed window, and asks the server about itself.
func (a *modelAttempt) inspectServer(ctx context.Context, step setup.ModelStep) (err error) {
	if a.typedWindow != "" {
		a.choice.Window, err = strconv.Atoi(a.typedWindow)
		if err != nil {
			return &config.ChangeError{Key: "model.context_tokens", Cause: errors.New("must be a whole number")}
		}
		if err := config.To("model.context_tokens", a.choice.Window).Check(); err != nil {
			return err
		}
	}
	a.server, err = step.Inspect(ctx, a.choice)
	return err
}

// modelFailure is why the model didn't answer, or nil if that is not what went wrong.
func (a *modelAttempt) modelFailure() *model.Error {
	failure, _ := errors.AsType[*model.Error](a.failure)
	return failure
}
