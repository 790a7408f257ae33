package setup

import (
	"net/url"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
)

// BackendOffer describes a back end to someone who chooses among them.
type BackendOffer struct {
	Backend config.Backend
	Title   string
	Note    string
	// KeyAdvice says whether a key is needed, and where to get one.
	KeyAdvice string
}

// BackendOffers lists the back ends.
func BackendOffers() []BackendOffer {
	return []BackendOffer{
		{
			Backend: config.BackendClaudeCLI,
			Title:   "The claude program",
			Note:    "If you don't have it: npm install -g @anthropic-ai/claude-code",
			KeyAdvice: "An Anthropic API key is the best way in. " +
				"Leave it empty to use claude's own login, which is meant for one person.",
		},
		{
			Backend:   config.BackendAnthropic,
			Title:     "Anthropic's API",
			Note:      "It needs a key, and nothing to install.",
			KeyAdvice: "This needs an API key, which you can make in the Anthropic console.",
		},
		{
			Backend:   config.BackendOpenAI,
			Title:     "An OpenAI-compatible server",
			Note:      "Ollama, llama.cpp, vLLM, OpenAI and others.",
			KeyAdvice: "A server of your own may need no key. If so, leave this empty.",
		},
		{
			Backend: config.BackendNone,
			Title:   "No model",
			Note:    "The bot answers by quoting the best matches from the history.",
		},
	}
}

// FindBackendOffer returns the description of a back end.
func FindBackendOffer(backend config.Backend) (_ BackendOffer, known bool) {
	for _, offer := range BackendOffers() {
		if offer.Backend == backend {
			return offer, true
		}
	}
	return BackendOffer{}, false
}

// WhereTextGoes says who gets the group's messages with a back end and an address.
func WhereTextGoes(backend config.Backend, address string) string {
	const sent = "Questions, and the group's messages and notes that go with them, are sent to "
	switch {
	case backend == config.BackendNone:
		return "No model gets the group's messages."
	case address != "":
		return sent + describeServer(address) + "."
	case backend == config.BackendOpenAI:
		return sent + "OpenAI."
	}
	return sent + "Anthropic."
}

// describeServer names a server without any secret in its address, and says whether it is near.
func describeServer(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "the address that you give"
	}
	if endpoint.Local(address) {
		return parsed.Host + ", on this machine or your own network"
	}
	if parsed.Scheme == "http" {
		return parsed.Host + ", outside your own network and without encryption"
	}
	return parsed.Host + ", outside your own network"
}

// NeedsWorkspace reports whether a failure may be mended by giving the ID of an Anthropic workspace. Most keys
// need none, so it is asked for only once the server has objected.
func NeedsWorkspace(failure *model.Error) bool {
	return *failure == *model.WorkspaceRejected() || *failure == *model.WorkspaceOrModelUnknown()
}

// ModelRemedy says what to do about a failed trial, without naming any setting.
func ModelRemedy(backend config.Backend, failure *model.Error) string {
	isClaudeProgram := backend == config.BackendClaudeCLI
	switch {
	case failure.ProgramIsMissing:
		return "The claude program was not found on the computer that runs Beckon. " +
			"Choose Anthropic's API, which needs nothing installed. Or install claude, and try again."
	case NeedsWorkspace(failure):
		return "Give the ID of the key's workspace, from the Anthropic console, and check the model's name."
	case failure.Fault == model.FaultAuth:
		return "The key is missing or was not accepted. Copy it again from your provider, and paste it here."
	case failure.Fault == model.FaultLimit:
		return "The account is at a limit, or out of credit. Look at your provider's billing page, and try again."
	case failure.Fault == model.FaultUnavailable, failure.Fault == model.FaultTimeout:
		return "Check the address, and that the server is running. A model that is still loading may need another try."
	case failure.Fault == model.FaultBudget:
		return "Today's budget is spent. Save the model anyway, or try it tomorrow."
	case isClaudeProgram && (failure.Fault == model.FaultSetup || failure.Fault == model.FaultSandbox):
		return "Check the model's name, and that a new version of claude is installed where Beckon runs. " +
			"Or choose Anthropic's API, which needs nothing installed."
	}
	return "Check the model's name and the server's address, or choose another model."
}
