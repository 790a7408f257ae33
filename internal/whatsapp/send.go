package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

// sendGrace is how long a send may go on after its caller's context has ended.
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
	if err := l.send(ctx, to, out); err != nil {
		return fmt.Errorf("send: %w", markRefusal(err))
	}
	return nil
}

func (l *Link) send(ctx context.Context, to types.JID, out chat.Outgoing) error {
	client := l.client.Load()
	form, err := l.formOf(ctx, client, to)
	if err != nil {
		return err
	}
	message, meta, err := composer{client: client, to: to, form: form}.compose(ctx, out)
	if err != nil {
		return err
	}
	_, err = client.SendMessage(ctx, to, message, whatsmeow.SendRequestExtra{ID: out.ID, Meta: meta})
	return err
}

// sendContext outlasts ctx by a moment, so that a send under way gets its acknowledgement and need not
// be repeated after a restart.
func (l *Link) sendContext(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx.Err() != nil {
		return ctx, func() {}
	}
	sending, cancel := context.WithTimeout(context.WithoutCancel(ctx), l.timing.send)
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cancel) })
	return sending, func() {
		stop()
		cancel()
	}
}

// recipient parses a chat's address. It accepts only groups and people, so that no message can become
// a status update.
func recipient(address chat.Address) (types.JID, error) {
	refusal := fmt.Errorf("%w: %q is neither a group nor a person", chat.ErrRefused, address)
	jid, err := types.ParseJID(string(address))
	if err != nil {
		return types.JID{}, refusal
	}
	isPerson := (jid.Server == types.DefaultUserServer || jid.Server == types.HiddenUserServer) && isDigits(jid.User)
	isGroup := jid.Server == types.GroupServer && jid.User != ""
	if !isPerson && !isGroup {
		return types.JID{}, refusal
	}
	return jid.ToNonAD(), nil
}

func checkOutgoing(out chat.Outgoing) error {
	isEmpty := out.Text == "" && len(out.Voice.Ogg) == 0 && len(out.Poll.Options) == 0
	switch {
	case out.ID == "":
		return fmt.Errorf("%w: a message without an ID would be shown again on each retry", chat.ErrRefused)
	case out.Reaction && !canQuote(out):
		return fmt.Errorf("%w: a reaction needs a message and its author", chat.ErrRefused)
	case !out.Reaction && isEmpty:
		return fmt.Errorf("%w: the message is empty", chat.ErrRefused)
	default:
		return nil
	}
}

func canQuote(out chat.Outgoing) bool { return out.Quote.ID != "" && out.Quote.Author.HasAccount() }

// markRefusal adds chat.ErrRefused to an error that no retry can mend, and gives a code from the server
// as a chat.RefusalCode.
func markRefusal(err error) error {
	// The library reports a number without an account, and the server's code, only in the error's text.
	text := err.Error()
	noAccount := strings.HasPrefix(text, "no LID found for ")
	if noAccount || isAny(err, whatsmeow.ErrNotInGroup, whatsmeow.ErrGroupNotFound, chat.ErrNoSecret) {
		return fmt.Errorf("%w: %w", chat.ErrRefused, err)
	}
	if !errors.Is(err, whatsmeow.ErrServerReturnedError) {
		return err
	}
	lastWord := text[strings.LastIndexByte(text, ' ')+1:]
	code, _ := strconv.Atoi(lastWord)
	const timeout, staleGroup, rateLimit = 408, 421, 429
	isTransient := code >= 500 || code == timeout || code == staleGroup || code == rateLimit
	if isTransient {
		return chat.RefusalCode(code)
	}
	return fmt.Errorf("%w: %w", chat.ErrRefused, chat.RefusalCode(code))
}
