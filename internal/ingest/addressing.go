package ingest

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// addressing is how a message addresses the bot.
type addressing struct {
	// ignored is the reason why the message doesn't call the bot. It is empty if the message does.
	ignored chat.Reason
	// awaited is the bot's question that this message answers, if there is one.
	awaited store.AwaitedReply
	// command is nil for a question.
	command *command.Command
	// repliesToBot means that the message quotes one of the bot's posts.
	repliesToBot bool
	// isBare means that the message is only the bot's name.
	isBare bool
	// follows is the sender's bare call that this message comes soon after, or its album's open question, or zero.
	follows store.BareCall
}

// readAddressing finds out whether a message calls the bot, and whether with a command or a question.
func (a *arrival) readAddressing(ctx context.Context, message store.Message) (addressing, error) {
	if a.isFromBot() {
		return addressing{ignored: chat.OwnMessage}, nil
	}
	text, namesBot, err := a.readName(ctx)
	if err != nil {
		return addressing{}, err
	}
	repliesToBot, err := a.repliesToBot(ctx, message)
	if err != nil {
		return addressing{}, err
	}
	bareCall, err := a.findBareCall(ctx)
	if err != nil {
		return addressing{}, err
	}
	completesCall := a.completesBareCall(bareCall, text)
	callsBot := namesBot || repliesToBot || completesCall
	if !callsBot && bareCall.Question != 0 {
		if err := a.endBareCall(ctx, bareCall.Message); err != nil {
			return addressing{}, err
		}
	}
	// Most messages end here, which saves them the query below. Only a "!" can still make one a command.
	if !callsBot && !strings.Contains(text, "!") {
		return addressing{ignored: chat.NotCalled}, nil
	}

	awaited, err := a.tx.AwaitedReply(ctx, a.group, a.sender.ID, a.Time)
	if err != nil {
		return addressing{}, err
	}
	repliesToAwaited := repliesToBot && a.Quote.ID == awaited.Post
	// A "yes" in reply to another of the bot's posts answers that post, and must not erase or cancel anything.
	awaitsYes := awaited.Topic == store.TopicForget || awaited.Topic == store.TopicApproval
	if awaitsYes && repliesToBot && !repliesToAwaited && !strings.HasPrefix(strings.TrimSpace(text), "!") {
		awaited = store.AwaitedReply{}
	}
	// What completes a bare call is read as if the name stood before it.
	followsName := namesBot || completesCall
	form := command.Form{Called: followsName, Replying: repliesToAwaited, Awaited: awaited.Topic, Asked: awaited.Lang}
	typed, isCommand, err := a.readCommand(ctx, text, form)
	if err != nil {
		return addressing{}, err
	}
	if isCommand && typed.CancelsUnnamedReminder() {
		if isCommand, err = a.canCancelWithoutModel(ctx); err != nil {
			return addressing{}, err
		}
	}
	if !callsBot && !isCommand {
		return addressing{ignored: chat.NotCalled}, nil
	}
	if a.Forwarded && !completesCall {
		return addressing{ignored: chat.Forwarded}, nil
	}
	if isCommand {
		return addressing{command: &typed, repliesToBot: repliesToBot, follows: bareCall}, nil
	}

	// The confirmation of "forget me" is a command, so no question answers it.
	answersAwaited := awaited.Topic != store.TopicForget && (followsName || repliesToAwaited)
	if !answersAwaited {
		awaited = store.AwaitedReply{}
	}
	isPlainFollowUp := !namesBot && (awaited.Topic == "" || awaited.Topic == store.TopicClarification)
	if isPlainFollowUp && bareCall.Question == 0 && !a.listed.Bot.FollowUps {
		return addressing{ignored: chat.FollowUpsOff}, nil
	}
	if repliesToBot && awaited.Topic == "" && a.onlyAcknowledges(text, namesBot) {
		return addressing{ignored: chat.Acknowledgement}, nil
	}
	isBare := namesBot && a.isBareCall(text)
	return addressing{awaited: awaited, repliesToBot: repliesToBot, isBare: isBare, follows: bareCall}, nil
}

// canCancelWithoutModel reports whether "cancel the reminder" is left to the command: it can only mean the sender's
// one reminder, or there is no model with tools to work out which it means.
func (a *arrival) canCancelWithoutModel(ctx context.Context) (bool, error) {
	if a.settings.Model.Backend == config.BackendNone || !a.settings.Model.Tools {
		return true, nil
	}
	count, err := a.tx.CountReminders(ctx, a.group, a.sender.ID)
	if err != nil {
		return false, err
	}
	return count == 1 && a.Quote.ID == "", nil
}

// readName returns the text without the bot's name, and reports whether that name calls the bot. A typed trigger
// always does, and a tag does unless nearly everybody is tagged.
func (a *arrival) readName(ctx context.Context) (text string, namesBot bool, err error) {
	text, namesBot = a.textWithoutTrigger()
	if !namesBot {
		return text, false, nil
	}
	if _, typed := trigger.Find(a.Typed(), a.listed.Bot.Triggers); typed {
		return text, true, nil
	}
	tagsEverybody, err := a.tagsNearlyEverybody(ctx)
	if err != nil {
		return "", false, err
	}
	return text, !tagsEverybody, nil
}

// textWithoutTrigger takes the trigger, or else the tag of the bot, out of the text.
// It reports whether there was one.
func (a *arrival) textWithoutTrigger() (text string, namesBot bool) {
	if rest, found := trigger.Find(a.Typed(), a.listed.Bot.Triggers); found {
		return rest, true
	}
	if !slices.ContainsFunc(a.Mentions, a.isBot) {
		return a.Typed(), false
	}
	text = mention.ReplaceAllStringFunc(a.Typed(), func(written string) string {
		digits := strings.TrimPrefix(written, "@")
		if digits == a.account.LID || digits == a.account.Phone {
			return ""
		}
		return written
	})
	// An announcement may list every member as mentioned, to notify them, and show no tag of any.
	return text, text != a.Typed()
}

// onlyAcknowledges reports whether a reply to the bot needs no answer. The text is without its trigger.
func (a *arrival) onlyAcknowledges(text string, namesBot bool) bool {
	// The bot's name alone, or as the caption of a file, asks the bot to look at something.
	if namesBot && (a.Kind != chat.KindText || trigger.SaysNothing(text)) {
		return false
	}
	// A card, such as the place that the bot asked for, says something even with no caption.
	if a.IsCard && !namesBot {
		text = a.Text
	}
	names := append([]string{a.listed.Bot.Name}, a.listed.Bot.Triggers...)
	return trigger.IsAcknowledgementTo(text, names) && !a.hasFileToAnswer()
}

// hasFileToAnswer reports whether the message's sound, picture or document may itself be the question.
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

// isFromBot reports whether the bot wrote the message, on another device of the account.
func (a *arrival) isFromBot() bool {
	if !a.FromAccount {
		return false
	}
	if !a.settings.WhatsApp.OwnNumber {
		return true
	}
	// On the owner's own number, only the prefix tells the bot from the owner.
	prefix := strings.TrimSpace(a.listed.Bot.Prefix)
	return prefix != "" && strings.HasPrefix(a.Text, prefix)
}

// repliesToBot reports whether the message quotes one of the bot's posts. It compares message IDs and not
// authors, because the bot may share its number with the owner.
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
