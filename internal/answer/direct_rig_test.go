package answer

import (
	"os"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/store"
)

const family chat.Address = "120363000000000002@g.us"

func ownersChat() chat.Address { return chat.PhoneAddress(owner().Phone) }

// newDedicatedRig is newRig on a dedicated number.
func newDedicatedRig(t *testing.T, settingsLines ...string) *rig {
	return newRig(t, append(settingsLines, "[whatsapp]", "own_number = false")...)
}

// alsoListsFamily lists a second group, in which Dana says something.
func (r *rig) alsoListsFamily(text string) {
	r.must(config.AddGroup(r.home, "Family", family))
	message := r.message(text)
	message.Chat = family
	r.receive(message)
}

// rewritesSettings replaces a text in the settings file.
func (r *rig) rewritesSettings(old, replacement string) {
	r.t.Helper()
	text, err := os.ReadFile(r.home.Settings())
	r.must(err)
	contains(r.t, string(text), old)
	r.must(os.WriteFile(r.home.Settings(), []byte(strings.Replace(string(text), old, replacement, 1)), 0o600))
}

// toBot is a text by the owner in their direct chat. It is not yet received.
func (r *rig) toBot(text string) chat.Message {
	message := r.message(text)
	message.Chat = ownersChat()
	message.Sender = owner()
	return message
}

func (r *rig) asksDirectly(text string) chat.Outgoing {
	r.t.Helper()
	r.receive(r.toBot(text))
	return r.onlyPost()
}

func (r *rig) changesDirectly(target chat.Message, action chat.Action, text string) {
	change := r.toBot(text)
	change.Action = action
	change.Target = chat.Ref{ID: target.ID}
	r.receive(change)
}

// answerWithoutSending leaves the answers waiting in the outbox.
func (r *rig) answerWithoutSending() { r.must(jobs.Drain(r.t.Context(), r.clock.Now, r.Work)) }

// directTexts returns the texts that are stored of a direct chat.
func (r *rig) directTexts(address chat.Address) string {
	direct, err := r.DB.DirectChat(r.t.Context(), address)
	r.must(err)
	messages, err := r.DB.MessagesSince(r.t.Context(), direct, 0, 100)
	r.must(err)
	var stored []string
	for _, message := range messages {
		stored = append(stored, message.Text)
	}
	return strings.Join(stored, " | ")
}

func (r *rig) switchOff(group chat.GroupID) {
	r.write(func(tx *store.Tx) error { return tx.SetOffUntil(r.t.Context(), group, store.Forever()) })
}
