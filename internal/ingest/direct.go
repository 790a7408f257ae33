package ingest

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/language"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// handleOwnerChat looks at a message in an owner's direct chat. Only a question is stored.
func (a *arrival) handleOwnerChat(ctx context.Context) error {
	if err := a.findSender(ctx); err != nil {
		return err
	}
	if !a.isOwner() {
		return nil
	}
	var err error
	if a.group, err = a.DB.DirectChat(ctx, a.Chat); err != nil {
		return err
	}
	if a.Action == chat.Edit || a.Action == chat.Delete {
		return a.changeDirectMessage(ctx)
	}
	if a.Action != chat.Create || a.isFromBot() || a.isStale() {
		return nil
	}
	return a.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		return a.routeDirectMessage(ctx)
	})
}

// routeDirectMessage finds out what an owner's new message in their direct chat is, and acts on that.
func (a *arrival) routeDirectMessage(ctx context.Context) error {
	isKnown, err := a.isEchoOrAnswered(ctx)
	if err != nil {
		return err
	}
	if isKnown {
		return nil
	}
	if a.Forwarded {
		// Its words aren't the owner's, so they are no command, and neither call the bot nor name a group.
		if a.Kind != chat.KindDocument || a.settings.WhatsApp.OwnNumber {
			return nil
		}
		return a.takeDirectQuestion(ctx, "")
	}

	listedGaps, err := a.tx.GapsInPost(ctx, a.Quote.ID)
	if err != nil {
		return err
	}
	text, callsBot := a.readDirectCall()
	// A reply to a list of gaps is for the bot, on the owner's own number too.
	callsBot = callsBot || len(listedGaps) > 0
	typed, isCommand := command.Parse(text, command.Form{Called: callsBot, Direct: true})
	if isCommand && !typed.OnlyBeginsAQuestion(a.settings) {
		// A command acts on the groups, and must not take the direct chat for one.
		a.group = 0
		return a.runCommand(ctx, typed, store.Message{})
	}
	if len(listedGaps) > 0 && a.mayAnswerGap(text) {
		return a.answerGaps(ctx, text, listedGaps)
	}

	awaited, err := a.tx.AwaitedReply(ctx, a.group, a.sender.ID, a.Time)
	if err != nil {
		return err
	}
	switch {
	case awaited.Topic == store.TopicGroup && a.answersWhichGroup(text, callsBot):
		return a.completeDirectQuestion(ctx, awaited, text)
	case !callsBot:
		return nil
	case a.needsHint(text):
		return a.hintAtUse(ctx, text)
	case awaited.Topic != store.TopicClarification && a.onlyAcknowledgesDirectly(text):
		return nil
	}
	return a.takeDirectQuestion(ctx, text)
}

// isEchoOrAnswered recognises the bot's own post, and a second delivery of a command. A command isn't stored, so only
// its reply shows that it was delivered before.
func (a *arrival) isEchoOrAnswered(ctx context.Context) (bool, error) {
	echo, err := a.isEcho(ctx)
	if err != nil {
		return false, err
	}
	if echo {
		return true, nil
	}
	return a.tx.HasPost(ctx, a.replyCause(a.Chat))
}

// readDirectCall returns the text without the trigger, and reports whether it is for the bot. All that an owner
// writes to a dedicated number is. On their own number the same chat is also their notebook, so there it needs the
// trigger.
func (a *arrival) readDirectCall() (text string, callsBot bool) {
	text, namesBot := a.textWithoutTrigger()
	return text, namesBot || !a.settings.WhatsApp.OwnNumber
}

// needsHint reports whether a call can't be a question: it is a mistyped command, is empty, or has no group to read.
func (a *arrival) needsHint(text string) bool {
	isEmpty := a.Kind == chat.KindText && trigger.SaysNothing(text)
	return isEmpty || command.LooksLikeOne(text) || len(a.settings.Groups) == 0
}

// onlyAcknowledgesDirectly reports whether a message is only a "thanks" or a sticker. A file always asks for something.
func (a *arrival) onlyAcknowledgesDirectly(text string) bool {
	return a.Kind == chat.KindSticker || a.Kind == chat.KindText && a.onlyAcknowledges(text, false)
}

// hintAtUse says what can be done in the direct chat.
func (a *arrival) hintAtUse(ctx context.Context, text string) error {
	lang, err := a.directLanguage(ctx, text)
	if err != nil {
		return err
	}
	hint := phrase.In(lang).Direct.Hint
	if len(a.settings.Groups) == 0 {
		hint = phrase.In(lang).Direct.NoGroup
	}
	post := a.newReply(a.Chat, hint, maxReportChars)
	post.Cause = a.causeOncePerMinute("hint")
	return a.Outbox.Add(ctx, a.tx, post)
}

// causeOncePerMinute names a post that no throttle counts. The outbox takes one post for each cause, so another bot
// can't draw more than one a minute.
func (a *arrival) causeOncePerMinute(purpose string) string {
	return fmt.Sprintf("%s:%s:%d", purpose, a.Chat, a.Time.Truncate(time.Minute).Unix())
}

func (a *arrival) directLanguage(ctx context.Context, text string) (phrase.Lang, error) {
	return language.Choose(ctx, a.tx.Reader, a.settings.Bot, language.Request{Text: text})
}
