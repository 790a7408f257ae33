package evaluate

import (
	"beckon/internal/model"
	"beckon/internal/model/price"
	"beckon/internal/trigger"
)

// These are guesses at an ordinary question, for an estimate that errs on the high side.
const (
	requestsWithTools = 2
	// fixedTokens is for the persona, the rules, the tools and the recent messages.
	fixedTokens = 3000
	replyTokens = 200
)

// Estimate says roughly what playing scenarios will take, with no help from a cache. The cost is zero if the model's
// price is unknown.
func (e *Evaluation) Estimate(scenarios []Scenario) Spending {
	bot := e.settings.Groups[0].Bot
	var total Spending
	for _, scenario := range scenarios {
		for _, turn := range scenario.Turns {
			_, namesBot := trigger.Find(turn.Text, bot.Triggers)
			callsBot := namesBot || turn.ReplyTo == botsLastMessage || turn.In == inDirectChat
			if callsBot && !turn.Forwarded {
				total.Questions++
			}
		}
	}
	requests := total.Questions
	if e.settings.Model.Tools {
		requests *= requestsWithTools
	}
	request := model.Usage{
		Requests:     1,
		InputTokens:  min(fixedTokens+bot.RecallTokens, e.settings.Model.ContextTokens),
		OutputTokens: replyTokens,
	}
	request.CostUSD = price.Of(e.settings.Model).Cost(request)
	for range requests {
		total.add(spendingOf(request))
	}
	return total
}
