package answer

import (
	"testing"

	"beckon/internal/chat"
)

// toBot is a text by the owner in their direct chat. It is not yet received.
func (r *rig) toBot(text string) chat.Message {
	message := r.message(text)
	message.Chat = chat.PhoneAddress(owner().Phone)
	message.Sender = owner()
	return message
}

func (r *rig) asksDirectly(text string) chat.Outgoing {
	r.t.Helper()
	r.receive(r.toBot(text))
	return r.onlyPost()
}

func TestAnOwnerAsksAboutTheOnlyGroup(t *testing.T) {
	r := newRig(t, "[whatsapp]", "own_number = false")
	r.says("the dentist is on Tuesday at four")
	r.modelSays("On Tuesday.")

	answer := r.asksDirectly("when is the dentist?")
	equal(t, "chat", answer.Chat, chat.PhoneAddress(owner().Phone))
	equal(t, "text", answer.Text, "On Tuesday.")
	contains(t, r.lastPrompt(), "Tuesday at four")
	contains(t, r.requests[0].Setup.System, `a private chat with one of your owners, who asks about the group "Book club"`)

	r.says("@claude what is new?")
	r.onlyPost()
	lacks(t, r.lastPrompt(), "when is the dentist")
	lacks(t, r.lastPrompt(), "On Tuesday.")
}
