package whatsapp

import (
	"context"

	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

// envelope returns a message with only its chat, ID, sender and time.
func (c converter) envelope(ctx context.Context, event *events.Message) (chat.Message, error) {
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
	if isName(info.PushName) {
		m.Sender.Name = info.PushName
	}
	return m, nil
}

// isName reports whether a person's display name is set. WhatsApp writes "-" for one that is not.
func isName(pushName string) bool { return pushName != "" && pushName != "-" }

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
	// The library puts a stanza with no recipient into the self chat, where text is a command.
	// The destination inside the message says where it really went.
	if to, named := destinationOf(info); named && c.people.person(ctx, info.Chat).Is(c.people.account) {
		return c.people.person(ctx, to), to.IsBot()
	}
	if info.IsGroup {
		return chat.Person{}, false
	}
	return c.people.person(ctx, info.Chat, info.RecipientAlt), info.Chat.IsBot()
}

// destinationOf returns the chat to which another of the account's devices sent a message, if it names one.
func destinationOf(info *types.MessageInfo) (types.JID, bool) {
	if info.DeviceSentMeta == nil {
		return types.JID{}, false
	}
	to, err := types.ParseJID(info.DeviceSentMeta.DestinationJID)
	if err != nil {
		return types.JID{}, false
	}
	return to, to.User != ""
}
