package ingest

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/language"
	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

// longExchangeCause begins the cause of the post that ends a long exchange.
const longExchangeCause = "long-exchange:"

// checkThrottles returns the limit that the message runs into, or chat.Queued. It sets the arrival's turn.
func (a *arrival) checkThrottles(ctx context.Context, addressed addressing) (chat.Reason, error) {
	// The bare call has passed the throttles, and this message takes its place under them.
	if addressed.follows.IsUnanswered {
		return chat.Queued, nil
	}
	followsBareCall := addressed.follows.Question != 0
	// The wait for a question may outlast the cooldown, which then wouldn't stop a bot that only repeats the name.
	if followsBareCall && addressed.isBare {
		return chat.Cooldown, nil
	}
	bot := a.listed.Bot
	limits := limitsOf(bot)
	usage, err := a.tx.Usage(ctx, a.group, a.sender.ID, a.now, bot.Location)
	if err != nil {
		return "", err
	}
	followUp, isFollowUp, err := a.readFollowUp(ctx, addressed, limits)
	if err != nil {
		return "", err
	}
	if isFollowUp {
		a.turn = followUp.Turn(a.Time)
	}
	// A call that quotes nothing is the way out of a long exchange, so only the cooldown refuses it.
	if addressed.repliesToBot && a.turn > throttle.MaxTurns {
		return chat.LongExchange, nil
	}

	skipsCooldowns := followsBareCall || isFollowUp && followUp.SkipsCooldowns(usage, a.Time)
	if addressed.command != nil {
		skipsCooldowns = followsBareCall || addressed.command.SkipsCooldown()
	}
	// The bot's own question may be answered during a cooldown that someone else started.
	if skipsCooldowns || addressed.awaited.Topic != "" && !isFollowUp {
		limits.Cooldown = 0
		limits.GroupCooldown = 0
	}
	return limits.Check(usage, a.Time), nil
}

func limitsOf(bot config.Bot) throttle.Limits {
	return throttle.Limits{
		Cooldown: bot.Cooldown, GroupCooldown: bot.GroupCooldown,
		HourlyCap: bot.HourlyCap, DailyCap: bot.DailyCap, MaxPending: bot.MaxPending,
	}
}

// readFollowUp reports whether the message carries on its sender's exchange with the bot, and how.
func (a *arrival) readFollowUp(
	ctx context.Context, addressed addressing, limits throttle.Limits,
) (throttle.FollowUp, bool, error) {
	last, err := a.tx.LastQuestion(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return throttle.FollowUp{}, false, err
	}
	followUp := throttle.FollowUp{LastTurn: last.Turn, LastAsked: last.Asked, Awaited: addressed.awaited.Topic != ""}
	if addressed.repliesToBot {
		quoted, err := a.tx.PostOrigin(ctx, a.Quote.ID)
		if err != nil {
			return throttle.FollowUp{}, false, err
		}
		followUp.QuotesExchange = quoted.Turn > 0 || strings.HasPrefix(quoted.Cause, longExchangeCause)
		followUp.QuotesLastAnswer = quoted.Answers != 0 && quoted.Answers == last.Message
		return followUp, true, nil
	}
	// A call that quotes no post is a fresh question, unless the sender's last one would have it refused.
	if !limits.IsCoolingDown(last.Asked, a.Time) {
		return throttle.FollowUp{}, false, nil
	}
	if followUp.Awaited {
		return followUp, true, nil
	}
	corrects, err := a.correctsQuestion(ctx, last)
	return followUp, corrects, err
}

// endLongExchange tells the sender why their reply gets no answer, and how to go on. Another bot would reply to that
// post too, so until the sender has another question accepted, their further replies get only a reaction.
func (a *arrival) endLongExchange(ctx context.Context, message store.Message) error {
	last, err := a.tx.LastQuestion(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return err
	}
	cause := fmt.Sprint(longExchangeCause, last.Message)
	told, err := a.tx.HasPost(ctx, cause)
	if err != nil {
		return err
	}
	if told {
		return a.Outbox.Decline(ctx, a.tx, a.Chat, message, chat.LongExchange)
	}
	bot := a.listed.Bot
	call := "@" + bot.Name
	if len(bot.Triggers) > 0 {
		call = bot.Triggers[0]
	}
	lang, err := language.Choose(ctx, a.tx.Reader, bot, language.Request{Group: a.group, Text: a.Text})
	if err != nil {
		return err
	}
	text := fmt.Sprintf(phrase.In(lang).LongExchange, call)
	return a.Outbox.Add(ctx, a.tx, store.Post{
		Cause: cause, Kind: store.PostRemark, Chat: a.Chat,
		Text: markup.Cut(bot.Prefix+text, bot.MaxReplyChars), Quoted: message.ID, Expires: a.now.Add(bot.StaleAfter),
	})
}
