package evaluate

import (
	"errors"
	"fmt"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

// OtherChat is a chat, other than the group, in which a turn is written.
type OtherChat string

const (
	inAnnouncements OtherChat = "announcements"
	inDirectChat    OtherChat = "direct"
)

// address returns the chat in which the turn is written.
func (t Turn) address() chat.Address {
	switch t.In {
	case inAnnouncements:
		return daemon.RehearsalAnnouncements
	case inDirectChat:
		return daemon.RehearsalOwnerChat
	default:
		return daemon.RehearsalGroup
	}
}

// checkChat refuses what the bot would never get in another chat. No message there can refer to one of the group,
// or be referred to from it.
func (t Turn) checkChat() error {
	switch t.In {
	case "":
		return nil
	case inAnnouncements:
		if t.form() != formText || t.ID != "" || t.ReplyTo != "" {
			return errors.New(`an announcement must be a "text", with no "id" or "reply_to"`)
		}
	case inDirectChat:
		if store.NameKey(t.speaker()) != store.NameKey(daemon.RehearsalOwner) {
			return fmt.Errorf("only %q can write in the direct chat", daemon.RehearsalOwner)
		}
		if t.form() != formText && t.form() != formDocument {
			return fmt.Errorf(`the direct chat takes a "text" or a "document", and not %q`, t.form())
		}
		if t.ID != "" || (t.ReplyTo != "" && t.ReplyTo != botsLastMessage) {
			return errors.New(`a turn in the direct chat has no "id", and can reply only to "bot"`)
		}
	default:
		return fmt.Errorf(`"in" is %.40q, and must be %q or %q, or be left out for the group`,
			t.In, inAnnouncements, inDirectChat)
	}
	return nil
}

// announcers returns the names of those who write the scenario's announcements.
func (s Scenario) announcers() []string {
	var names []string
	for _, turn := range s.Turns {
		if turn.In == inAnnouncements && !hasName(names, turn.speaker()) {
			names = append(names, turn.speaker())
		}
	}
	return names
}

// directDecision tells from the response what became of a direct message, since the bot records no decision on one.
func directDecision(response daemon.Response) control.Decision {
	if len(response.Sent) == 0 {
		return control.Decision{Explanation: "it took the direct message for no question"}
	}
	// An evaluation has no caps, so only the budget is left to cause this reaction.
	isDeclined := func(sent chat.Outgoing) bool { return sent.Reaction && sent.Text == chat.LongWait }
	if slices.ContainsFunc(response.Sent, isDeclined) {
		return control.Decision{Reason: chat.OverBudget}
	}
	if len(response.Calls) > 0 {
		failure := response.Calls[len(response.Calls)-1].Failure
		if failure.Fault != "" {
			return control.Decision{Reason: chat.ModelFailed, Detail: failure.Detail}
		}
	}
	return control.Decision{Reason: chat.Answered}
}
