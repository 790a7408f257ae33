package watest

import (
	"cmp"
	"time"

	"go.mau.fi/whatsmeow/proto/waCommon"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"
)

// Envelope is a message in a chat, from either side.
type Envelope struct {
	ID   types.MessageID
	Chat Chat
	// Sender is the phone for what the client sent, since they share the account.
	Sender  *Member
	Time    time.Time
	Message *waE2E.Message
	// Text is the message's text or caption, if it has one.
	Text string
}

// Target is a *Sent or a *Post, as the object of a reply, a reaction or the like.
type Target interface{ envelope() *Envelope }

func (e *Envelope) envelope() *Envelope { return e }

// Secret returns the key that votes on the message and secret edits derive from.
func (e *Envelope) Secret() []byte { return e.Message.GetMessageContextInfo().GetMessageSecret() }

// Context returns the message's quote, mentions and expiry, or nil.
func (e *Envelope) Context() *waE2E.ContextInfo {
	m := e.Message
	return cmp.Or(
		m.GetExtendedTextMessage().GetContextInfo(), m.GetImageMessage().GetContextInfo(),
		m.GetVideoMessage().GetContextInfo(), m.GetAudioMessage().GetContextInfo(),
		m.GetDocumentMessage().GetContextInfo(), m.GetPollCreationMessage().GetContextInfo(),
	)
}

func textOf(m *waE2E.Message) string {
	return cmp.Or(
		m.GetConversation(), m.GetExtendedTextMessage().GetText(), m.GetImageMessage().GetCaption(),
		m.GetVideoMessage().GetCaption(), m.GetDocumentMessage().GetCaption(),
	)
}

// keyFor names the message as viewer's app would.
func (e *Envelope) keyFor(viewer *Member) *waCommon.MessageKey {
	key := &waCommon.MessageKey{ID: new(e.ID), RemoteJID: new(e.Chat.JID().String()), FromMe: new(viewer == e.Sender)}
	_, inGroup := e.Chat.(*Group)
	switch phone := viewer.server.phone; {
	case inGroup && viewer != e.Sender:
		key.Participant = new(e.Chat.Address(e.Sender).String())
	case !inGroup && viewer != phone:
		key.RemoteJID = new(phone.lid.String())
	}
	return key
}
