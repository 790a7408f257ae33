// Package tool holds what can be done for someone who asks: reading a group's history, and effects
// such as setting a reminder. A Session offers these to a model as tools. The grammars and "beckon mcp"
// use the same code.
//
// The caller always says which group is read and who is asking. Nothing that a member or a model wrote can.
package tool

import (
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/remind"
	"beckon/internal/store"
)

// Asker is the member whose rights and language apply to an effect.
type Asker struct {
	// Bot is the settings of the group in which they ask.
	Bot config.Bot
	// Message is the one in which they asked.
	Message store.Message
	IsOwner bool
	// IsAdmin means that WhatsApp lists their account as an admin of the group.
	IsAdmin bool
	Lang    phrase.Lang
}

// Refusal says why the asker may not use a feature that is open to some people, or is empty if they may.
func (a Asker) Refusal(openTo config.Who) string {
	switch {
	case openTo.Includes(a.IsOwner, a.IsAdmin):
		return ""
	case openTo == config.Owners:
		return a.Say().OwnersOnly
	case openTo == config.Admins:
		return a.Say().AdminsOnly
	}
	return a.Say().SwitchedOff
}

// IsOrganiser reports whether the asker is an owner, or an admin of the group.
func (a Asker) IsOrganiser() bool { return a.IsOwner || a.IsAdmin }

// MayChange reports whether the asker may change or cancel a reminder.
func (a Asker) MayChange(r store.Reminder) bool {
	if r.Group != a.Message.Group {
		return false
	}
	// A notification gives only a name, which anyone can take. So it has none of an account's rights.
	if a.isOnlyAName() && a.Message.Sender.HasAccount() {
		return false
	}
	return remind.MayChange(r, a.Message.Sender.ID, a.IsOwner)
}

func (a Asker) isOnlyAName() bool { return a.Message.Source == chat.SourcePhone }

// Say is Beckon's own phrases in the asker's language.
func (a Asker) Say() phrase.Table { return phrase.In(a.Lang) }

func (a Asker) zone() *time.Location { return a.Bot.Location }

// describe writes a reminder out in the asker's language.
func (a Asker) describe(r store.Reminder) string { return remind.Describe(r, a.zone(), a.Lang) }
