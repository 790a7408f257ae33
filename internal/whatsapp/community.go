package whatsapp

import (
	"context"
	"fmt"

	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

// isAnnouncementGroup reports whether a group is the one in which a community's admins write to everybody.
func isAnnouncementGroup(group *types.GroupInfo) bool {
	return group.IsDefaultSubGroup && group.IsAnnounce
}

// comment builds a comment on an announcement. It is encrypted with that announcement's secret.
func (c composer) comment(ctx context.Context, under chat.Ref, content *waE2E.Message) (
	*waE2E.Message, *types.MsgMetaInfo, error,
) {
	announcement, err := c.infoForSecret(ctx, under)
	if err != nil {
		return nil, nil, err
	}
	sealed, err := c.client.EncryptComment(ctx, announcement, content)
	if err != nil {
		return nil, nil, err
	}
	// The stanza names the author by LID, even in a group that goes by numbers.
	author := addressIn(types.AddressingModeLID, directoryOf(c.client.Store).complete(ctx, under.Author))
	return sealed, &types.MsgMetaInfo{ThreadMessageID: under.ID, ThreadMessageSenderJID: author}, nil
}

// sealedReaction builds a reaction that is encrypted with the secret of the message that it reacts to.
func (c composer) sealedReaction(ctx context.Context, on chat.Ref, emoji string) (
	*waE2E.Message, *types.MsgMetaInfo, error,
) {
	target, err := c.infoForSecret(ctx, on)
	if err != nil {
		return nil, nil, err
	}
	plain := c.client.BuildReaction(c.to, target.Sender, target.ID, emoji)
	sealed, err := c.client.EncryptReaction(ctx, target, plain.ReactionMessage)
	if err != nil {
		return nil, nil, err
	}
	// The library encrypts with the account's LID, but in a group that goes by numbers it sends as that LID
	// only if there is meta information.
	return &waE2E.Message{EncReactionMessage: sealed}, &types.MsgMetaInfo{DeprecatedLIDSession: new(false)}, nil
}

// infoForSecret describes a message whose secret is stored, or fails with chat.ErrNoSecret. It names the
// author in the form that the secret is stored under, because the key is derived from that form.
func (c composer) infoForSecret(ctx context.Context, ref chat.Ref) (*types.MessageInfo, error) {
	secret, author, err := c.client.Store.MsgSecrets.GetMessageSecret(ctx, c.to, c.addressOf(ctx, ref.Author), ref.ID)
	if err != nil {
		return nil, fmt.Errorf("read a message's secret: %w", err)
	}
	if secret == nil {
		return nil, chat.ErrNoSecret
	}
	fromAccount := ref.Author.Is(directoryOf(c.client.Store).account)
	source := types.MessageSource{Chat: c.to, Sender: author, IsFromMe: fromAccount, IsGroup: true}
	return &types.MessageInfo{MessageSource: source, ID: ref.ID}, nil
}
