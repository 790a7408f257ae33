package setup

import (
	"context"
	"slices"
	"time"

	"beckon/internal/config"
	"beckon/internal/model/endpoint"
	"beckon/internal/model/ollama"
	"beckon/internal/model/openai"
)

const (
	// OllamaURL is where Ollama listens unless it is told otherwise.
	OllamaURL = "http://127.0.0.1:11434/v1"
	// lookupTimeout is for each question to a server about itself.
	lookupTimeout = 10 * time.Second
)

// ModelServer is what an OpenAI-compatible server tells about itself.
type ModelServer struct {
	Models []openai.Listed
	// ListFailure is why there are no Models, or nil.
	ListFailure error
	IsOllama    bool
}

// Inspect asks the server of a choice which models it has, and whether it is Ollama.
func (m ModelStep) Inspect(ctx context.Context, choice ModelChoice) (ModelServer, error) {
	candidate, err := m.Preview(choice)
	if err != nil {
		return ModelServer{}, err
	}
	var server ModelServer
	server.Models, server.ListFailure = listModels(ctx, candidate)
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	server.IsOllama = ollama.Serves(ctx, candidate)
	return server, nil
}

func listModels(ctx context.Context, settings config.Model) ([]openai.Listed, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	backend := openai.New(settings)
	defer backend.Close()
	return backend.Models(ctx)
}

// Find returns the listed model that has a name.
func (s ModelServer) Find(name string) (_ openai.Listed, isListed bool) {
	i := slices.IndexFunc(s.Models, func(listed openai.Listed) bool { return listed.Name == name })
	if i < 0 {
		return openai.Listed{}, false
	}
	return s.Models[i], true
}

// EffortFor returns the effort to use with a choice. Ollama's models get the least that they accept, so that
// thinking doesn't use up the answer's room. An effort that only the owner can have chosen is kept.
func (m ModelStep) EffortFor(choice ModelChoice, server ModelServer) config.Effort {
	current := m.Settings.Current().Model
	wasSetByBeckon := choice.Effort == current.Effort && current.Effort == ollama.LeastEffort(current.Name)
	if server.IsOllama && (choice.Effort == config.EffortAuto || wasSetByBeckon) {
		return ollama.LeastEffort(choice.Name)
	}
	return choice.Effort
}

// Window is the size to suggest for a model's window.
type Window struct {
	Tokens int
	// Note is what the owner should know about that size, or empty.
	Note string
}

// FindWindow asks the server for the window that it runs the chosen model with, and guesses if it doesn't tell.
// Ollama tells only after the model has been tried.
func (m ModelStep) FindWindow(ctx context.Context, choice ModelChoice, server ModelServer) (Window, error) {
	candidate, err := m.Preview(choice)
	if err != nil {
		return Window{}, err
	}
	if server.IsOllama {
		return findOllamaWindow(ctx, candidate), nil
	}
	if listed, _ := server.Find(choice.Name); listed.ContextTokens > 0 {
		return Window{Tokens: listed.ContextTokens}, nil
	}
	current := m.Settings.Current().Model
	builtIn := config.DefaultModel().ContextTokens
	isSameModel := candidate.URL == current.URL && candidate.Name == current.Name
	if isSameModel && current.ContextTokens != builtIn {
		return Window{Tokens: current.ContextTokens}, nil
	}
	if endpoint.Local(candidate.URL) {
		const note = "The server doesn't tell its window. Give the size that it runs with."
		return Window{Tokens: ollama.SmallestWindow, Note: note}, nil
	}
	return Window{Tokens: builtIn}, nil
}

func findOllamaWindow(ctx context.Context, settings config.Model) Window {
	const howToRaise = "Starting Ollama with OLLAMA_CONTEXT_LENGTH=16384 raises it."
	const unknown = `Give the window that Ollama runs the model with; "ollama ps" shows it while the model is loaded. `
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	tokens, err := ollama.Window(ctx, settings)
	if err != nil {
		note := "Ollama's loaded models can't be listed: " + err.Error() + " " + unknown + howToRaise
		return Window{Tokens: ollama.SmallestWindow, Note: note}
	}
	if tokens == 0 {
		return Window{Tokens: ollama.SmallestWindow, Note: unknown + howToRaise}
	}
	if tokens <= ollama.SmallestWindow {
		return Window{Tokens: tokens, Note: "Ollama's window holds little of a chat. " + howToRaise}
	}
	return Window{Tokens: tokens}
}
