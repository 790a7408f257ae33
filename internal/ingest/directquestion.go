package ingest

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/library"
	"beckon/internal/store"
	"beckon/internal/throttle"
	"beckon/internal/trigger"
)

// directLifetime is how long a question in a direct chat is kept, and its answer with it.
const directLifetime = 2 * time.Hour

// directSubject is the group that a question in a direct chat is about.
type directSubject struct {
	// id is zero while the group is unknown, and bot then has the general settings.
	id  chat.GroupID
	bot config.Bot
}

// takeDirectQuestion stores an owner's question with its file, and queues it or asks which group it is about.
// The text is without the trigger.
func (a *arrival) takeDirectQuestion(ctx context.Context, text string) error {
	quoted, quotedAbout, err := a.findQuotedTurn(ctx)
	if err != nil {
		return err
	}
	about, rest, err := a.chooseSubject(ctx, text, quotedAbout)
	if err != nil {
		return err
	}
	off, err := a.tx.IsOff(ctx, about.id)
	if err != nil {
		return err
	}
	if off {
		return nil
	}
	// The model never sees what was said about another group.
	if quotedAbout.ID != 0 && quotedAbout.ID != about.id {
		quoted = 0
	}
	message, err := a.storeDirectMessage(ctx, rest, quoted)
	if err != nil {
		return err
	}
	if message.ID == 0 {
		return nil // It was delivered before.
	}
	reason, err := a.checkDirectThrottles(ctx, about.bot)
	if err != nil {
		return err
	}
	a.tx.OnCommit(func() { a.Log.Info("decided", "about", about.id, "message", message.ID, "reason", reason) })
	if reason != chat.Queued {
		return a.Outbox.Decline(ctx, a.tx, a.Chat, message, reason)
	}
	return a.queueDirectQuestion(ctx, message, about)
}

func (a *arrival) queueDirectQuestion(ctx context.Context, message store.Message, about directSubject) error {
	if err := a.tx.EndAwaitedReply(ctx, a.group, a.sender.ID); err != nil {
		return err
	}
	question := store.Question{Group: a.group, About: about.id, Message: message.ID, Asked: a.Time}
	if about.id != 0 {
		a.tx.OnCommit(a.Questions.Ring)
		return a.addQuestion(ctx, question, store.QuestionOpen)
	}
	if err := a.addQuestion(ctx, question, store.QuestionAnswered); err != nil {
		return err
	}
	lang, err := a.directLanguage(ctx, message.Typed())
	if err != nil {
		return err
	}
	return a.askWhichGroup(ctx, message.ID, lang, a.replyCause(a.Chat))
}

// findQuotedTurn returns the stored message that this one replies to, and the group that that was about. Either may
// be zero.
func (a *arrival) findQuotedTurn(ctx context.Context) (chat.MessageID, store.Group, error) {
	if a.Quote.ID == "" {
		return 0, store.Group{}, nil
	}
	quoted, found, err := a.tx.FindMessage(ctx, a.group, a.Quote.ID, store.Anyone)
	if err != nil {
		return 0, store.Group{}, err
	}
	question := quoted.ID
	if !found || quoted.FromBot() {
		// The outbox still knows the question of an answer that has been erased.
		origin, err := a.tx.PostOrigin(ctx, a.Quote.ID)
		if err != nil {
			return 0, store.Group{}, err
		}
		question = origin.Answers
	}
	about, err := a.tx.GroupAskedAbout(ctx, question)
	return quoted.ID, about, err
}

// chooseSubject picks the group that the text names, or else that of the turn which it replies to, or else that of the
// last question. It also returns the text without a name that only stands before it.
func (a *arrival) chooseSubject(
	ctx context.Context, text string, quotedAbout store.Group,
) (about directSubject, rest string, err error) {
	listed, rest, found := a.settings.GroupNamedIn(text)
	// The model needs a name that is part of the sentence, as in "who is in Family?", or that is all of it.
	if a.Kind == chat.KindText && (!a.settings.IsHeadedByGroupName(text) || !trigger.HasWords(rest)) {
		rest = text
	}
	if !found {
		earlier := quotedAbout
		// Members can read what is learned, so a file never goes to a group that the owner didn't choose for it.
		isToLearn := a.Kind == chat.KindDocument && library.IsHandedOver(rest)
		if earlier.ID == 0 && !isToLearn {
			if earlier, err = a.tx.GroupLastAskedAbout(ctx, a.group); err != nil {
				return directSubject{}, "", err
			}
		}
		listed, found = a.settings.ListedAs(earlier.Name, earlier.Address)
	}
	if !found {
		return directSubject{bot: a.settings.Bot}, rest, nil
	}
	id, err := a.tx.EnsureGroup(ctx, listed.Name, listed.Address)
	return directSubject{id: id, bot: listed.Bot}, rest, err
}

// storeDirectMessage stores the message with the given words for what its sender typed. The ID is zero if it has been
// stored before.
func (a *arrival) storeDirectMessage(ctx context.Context, typed string, quoted chat.MessageID) (store.Message, error) {
	var err error
	if a.group, err = a.tx.EnsureDirectChat(ctx, a.Chat); err != nil {
		return store.Message{}, err
	}
	if a.sender, err = a.ensureMember(ctx, a.Sender); err != nil {
		return store.Message{}, err
	}
	message := a.withTyped(store.Message{
		Group: a.group, Sender: a.sender, Source: a.Source, ExternalID: a.ID, Time: a.Time, Kind: a.Kind,
		Quoted: quoted, Forwarded: a.Forwarded, Expires: a.now.Add(directLifetime),
	}, typed)
	if message.ID, err = a.tx.AddMessage(ctx, message); err != nil {
		return store.Message{}, err
	}
	if message.ID == 0 {
		return message, nil
	}
	a.tx.OnCommit(a.Erasures.Ring) // It must learn when the message expires.
	if err := a.noteMissingQuote(ctx, message); err != nil {
		return store.Message{}, err
	}
	if len(a.Media) == 0 {
		return message, nil
	}
	return message, a.tx.AddAttachment(ctx, message.ID, a.Media, false)
}

// withTyped gives a message the arrival's content, with other words for what its sender typed.
func (a *arrival) withTyped(message store.Message, typed string) store.Message {
	message.Preview = a.Preview
	message.IsCard = a.IsCard
	if a.IsCard {
		message.Text = a.Text
		message.Caption = typed
		return message
	}
	message.Text = typed
	return message
}

// checkDirectThrottles holds the direct chat to a group's limits, with a count of its own. Within the cooldown, a few
// follow-ups in a row are still heard. It sets the arrival's turn.
func (a *arrival) checkDirectThrottles(ctx context.Context, bot config.Bot) (chat.Reason, error) {
	limits := limitsOf(bot)
	usage, err := a.tx.Usage(ctx, a.group, a.sender.ID, a.now, bot.Location)
	if err != nil {
		return "", err
	}
	last, err := a.tx.LastQuestion(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return "", err
	}
	if !limits.IsCoolingDown(last.Asked, a.Time) {
		return limits.Check(usage, a.Time), nil
	}
	// No one else writes here, so what comes after an answer follows it up, whether or not it quotes it.
	followUp := throttle.FollowUp{LastTurn: last.Turn, LastAsked: last.Asked, QuotesLastAnswer: usage.Open == 0}
	a.turn = followUp.Turn(a.Time)
	if followUp.SkipsCooldowns(usage, a.Time) {
		limits.Cooldown = 0
		limits.GroupCooldown = 0
	}
	return limits.Check(usage, a.Time), nil
}
