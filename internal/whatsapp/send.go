package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/binary"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

const sendGrace = time.Second

// Send delivers a message and waits for WhatsApp to accept it. The error wraps chat.ErrRefused if no
// retry can help. After any other the message may or may not have gone, so retry with the same ID.
func (l *Link) Send(ctx context.Context, out chat.Outgoing) error {
	to, err := recipient(out.Chat)
	if err != nil {
		return err
	}
	if err := checkOutgoing(out); err != nil {
		return err
	}
	if !l.online.Load() {
		return chat.ErrOffline
	}
	if err := l.hold.Confirm(); err != nil {
		return err
	}
	ctx, cancel := l.sendContext(ctx)
	defer cancel()
	client := l.client.Load()
	message, err := l.compose(ctx, client, to, out)
	if err == nil {
		_, err = client.SendMessage(ctx, to, message, whatsmeow.SendRequestExtra{ID: out.ID})
	}
	switch {
	case err == nil:
		return nil
	case isRefusal(err):
		return fmt.Errorf("send: %w: %w", chat.ErrRefused, err)
	default:
		return fmt.Errorf("send: %w", err)
	}
}

// sendContext outlasts ctx by a moment, so that a send under way gets its acknowledgement and need not
// be repeated after a restart.
func (l *Link) sendContext(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx.Err() != nil {
		return ctx, func() {}
	}
	sending, cancel := context.WithTimeout(context.WithoutCancel(ctx), l.timing.send)
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cancel) })
	return sending, func() { stop(); cancel() }
}

// recipient accepts only groups and people, so that nothing can become a status update.
func recipient(address chat.Address) (types.JID, error) {
	jid, err := types.ParseJID(string(address))
	isPerson := (jid.Server == types.DefaultUserServer || jid.Server == types.HiddenUserServer) && isDigits(jid.User)
	if err != nil || !isPerson && (jid.Server != types.GroupServer || jid.User == "") {
		return jid, fmt.Errorf("%w: %q is neither a group nor a person", chat.ErrRefused, address)
	}
	return jid.ToNonAD(), nil
}

func checkOutgoing(out chat.Outgoing) error {
	switch {
	case out.ID == "":
		return fmt.Errorf("%w: a message without an ID would be shown again on each retry", chat.ErrRefused)
	case out.Reaction && !canQuote(out):
		return fmt.Errorf("%w: a reaction needs a message and its author", chat.ErrRefused)
	case !out.Reaction && out.Text == "" && len(out.Voice.Ogg) == 0 && len(out.Poll.Options) == 0:
		return fmt.Errorf("%w: the message is empty", chat.ErrRefused)
	default:
		return nil
	}
}

func canQuote(out chat.Outgoing) bool { return out.Quote.ID != "" && out.Quote.Author.HasAccount() }

// compose builds a new message for each attempt, because the library keeps and alters it.
func (l *Link) compose(ctx context.Context, client *whatsmeow.Client, to types.JID, out chat.Outgoing) (*waE2E.Message, error) {
	isPoll, isVoice, mentions := len(out.Poll.Options) > 0, len(out.Voice.Ogg) > 0, out.Mention.HasAccount()
	if !canQuote(out) && out.Lifetime == 0 && !isPoll && !isVoice && !mentions {
		return &waE2E.Message{Conversation: &out.Text}, nil
	}
	mode, err := l.addressingOf(ctx, client, to)
	if err != nil {
		return nil, err
	}
	addressOf := func(p chat.Person) types.JID { return addressIn(mode, directoryOf(client.Store).complete(ctx, p)) }
	info := &waE2E.ContextInfo{}
	if out.Lifetime > 0 {
		info.Expiration = new(uint32(out.Lifetime / time.Second))
	}
	if out.Reaction {
		return client.BuildReaction(to, addressOf(out.Quote.Author), out.Quote.ID, out.Text), nil
	}
	if canQuote(out) {
		info.StanzaID = &out.Quote.ID
		info.Participant = new(addressOf(out.Quote.Author).String())
		info.QuotedMessage = &waE2E.Message{Conversation: &out.QuoteText}
	}
	if mentions {
		mentioned := addressOf(out.Mention)
		info.MentionedJID, out.Text = []string{mentioned.String()}, strings.Replace(out.Text, "@"+out.Mention.Name, "@"+mentioned.User, 1)
	}
	if isPoll {
		return composePoll(client, out, info)
	}
	if isVoice {
		return composeVoice(ctx, client, out.Voice, info)
	}
	return &waE2E.Message{ExtendedTextMessage: &waE2E.ExtendedTextMessage{Text: &out.Text, ContextInfo: info}}, nil
}

func isRefusal(err error) bool {
	if errors.Is(err, whatsmeow.ErrNotInGroup) || errors.Is(err, whatsmeow.ErrGroupNotFound) {
		return true
	}
	// The library gives this, and the server's code below, only as text.
	if strings.HasPrefix(err.Error(), "no LID found for ") {
		return true // The number has no account.
	}
	if !errors.Is(err, whatsmeow.ErrServerReturnedError) {
		return false
	}
	const timeout, staleGroup, rateLimit = 408, 421, 429
	code, _ := strconv.Atoi(err.Error()[strings.LastIndexByte(err.Error(), ' ')+1:])
	return code < 500 && code != timeout && code != staleGroup && code != rateLimit
}

// Show starts or ends the typing or recording indicator, which lapses by itself after about ten seconds.
func (l *Link) Show(ctx context.Context, address chat.Address, activity chat.Activity) error {
	to, err := recipient(address)
	if err != nil {
		return err
	}
	if !l.online.Load() || !l.hold.Held() {
		return chat.ErrOffline
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.query)
	defer cancel()
	client := l.client.Load()
	state, medium := types.ChatPresenceComposing, types.ChatPresenceMediaText
	switch activity {
	case chat.Idle:
		state = types.ChatPresencePaused
	case chat.Recording:
		medium = types.ChatPresenceMediaAudio
	case chat.Typing:
	}
	if err := client.SendChatPresence(ctx, to, state, medium); err != nil {
		return fmt.Errorf("show typing: %w", err)
	}
	if activity != chat.Idle {
		return nil
	}
	return stayUnavailable(ctx, client)
}

// stayUnavailable says that nobody is looking at this device. While WhatsApp thinks otherwise, which
// typing alone can make it do, the account's phone gets no notifications.
func stayUnavailable(ctx context.Context, client *whatsmeow.Client) error {
	err := client.SendPresence(ctx, types.PresenceUnavailable)
	if errors.Is(err, whatsmeow.ErrNoPushName) {
		// The name comes with a sync that can be late or fail, and the phone should ring meanwhile.
		nameless := binary.Node{Tag: "presence", Attrs: binary.Attrs{"type": string(types.PresenceUnavailable)}}
		err = client.DangerousInternals().SendNode(ctx, nameless) //nolint:staticcheck // There is no other way to send it.
	}
	if err != nil {
		return fmt.Errorf("stay unavailable: %w", err)
	}
	return nil
}
