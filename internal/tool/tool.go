// Package tool holds what can be done for someone who asks: reading a group's history, and effects
// such as setting a reminder. Answers in chat and "beckon mcp" share it.
//
// The caller always says which group is read and who is asking. Nothing that a member or a model wrote can.
package tool

import (
	"context"

	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Effect is a change that a question asked for. It is prepared first, and applied only in the
// transaction that ends the question, so that a crash leaves both or neither.
type Effect interface {
	// Apply returns what to tell the asker: a confirmation, or why nothing was changed. That is empty
	// if the effect is itself a post that answers them.
	Apply(ctx context.Context, tx *store.Tx) (confirmation string, err error)
}

// Asker is the member whose rights and language apply to an effect.
type Asker struct {
	// Bot is the settings of the group in which they ask.
	Bot config.Bot
	// Message is the one in which they asked.
	Message store.Message
	IsOwner bool
	Lang    phrase.Lang
}

// Refusal says why the asker may not use a feature that is open to some people, or is empty if they may.
func (a Asker) Refusal(openTo config.Who) string {
	switch {
	case openTo == config.Nobody:
		return phrase.In(a.Lang).SwitchedOff
	case openTo == config.Owners && !a.IsOwner:
		return phrase.In(a.Lang).OwnersOnly
	}
	return ""
}
