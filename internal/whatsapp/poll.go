package whatsapp

import (
	"context"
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

func composePoll(client *whatsmeow.Client, poll chat.Poll, info *waE2E.ContextInfo) *waE2E.Message {
	selectable := 1
	if poll.Multiple {
		selectable = 0 // WhatsApp reads 0 as any number of options.
	}
	message := client.BuildPollCreation(poll.Question, poll.Options, selectable)
	message.PollCreationMessage.ContextInfo = info
	return message
}

// vote decrypts the vote in body, and returns m with the poll and the hashes of the chosen options filled in.
func (c converter) vote(
	ctx context.Context, info *types.MessageInfo, body *waE2E.Message, m chat.Message,
) (chat.Message, error) {
	pollKey := body.GetPollUpdateMessage().GetPollCreationMessageKey()
	if pollKey.GetID() == "" {
		return chat.Message{}, errNoMessage
	}
	vote, err := c.secrets.DecryptPollVote(ctx, &events.Message{Info: *info, Message: body})
	if err != nil {
		return chat.Message{}, err
	}
	m.Action = chat.Vote
	m.Target = c.ref(ctx, info, m.Sender, pollKey)
	for _, hash := range vote.SelectedOptions[:min(len(vote.SelectedOptions), maxChoices)] {
		if len(hash) == sha256.Size {
			m.Choices = append(m.Choices, hex.EncodeToString(hash))
		}
	}
	return m, nil
}
