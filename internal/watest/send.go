package watest

import (
	"fmt"
	"maps"
	"time"

	"go.mau.fi/util/random"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"
	"google.golang.org/protobuf/proto"
)

// Sent is a member's message on its way to the client.
type Sent struct {
	Envelope
	Receipt

	edit        types.EditAttribute
	hideNumber  bool
	garbled     bool
	unavailable bool
	peerMessage bool

	first   node
	resends int
	retries int
}

// SendOption changes how a message is sent.
type SendOption func(*Sent)

// At sets the server's timestamp, which has whole seconds.
func At(t time.Time) SendOption { return func(s *Sent) { s.Time = t } }

// WithID sets the message's ID.
func WithID(id types.MessageID) SendOption { return func(s *Sent) { s.ID = id } }

// WithEdit sets the stanza's edit attribute.
func WithEdit(edit types.EditAttribute) SendOption { return func(s *Sent) { s.edit = edit } }

// WithoutNumber leaves the phone number off a stanza that goes by LID. Direct
// messages carry it by default.
func WithoutNumber() SendOption { return func(s *Sent) { s.hideNumber = true } }

// Garbled damages the ciphertext, so that the client has to ask for it again.
func Garbled() SendOption { return func(s *Sent) { s.garbled = true } }

// Unavailable sends only the stub that a linked device gets for view-once media.
func Unavailable() SendOption { return func(s *Sent) { s.unavailable = true } }

// Send sends a copy of message, with a message secret added if it has none.
// While the client is offline it joins the backlog. With no device linked, or
// in a group that the account is not in, it is lost.
func (m *Member) Send(chat Chat, message *waE2E.Message, options ...SendOption) *Sent {
	s := m.server
	s.tb.Helper()
	message = proto.CloneOf(message)
	if message.MessageContextInfo == nil {
		message.MessageContextInfo = &waE2E.MessageContextInfo{}
	}
	if message.MessageContextInfo.MessageSecret == nil {
		message.MessageContextInfo.MessageSecret = random.Bytes(32)
	}
	sent := &Sent{Envelope: Envelope{
		ID: newMessageID(), Chat: chat, Sender: m, Time: time.Now(), Message: message, Text: textOf(message),
	}}
	for _, option := range options {
		option(sent)
	}
	sent.Time = sent.Time.Truncate(time.Second)
	sent.Receipt = Receipt{server: s, what: fmt.Sprintf("%s's message %s %q", m.name, sent.ID, sent.Text)}

	s.mu.Lock()
	defer s.mu.Unlock()
	if !chat.has(m) {
		s.tb.Fatalf("watest: %s is not in %s", m.name, chat.JID())
	}
	chat.log().said[sent.ID] = &sent.Envelope
	if s.link != nil && chat.has(s.phone) {
		sent.first = sent.stanza(sent.content(s.link.peer(m))...)
		s.link.sent[keyOf(sent.first)] = sent
		s.link.deliver(sent.first, &sent.Receipt)
	}
	return sent
}

func newMessageID() types.MessageID { return fmt.Sprintf("3A%X", random.Bytes(9)) }

// Redeliver sends the same bytes again, as the server does when a receipt is lost.
func (s *Sent) Redeliver() {
	s.server.tb.Helper()
	s.again(func(l *link) { l.deliver(s.first, &s.Receipt) })
}

// Resend encrypts the message anew under the same ID, as its sender does when
// asked to. In a group, the sender key and the content then come in one event.
func (s *Sent) Resend() {
	s.server.tb.Helper()
	s.again(s.resend)
}

// Retries returns how often the client asked for the message again because it
// could not decrypt it. The sender then always resends it.
func (s *Sent) Retries() int { return locked(s.server, func() int { return s.retries }) }

func (s *Sent) again(send func(*link)) {
	s.server.tb.Helper()
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	l := s.server.link
	if l == nil || l.sent[keyOf(s.first)] == nil {
		s.server.tb.Fatalf("watest: %s was never sent to the linked device", s.what)
	}
	send(l)
}

func (s *Sent) answerRetry(l *link) {
	s.retries++
	l.peer(s.Sender).startSession()
	s.resend(l)
}

func (s *Sent) resend(l *link) {
	p, message := l.peer(s.Sender), s.pairwiseForm()
	if _, inGroup := s.Chat.(*Group); inGroup {
		message = proto.CloneOf(message)
		message.SenderKeyDistributionMessage = p.senderKey(s.Chat.JID())
	}
	s.resends++
	enc := p.encrypt(message)
	enc.Attrs["count"] = s.resends
	l.deliver(s.stanza(enc), &s.Receipt)
}

func (s *Sent) content(p *peer) []node {
	if s.unavailable {
		return []node{element("unavailable", attrs{"type": "view_once"})}
	}
	var parts []node
	if _, inGroup := s.Chat.(*Group); inGroup {
		parts = p.encryptForGroup(s.Chat.JID(), s.Message)
	} else {
		parts = []node{p.encrypt(s.pairwiseForm())}
	}
	if s.garbled {
		// A prekey message ends in fields that no MAC covers, so the damage goes before them.
		ciphertext := bytesAt(parts[len(parts)-1])
		ciphertext[len(ciphertext)-24] ^= 1
	}
	return parts
}

// pairwiseForm wraps what the phone says in a direct chat as the copy for its other devices.
func (s *Sent) pairwiseForm() *waE2E.Message {
	if _, direct := s.Chat.(*Direct); !direct || s.Sender != s.server.phone || s.peerMessage {
		return s.Message
	}
	return &waE2E.Message{
		DeviceSentMessage:  &waE2E.DeviceSentMessage{DestinationJID: new(s.Chat.JID().String()), Message: s.Message},
		MessageContextInfo: s.Message.GetMessageContextInfo(),
	}
}

func (s *Sent) stanza(content ...node) node {
	a := attrs{"id": s.ID, "t": s.Time.Unix(), "type": stanzaType(s.Message), "notify": s.Sender.name}
	maps.Copy(a, s.Chat.route(s.Sender, s.hideNumber))
	if s.edit != types.EditAttributeEmpty {
		a["edit"] = string(s.edit)
	}
	if s.peerMessage {
		a["category"] = "peer"
	}
	return element("message", a, content...)
}

func stanzaType(m *waE2E.Message) string {
	switch {
	case m.ReactionMessage != nil:
		return "reaction"
	case m.PollCreationMessage != nil, m.PollUpdateMessage != nil:
		return "poll"
	case m.ImageMessage != nil, m.VideoMessage != nil, m.AudioMessage != nil,
		m.DocumentMessage != nil, m.StickerMessage != nil:
		return "media"
	}
	return "text"
}
