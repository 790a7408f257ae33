package whatsapp

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waCommon"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

// errNoMessage marks an event that is nothing a person said in a group or a direct chat.
var errNoMessage = errors.New("not a message")

// secrets opens what is encrypted under the secret of an earlier message.
type secrets interface {
	DecryptSecretEncryptedMessage(context.Context, *events.Message) (*waE2E.Message, error)
	DecryptPollVote(context.Context, *events.Message) (*waE2E.PollVoteMessage, error)
	DecryptComment(context.Context, *events.Message) (*waE2E.Message, error)
}

// converter turns the library's message events into chat messages.
type converter struct {
	people  directory
	secrets secrets
}

func (c converter) convert(ctx context.Context, event *events.Message) (chat.Message, error) {
	info := &event.Info
	m := chat.Message{
		Source:      chat.SourceWhatsApp,
		Chat:        c.chatOf(ctx, info),
		ID:          info.ID,
		FromAccount: info.IsFromMe,
		Time:        info.Timestamp,
	}
	if m.Chat == "" || info.Sender.IsBot() {
		return chat.Message{}, errNoMessage
	}
	if id := event.SourceWebMsg.GetKey().GetID(); id != "" {
		m.ID = id // In a copy from the phone, the library gives an edit the ID of its target.
	}
	m.Sender = c.people.person(ctx, info.Sender, info.SenderAlt)
	if name := info.PushName; name != "" && name != "-" {
		m.Sender.Name = name
	}

	// In a copy from the phone, a comment is open already and its announcement is named beside it.
	c.placeUnder(ctx, info, event.SourceWebMsg.GetCommentMetadata().GetCommentParentKey(), &m)
	body, err := c.openEditOrComment(ctx, info, unwrap(event.RawMessage), &m)
	if m.Under.ID != "" && errors.Is(err, whatsmeow.ErrOriginalMessageSecretNotFound) {
		m.Action = chat.UnreadableComment
		return m, nil
	}
	if err != nil {
		return chat.Message{}, err
	}
	if body.GetPollUpdateMessage() != nil {
		return c.vote(ctx, info, body.Message, m)
	}
	// The zero type is REVOKE and getters take nil, so the type must be there and not just read so.
	if protocol := body.GetProtocolMessage(); protocol != nil && protocol.Type != nil {
		m.Target = c.ref(ctx, info, m.Sender, protocol.GetKey())
		switch protocol.GetType() {
		case waE2E.ProtocolMessage_REVOKE:
			m.Action = chat.Delete
		case waE2E.ProtocolMessage_MESSAGE_EDIT:
			m.Action = chat.Edit
			body = body.descend(protocol.GetEditedMessage())
		default:
			return chat.Message{}, errNoMessage
		}
	}
	if m.Action != chat.Create && m.Target.ID == "" || m.Action != chat.Delete && !c.fillContent(ctx, body, &m) {
		return chat.Message{}, errNoMessage
	}
	return m, nil
}

// chatOf returns the address of a group or a direct chat, and nothing for any other kind of chat.
func (c converter) chatOf(ctx context.Context, info *types.MessageInfo) chat.Address {
	if info.Chat.Server == types.GroupServer {
		return chat.Address(info.Chat.String())
	}
	other, isBot := c.otherSide(ctx, info)
	switch {
	case isBot || !other.HasAccount():
		return ""
	case other.Phone != "":
		return chat.PhoneAddress(other.Phone)
	default:
		return chat.Address(lidJID(other).String())
	}
}

// otherSide returns whom a direct chat is with.
func (c converter) otherSide(ctx context.Context, info *types.MessageInfo) (_ chat.Person, isBot bool) {
	if !info.IsFromMe {
		if info.IsGroup {
			return chat.Person{}, false
		}
		return c.people.person(ctx, info.Chat, info.SenderAlt), info.Chat.IsBot()
	}
	// The library takes a stanza with no recipient for the self chat, where text is a command.
	if sent := info.DeviceSentMeta; sent != nil && c.people.person(ctx, info.Chat).Is(c.people.account) {
		if to, err := types.ParseJID(sent.DestinationJID); err == nil && to.User != "" {
			return c.people.person(ctx, to), to.IsBot()
		}
	}
	if info.IsGroup {
		return chat.Person{}, false
	}
	return c.people.person(ctx, info.Chat, info.RecipientAlt), info.Chat.IsBot()
}

// openEditOrComment opens edits and comments, which name another message on their outside.
func (c converter) openEditOrComment(ctx context.Context, info *types.MessageInfo, body unwrapped, m *chat.Message) (unwrapped, error) {
	sealed := &events.Message{Info: *info, Message: body.Message}
	if edit := body.GetSecretEncryptedMessage(); edit != nil {
		switch edit.GetSecretEncType() {
		case waE2E.SecretEncryptedMessage_MESSAGE_EDIT, waE2E.SecretEncryptedMessage_EVENT_EDIT, waE2E.SecretEncryptedMessage_POLL_EDIT:
		default:
			return body, errNoMessage
		}
		m.Action, m.Target = chat.Edit, c.ref(ctx, info, m.Sender, edit.GetTargetMessageKey())
		inner, err := c.secrets.DecryptSecretEncryptedMessage(ctx, sealed)
		return body.descend(inner), err
	}
	if comment := body.GetEncCommentMessage(); comment != nil {
		c.placeUnder(ctx, info, comment.GetTargetMessageKey(), m)
		inner, err := c.secrets.DecryptComment(ctx, sealed)
		if err != nil {
			return body, err
		}
		body = body.descend(inner)
	}
	if comment := body.GetCommentMessage(); comment != nil {
		c.placeUnder(ctx, info, comment.GetTargetMessageKey(), m)
		body = body.descend(comment.GetMessage())
	}
	return body, nil
}

// placeUnder makes m a comment on the announcement that key names, if it names one. The outermost key counts.
func (c converter) placeUnder(ctx context.Context, info *types.MessageInfo, key *waCommon.MessageKey, m *chat.Message) {
	if m.Under.ID != "" || key.GetID() == "" || key.GetID() == m.ID || !info.IsGroup {
		return
	}
	m.Under = c.ref(ctx, info, m.Sender, key)
	m.Quote = m.Under
}

// ref reads a message key, which is written from its sender's point of view.
func (c converter) ref(ctx context.Context, info *types.MessageInfo, sender chat.Person, key *waCommon.MessageKey) chat.Ref {
	ref := chat.Ref{ID: key.GetID()}
	switch {
	case key.GetFromMe():
		ref.Author = sender
	case info.IsGroup:
		ref.Author = c.people.parse(ctx, key.GetParticipant())
	case info.IsFromMe:
		ref.Author, _ = c.otherSide(ctx, info)
	default:
		ref.Author = c.people.self(ctx)
	}
	return ref
}

// fillContent puts the content of body into m, and reports whether there is any.
func (c converter) fillContent(ctx context.Context, body unwrapped, m *chat.Message) bool {
	if body.isPart {
		return false
	}
	content := contentOf(body.Message)
	m.Lifetime = time.Duration(content.context.GetExpiration()) * time.Second
	if body.viewOnce || content.viewOnce {
		m.Kind = chat.KindViewOnce
		return true
	}
	if content.kind == "" || content.kind == chat.KindText && content.text == "" {
		return false
	}
	m.Kind, m.Text = content.kind, content.text
	if m.Action == chat.Create {
		m.Media = pointerTo(body.Message)
	}
	m.Forwarded = content.context.GetIsForwarded()
	for _, group := range content.context.GetGroupMentions() {
		if group.GetGroupJID() != "" {
			m.Text = strings.Replace(m.Text, "@"+group.GetGroupJID(), group.GetGroupSubject(), 1)
		}
	}
	for _, address := range content.context.GetMentionedJID() {
		if p := c.people.parse(ctx, address); p.HasAccount() && !slices.ContainsFunc(m.Mentions, p.Is) {
			m.Mentions = append(m.Mentions, p)
		}
	}
	if id := content.context.GetStanzaID(); id != "" {
		m.Quote = chat.Ref{ID: id, Author: c.people.parse(ctx, content.context.GetParticipant())}
	}
	return true
}

// viewOnceStub stands for a view-once message whose content WhatsApp keeps from linked devices.
func viewOnceStub(info types.MessageInfo) *events.Message {
	wrapper := &waE2E.FutureProofMessage{Message: &waE2E.Message{}}
	return &events.Message{Info: info, RawMessage: &waE2E.Message{ViewOnceMessageV2: wrapper}}
}
