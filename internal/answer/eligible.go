package answer

import (
	"context"
	"errors"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// maxAttempts stops a question that brings the process down from doing so for ever.
const maxAttempts = 8

var (
	// errChanged puts a question back in line, where it is dropped or begun afresh.
	errChanged = errors.New("the question or its surroundings changed while it was being answered")
	// errErasing has a question wait, since its prompt could hold messages that are about to be erased.
	errErasing = errors.New("the group's history is being erased")
)

// checkEligible gives the reason to drop a question because of what changed while it waited. It is
// empty if the question may be answered.
func checkEligible(
	ctx context.Context, db store.Reader, settings *config.Settings, q leasedQuestion,
) (chat.Reason, error) {
	reason, err := reasonForSilence(ctx, db, settings, q.address, q.groupToRead())
	if err != nil {
		return "", err
	}
	if reason != "" {
		return reason, nil
	}
	if q.message.ID == 0 {
		return chat.Withdrawn, nil
	}
	if reason, err = reasonToIgnoreAsker(ctx, db, q.listed.Bot, q.message); err != nil {
		return "", err
	}
	// A catch-up that has begun is finished, however long it takes.
	isStale := q.Steps == 0 && db.Now().Sub(q.Asked) > q.listed.Bot.StaleAfter
	switch {
	case reason != "":
		return reason, nil
	case isStale:
		return chat.Stale, nil
	case q.Attempts > maxAttempts:
		return chat.GaveUp, nil
	}
	return "", nil
}

// reasonForSilence says why the bot may not answer in a chat now, or is empty.
func reasonForSilence(
	ctx context.Context, db store.Reader, settings *config.Settings, address chat.Address, group chat.GroupID,
) (chat.Reason, error) {
	if address.IsDirect() {
		return outbox.ReasonForDirectSilence(ctx, db, settings, address, group)
	}
	listed, isListed := settings.Listed(address)
	if !isListed {
		return chat.Unlisted, nil
	}
	if !settings.MaySend(listed) {
		return chat.Observing, nil
	}
	mayNotPost, err := db.AccountMayNotPost(ctx, address)
	if err != nil {
		return "", err
	}
	if mayNotPost {
		return chat.AdminsOnly, nil
	}
	off, err := db.IsOff(ctx, group)
	if err != nil {
		return "", err
	}
	if off {
		return chat.SwitchedOff, nil
	}
	return "", nil
}

// reasonToIgnoreAsker says why a question's sender may no longer call the bot, or is empty.
func reasonToIgnoreAsker(
	ctx context.Context, db store.Reader, bot config.Bot, question store.Message,
) (chat.Reason, error) {
	muted, err := db.IsMuted(ctx, question.Group, question.Sender.ID, db.Now())
	if err != nil {
		return "", err
	}
	if muted {
		return chat.Muted, nil
	}
	// A notification's sender was let in by the name that it showed, which isn't stored with the message.
	if question.Source != chat.SourcePhone && !bot.MayCall(question.Sender.Person) {
		return chat.NotACaller, nil
	}
	return "", nil
}

// checkStillWanted is called after slow work, before anything goes to a model or a speech engine. It returns
// errChanged if the bot was silenced meanwhile, or the question or another of these messages was erased or edited.
func (a *Answerer) checkStillWanted(ctx context.Context, c Conversation, others ...store.Message) error {
	if !c.isInChat() {
		return nil
	}
	erasing, err := a.DB.HasForgotten(ctx, c.Group)
	if err != nil {
		return err
	}
	if erasing {
		return errErasing
	}
	if err := a.checkAnnouncementsOpen(ctx, a.DB.Reader, c); err != nil {
		return err
	}
	reason, err := reasonForSilence(ctx, a.DB.Reader, a.Infer.Settings.Current(), c.ReplyTo, c.Group)
	if err != nil {
		return err
	}
	if reason != "" {
		return errChanged
	}
	return checkUnchanged(ctx, a.DB.Reader, append([]store.Message{c.Question}, others...))
}

// checkUnchanged returns errChanged if one of the messages has been erased or edited since it was read.
func checkUnchanged(ctx context.Context, db store.Reader, messages []store.Message) error {
	unchanged, err := db.Unchanged(ctx, messages...)
	if err != nil {
		return err
	}
	if !unchanged {
		return errChanged
	}
	return nil
}
