package price

import (
	"math"
	"testing"

	"beckon/internal/config"
	"beckon/internal/model"
)

func TestCost(t *testing.T) {
	used := model.Usage{InputTokens: 1000, OutputTokens: 100, CacheReadTokens: 2000, CacheWriteTokens: 400}
	for name, c := range map[string]struct {
		settings config.Model
		used     model.Usage
		want     float64
	}{
		"listed":         {config.Model{Name: "claude-sonnet-5"}, used, 0.002 + 0.001 + 0.0004 + 0.001},
		"dated":          {config.Model{Name: "claude-haiku-4-5-20251001"}, used, 0.0022},
		"searches":       {config.Model{Name: "claude-sonnet-5"}, model.Usage{WebSearches: 3}, 0.03},
		"long prompt":    {config.Model{Name: "claude-haiku-5-5"}, model.Usage{InputTokens: 200_000}, 0.1},
		"given":          {config.Model{Name: "other", InputPrice: 1, OutputPrice: 4}, used, 0.001 + 0.0004 + 0.002 + 0.0005},
		"a next version": {config.Model{Name: "claude-sonnet-5-9"}, used, 0},
	} {
		if got := Of(c.settings).Cost(c.used); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
