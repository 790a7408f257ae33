package daemon

import (
	"testing"

	"beckon/internal/config"
	"beckon/internal/model"
)

func TestObstacles(t *testing.T) {
	const remote, local = "https://models.example/v1", "http://127.0.0.1:8000/v1"
	const anthropic, openai = config.BackendAnthropic, config.BackendOpenAI
	for name, c := range map[string]struct {
		settings config.Model
		want     model.Fault
	}{
		"no back end":           {config.Model{Backend: config.BackendNone}, model.FaultSetup},
		"a login":               {config.Model{Backend: config.BackendClaudeCLI, Name: "sonnet", DailyBudgetUSD: 1}, ""},
		"no key":                {config.Model{Backend: anthropic, URL: local}, model.FaultAuth},
		"no key and no server":  {config.Model{Backend: openai}, model.FaultAuth},
		"no budget":             {config.Model{Backend: openai, URL: remote}, ""},
		"budget, no price":      {config.Model{Backend: openai, URL: remote, DailyBudgetUSD: 1}, model.FaultSetup},
		"budget, own URL":       {config.Model{Backend: anthropic, APIKey: "k", DailyBudgetUSD: 1}, model.FaultSetup},
		"budget, half a price":  {config.Model{Backend: openai, URL: remote, DailyBudgetUSD: 1, OutputPrice: 1}, model.FaultSetup},
		"budget, a given price": {config.Model{Backend: openai, URL: remote, DailyBudgetUSD: 1, InputPrice: 1, OutputPrice: 1}, ""},
		"budget, a list price":  {config.Model{Backend: anthropic, APIKey: "k", Name: "claude-sonnet-5", DailyBudgetUSD: 1}, ""},
		"budget, a free server": {config.Model{Backend: openai, URL: local, DailyBudgetUSD: 1}, ""},
	} {
		var got model.Fault
		if reason := checkModelSettings(c.settings); reason != nil {
			got = reason.Fault
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
