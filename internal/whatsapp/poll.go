package whatsapp

import (
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/hex"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

// maxChoices is far more than any poll has options.
const maxChoices = 64

// composePoll derives the secret that votes are encrypted under from the ID. With a random one, a
// retry would show members another secret than the one that was stored.
func composePoll(client *whatsmeow.Client, out chat.Outgoing, info *waE2E.ContextInfo) (*waE2E.Message, error) {
	selectable := 1
	if out.Poll.Multiple {
		selectable = 0
	}
	message := client.BuildPollCreation(out.Poll.Question, out.Poll.Options, selectable)
	message.PollCreationMessage.ContextInfo = info
	secret, err := hkdf.Key(sha256.New, client.Store.NoiseKey.Priv[:], nil, "poll "+out.ID, sha256.Size)
	message.MessageContextInfo.MessageSecret = secret
	return message, err
}

// vote makes m the vote that body holds.
func (c converter) vote(ctx context.Context, info *types.MessageInfo, body *waE2E.Message, m chat.Message) (chat.Message, error) {
	if body.GetPollUpdateMessage().GetPollCreationMessageKey().GetID() == "" {
		return chat.Message{}, errNoMessage
	}
	vote, err := c.secrets.DecryptPollVote(ctx, &events.Message{Info: *info, Message: body})
	if err != nil {
		return chat.Message{}, err
	}
	m.Action, m.Target = chat.Vote, c.ref(ctx, info, m.Sender, body.GetPollUpdateMessage().GetPollCreationMessageKey())
	for _, hash := range vote.SelectedOptions[:min(len(vote.SelectedOptions), maxChoices)] {
		if len(hash) == sha256.Size {
			m.Choices = append(m.Choices, hex.EncodeToString(hash))
		}
	}
	return m, nil
}
