package ingest

import (
	"context"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// addressing is how a message addresses the bot.
type addressing struct {
	// ignored says why it doesn't, and is empty when it does.
	ignored chat.Reason
	// awaited is what the bot had asked this member for, if anything.
	awaited store.AwaitedReply
	// command is nil for a question.
	command *command.Command
}

func (a *arrival) readAddressing(ctx context.Context, message store.Message) (addressing, error) {
	bot := a.listed.Bot
	if a.isFromBot() {
		return addressing{ignored: chat.OwnMessage}, nil
	}
	words, named := a.textWithoutTrigger()
	followsUp, err := a.repliesToBot(ctx, message)
	if err != nil {
		return addressing{}, err
	}
	if !named && !followsUp && !strings.Contains(words, "!") {
		return addressing{ignored: chat.NotCalled}, nil
	}
	request, err := a.tx.AwaitedReply(ctx, a.group, a.sender.ID, a.Time)
	if err != nil {
		return addressing{}, err
	}
	topic, replying := request.Topic, followsUp && a.Quote.ID == request.Post
	typed, isCommand := command.Parse(words, command.Form{Called: named, Replying: replying, Awaited: topic})
	if isCommand && named && typed.Everyday() && !a.isOwner() {
		isCommand = false
	}
	// A request for a confirmation is answered only by its own words, which are a command.
	if topic == store.TopicForget || !named && !replying {
		topic, request = "", store.AwaitedReply{}
	}
	switch {
	case !named && !followsUp && !isCommand:
		return addressing{ignored: chat.NotCalled}, nil
	case a.Forwarded:
		return addressing{ignored: chat.Forwarded}, nil
	case isCommand:
		return addressing{command: &typed}, nil
	case !named && !bot.FollowUps && (topic == "" || topic == store.TopicClarification):
		return addressing{ignored: chat.FollowUpsOff}, nil
	case followsUp && topic == "" && a.onlyAcknowledges(words, named):
		return addressing{ignored: chat.Acknowledgement}, nil
	}
	return addressing{awaited: request}, nil
}

// onlyAcknowledges reports whether a reply to the bot needs no answer. words is its text without the
// trigger or the mention that named the bot.
func (a *arrival) onlyAcknowledges(words string, named bool) bool {
	// The bot's name alone, or on a file, asks it to look.
	if named && (a.Kind != chat.KindText || trigger.SaysNothing(words)) {
		return false
	}
	names := append([]string{a.listed.Bot.Name}, a.listed.Bot.Triggers...)
	return trigger.IsAcknowledgementTo(words, names) && !a.hasFileToAnswer()
}

// hasFileToAnswer reports whether a message without words of its own still asks something.
func (a *arrival) hasFileToAnswer() bool {
	switch a.Kind {
	case chat.KindVoice, chat.KindAudio:
		return a.listed.Bot.Voice
	case chat.KindImage, chat.KindDocument:
		return a.listed.Bot.Vision && a.Text == ""
	default:
		return false
	}
}

// isFromBot recognises the bot on another device. On the owner's own number, only the prefix
// tells the two apart.
func (a *arrival) isFromBot() bool {
	prefix := strings.TrimSpace(a.listed.Bot.Prefix)
	return a.FromAccount && (!a.settings.WhatsApp.OwnNumber || prefix != "" && strings.HasPrefix(a.Text, prefix))
}

// repliesToBot goes by the IDs that the bot sent, since a quote's author may be the owner's number.
func (a *arrival) repliesToBot(ctx context.Context, message store.Message) (bool, error) {
	// Members comment on an announcement to talk to each other, whoever posted it.
	if a.Quote.ID == "" || a.Quote.ID == a.Under.ID {
		return false, nil
	}
	quoted, found, err := a.tx.Message(ctx, message.Quoted)
	if err != nil {
		return false, err
	}
	if found && quoted.FromBot() {
		return true, nil
	}
	return a.tx.IsOwnPost(ctx, a.Chat, a.Quote.ID)
}
