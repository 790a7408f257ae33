package web

import (
	"net/url"
	"slices"

	"beckon/internal/config"
	"beckon/internal/setup"
)

const (
	maxModelsListed  = 500
	maxGreetingRunes = 300
)

// modelPage shows the model that is saved, and the form for one back end.
type modelPage struct {
	frame
	// Saved is nil until the step is done.
	Saved  *savedModel
	Offers []setup.BackendOffer
	Offer  setup.BackendOffer
	Form   modelForm
	// IsAnswer means that the page answers the form. Greeting is what the model then said, if it was saved.
	IsAnswer, IsJustSaved bool
	Greeting, WindowNote  string
}

// savedModel is what the page tells of the settings. It has no key, and no address but in WhereTextGoes.
type savedModel struct {
	Title, Name, WhereTextGoes string
	Window                     int
	// Effort is the level that is sent, or empty.
	Effort string
}

type modelForm struct {
	IsNone, IsServer                  bool
	WhereTextGoes                     string
	URL, Key, Name, Workspace, Window serverField
	HasStoredKey, ForgetKey           bool
	// Models are those that the server listed, and Listed is the one that is selected.
	Models      []string
	Listed      string
	ListFailure string
	Efforts     []effortOption
	// Remedy and Detail tell of a model that didn't answer, and Error of any other failure.
	Remedy, Detail, Error string
	NeedsWorkspace        bool
	// IsListing means that only the list of models was asked for.
	IsListing bool
}

type effortOption struct {
	Effort   config.Effort
	Label    string
	Selected bool
}

func (s *Server) newModelPage(f frame, offer setup.BackendOffer, attempt modelAttempt) modelPage {
	p := modelPage{
		frame: f, Offers: setup.BackendOffers(), Offer: offer, Form: s.newModelForm(offer, attempt),
		IsAnswer: attempt.isSaved || attempt.failure != nil, IsJustSaved: attempt.isSaved,
		Greeting: shortenGreeting(attempt.answer), WindowNote: attempt.windowNote,
	}
	p.Address = stepPath(setup.StepModel) + "?" + url.Values{"backend": {string(offer.Backend)}}.Encode()
	if !f.Setup.Progress.Lacks(setup.StepModel) {
		p.Saved = describeSavedModel(s.Settings.Current().Model)
	}
	return p
}

func shortenGreeting(answer string) string {
	if runes := []rune(answer); len(runes) > maxGreetingRunes {
		return string(runes[:maxGreetingRunes]) + "…"
	}
	return answer
}

func describeSavedModel(settings config.Model) *savedModel {
	offer, _ := setup.FindBackendOffer(settings.Backend) // The settings name only back ends that are offered.
	saved := &savedModel{Title: offer.Title, WhereTextGoes: setup.WhereTextGoes(settings.Backend, settings.URL)}
	if settings.Backend != config.BackendNone {
		saved.Name, saved.Window, saved.Effort = settings.Name, settings.ContextTokens, settings.EffortLevel()
	}
	return saved
}

func (s *Server) newModelForm(offer setup.BackendOffer, attempt modelAttempt) modelForm {
	choice := attempt.choice
	form := modelForm{
		IsNone:        offer.Backend == config.BackendNone,
		IsServer:      offer.Backend == config.BackendOpenAI,
		WhereTextGoes: setup.WhereTextGoes(offer.Backend, choice.URL),
		HasStoredKey:  s.Model.HasKey(s.Model.Suggest(offer.Backend)),
		ForgetKey:     choice.ForgetKey,
		Efforts:       effortOptions(choice.Effort),
		IsListing:     attempt.action == actionListModels,
	}
	s.addModelFields(&form, offer, attempt)
	form.addModels(attempt.server)
	if failure := attempt.modelFailure(); failure != nil {
		form.Remedy, form.Detail = setup.ModelRemedy(offer.Backend, failure), asSentence(failure)
		form.NeedsWorkspace = setup.NeedsWorkspace(failure)
		return form
	}
	shown := []serverField{form.URL, form.Key, form.Name, form.Workspace}
	if form.IsServer {
		shown = []serverField{form.URL, form.Key, form.Name, form.Window}
	}
	if form.IsNone {
		shown = nil
	}
	form.Error = errorOutsideFields(attempt.failure, shown...)
	return form
}

func (s *Server) addModelFields(form *modelForm, offer setup.BackendOffer, attempt modelAttempt) {
	addressHint := "Leave it empty for Anthropic's own, unless you use a gateway."
	if form.IsServer {
		addressHint = "It ends in /v1. Ollama's is " + setup.OllamaURL + ". Leave it empty for OpenAI's own."
	}
	form.URL = s.newServerField(serverField{
		Setting: "model.url", Name: "url", Label: "The server's address",
		Value: addressToShow(attempt.choice.URL), Hint: addressHint,
	}, attempt.failure)
	form.Key = s.newServerField(serverField{
		Setting: "model.api_key_file", Name: "key", Label: "API key",
		IsKey: true, Hint: keyHint(form.HasStoredKey, offer.KeyAdvice),
	}, attempt.failure)
	form.Name = s.newServerField(serverField{
		Setting: "model.name", Name: "name", Label: "The model's name", Value: attempt.choice.Name,
	}, attempt.failure)
	form.Workspace = s.newServerField(serverField{
		Setting: "model.workspace_id", Name: "workspace", Label: "Workspace ID",
		Value: attempt.choice.WorkspaceID, Hint: `Most keys need none. It starts with "wrkspc_".`,
	}, attempt.failure)
	form.Window = s.newServerField(serverField{
		Setting: "model.context_tokens", Name: "window", Label: "The window, in tokens",
		Value: attempt.typedWindow, Hint: "How much the model can read at once. Leave it empty to ask the server.",
	}, attempt.failure)
}

// addModels offers the server's models. The field for the name is then for a model that the list lacks.
func (form *modelForm) addModels(server setup.ModelServer) {
	if server.ListFailure != nil && form.IsListing {
		form.ListFailure = asSentence(server.ListFailure)
	}
	for _, listed := range server.Models[:min(len(server.Models), maxModelsListed)] {
		form.Models = append(form.Models, listed.Name)
	}
	if len(form.Models) == 0 {
		return
	}
	form.Name.Label = "Or another model's name"
	form.Name.Hint = "Leave it empty to use the one from the list."
	if form.IsListing || slices.Contains(form.Models, form.Name.Value) {
		form.Listed, form.Name.Value = form.Name.Value, ""
	}
}

func effortOptions(selected config.Effort) []effortOption {
	options := []effortOption{{Effort: config.EffortAuto, Label: "Let Beckon choose"}}
	levels := []config.Effort{config.EffortNone, config.EffortLow, "medium", "high"}
	if selected != config.EffortAuto && !slices.Contains(levels, selected) {
		levels = append(levels, selected)
	}
	for _, level := range levels {
		options = append(options, effortOption{Effort: level, Label: string(level), Selected: level == selected})
	}
	return options
}
