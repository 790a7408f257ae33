// Package price says what a call to a model costs.
package price

import (
	"beckon/internal/config"
	"beckon/internal/lazyregexp"
	"beckon/internal/model"
)

const (
	searchUSD        = 0.01
	cacheWriteFactor = 1.25
)

var snapshotDate = lazyregexp.New(`-20\d\d-?\d\d-?\d\d$`)

// Price is a model's rates, in US dollars for a million tokens. The zero value makes tokens free.
type Price struct {
	input, output, cacheRead float64
	// A prompt of more than longPrompt tokens multiplies every rate by longFactor.
	longPrompt int
	longFactor float64
}

// Of returns the list price of the settings' model or, if that is unknown, the price that they give.
func Of(settings config.Model) Price {
	undatedName := snapshotDate.ReplaceAllString(settings.Name, "")
	if price, ok := listed(undatedName); ok {
		return price
	}
	return Price{input: settings.InputPrice, output: settings.OutputPrice, cacheRead: settings.InputPrice}
}

// Known reports whether both input and output have a price.
func (p Price) Known() bool { return p.input > 0 && p.output > 0 }

// Cost is what one request's usage comes to, in US dollars.
func (p Price) Cost(used model.Usage) float64 {
	input := p.input * (float64(used.InputTokens) + cacheWriteFactor*float64(used.CacheWriteTokens))
	cacheRead := p.cacheRead * float64(used.CacheReadTokens)
	output := p.output * float64(used.OutputTokens)
	microUSD := input + cacheRead + output

	promptTokens := used.InputTokens + used.CacheReadTokens + used.CacheWriteTokens
	if p.longPrompt > 0 && promptTokens > p.longPrompt {
		microUSD *= p.longFactor
	}
	return microUSD/1e6 + searchUSD*float64(used.WebSearches)
}

// listed returns a model's list price. It matches whole names only, since a model's next version may cost
// several times as much.
func listed(name string) (Price, bool) {
	switch name {
	case "claude-haiku-4-5":
		return Price{input: 1, output: 5, cacheRead: 0.1}, true
	case "claude-haiku-5-5":
		return Price{input: 0.1, output: 0.5, cacheRead: 0.01, longPrompt: 100_000, longFactor: 5}, true
	case "claude-sonnet-4-6":
		return Price{input: 3, output: 15, cacheRead: 0.3}, true
	case "claude-sonnet-5":
		return Price{input: 2, output: 10, cacheRead: 0.2}, true
	case "claude-sonnet-5-5", "claude-sonnet-5-6":
		return Price{input: 2, output: 10, cacheRead: 0.1}, true
	case "claude-opus-4-5", "claude-opus-4-6", "claude-opus-4-7", "claude-opus-4-8", "claude-opus-5":
		return Price{input: 5, output: 25, cacheRead: 0.5}, true
	case "claude-opus-5-5", "claude-opus-5-6":
		return Price{input: 4, output: 20, cacheRead: 0.2}, true
	case "claude-fable-5":
		return Price{input: 10, output: 50, cacheRead: 1}, true
	case "claude-fable-5-1":
		return Price{input: 10, output: 50, cacheRead: 0.25}, true
	case "claude-fable-5-2":
		return Price{input: 8, output: 40, cacheRead: 0.2}, true
	}
	return Price{}, false
}
