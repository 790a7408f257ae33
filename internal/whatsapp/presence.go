package whatsapp

import (
	"context"
	"errors"
	"fmt"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/binary"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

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
	state := types.ChatPresenceComposing
	medium := types.ChatPresenceMediaText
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
		//nolint:staticcheck // The library has no other way to send a presence without a name.
		err = client.DangerousInternals().SendNode(ctx, nameless)
	}
	if err != nil {
		return fmt.Errorf("stay unavailable: %w", err)
	}
	return nil
}
