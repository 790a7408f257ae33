package ingest

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// decide records why a stored message is or isn't answered, and acts on that.
func (a *arrival) decide(ctx context.Context, message store.Message) error {
	if a.isPast {
		return nil
	}
	// An edit doesn't say which announcement its message is under.
	if a.Action == chat.Edit {
		announcement, err := a.tx.CommentedOn(ctx, message.ID)
		if err != nil {
			return err
		}
		a.placeUnder(announcement)
	}
	addressed, err := a.readAddressing(ctx, message)
	if err != nil {
		return err
	}
	addressed, err = a.callOncePerAlbum(ctx, addressed, message)
	if err != nil {
		return err
	}
	// The ordinary talk of a member who opted out leaves no record at all.
	if a.optedOut && addressed.ignored != "" {
		return nil
	}
	if addressed.command != nil {
		if err := a.tx.MarkCommand(ctx, message.ID); err != nil {
			return err
		}
		if err := a.closeCallBeforeCommand(ctx, addressed.follows); err != nil {
			return err
		}
	}
	reason, err := a.chooseReason(ctx, addressed, message)
	if err != nil {
		return err
	}
	decision, err := a.tx.AddDecision(ctx, message, reason, a.now)
	if err != nil {
		return err
	}
	if reason != chat.NotCalled {
		a.tx.OnCommit(func() { a.Log.Info("decided", "group", a.group, "message", message.ID, "reason", reason) })
	}
	question := store.Question{
		Group: a.group, Message: message.ID, Decision: decision, Asked: a.Time,
		Awaited: addressed.awaited.Topic, AwaitedFor: addressed.awaited.Question, AwaitedLang: addressed.awaited.Lang,
		IsBare: addressed.isBare,
	}
	if addressed.isBare {
		question.NotBefore = a.endOfBareCallWait()
	}
	switch reason {
	case chat.Command:
		return a.countAndRunCommand(ctx, *addressed.command, message, question)
	case chat.Queued:
		if err := a.queueQuestion(ctx, question, addressed.follows); err != nil {
			return err
		}
		return a.awaitAlbum(ctx, message)
	case chat.LongExchange:
		return a.endLongExchange(ctx, message)
	default:
		return a.Outbox.Decline(ctx, a.tx, a.Chat, message, reason)
	}
}

// queueQuestion hands a question to the workers that answer. It takes the place of the bare call that it follows,
// unless that has been answered.
func (a *arrival) queueQuestion(ctx context.Context, question store.Question, follows store.BareCall) error {
	if question.Awaited != "" {
		if err := a.tx.EndAwaitedReply(ctx, a.group, a.sender.ID); err != nil {
			return err
		}
	}
	a.tx.OnCommit(a.Questions.Ring)
	if follows.IsUnanswered {
		return a.tx.ReplaceBareCall(ctx, follows, question)
	}
	if follows.Question != 0 {
		if err := a.endBareCall(ctx, follows.Message); err != nil {
			return err
		}
	}
	return a.addQuestion(ctx, question, store.QuestionOpen)
}

// addQuestion stores a call that was accepted, so that it counts under the throttles.
func (a *arrival) addQuestion(ctx context.Context, question store.Question, state store.QuestionState) error {
	if err := a.tx.AddQuestion(ctx, question, a.sender.ID, state, a.now); err != nil {
		return err
	}
	if a.turn == 0 {
		return nil
	}
	return a.tx.SetTurn(ctx, question.Message, a.turn)
}

// chooseReason returns chat.Command for a command to run, chat.Queued for a question to answer, and otherwise
// the reason to do neither.
func (a *arrival) chooseReason(ctx context.Context, addressed addressing, message store.Message) (chat.Reason, error) {
	if addressed.ignored != "" {
		return addressed.ignored, nil
	}
	stray, err := a.mayBeAStrayComment(ctx, message)
	if err != nil {
		return "", err
	}
	switch {
	case stray:
		return chat.PostUnknown, nil
	case addressed.command != nil:
		return a.chooseCommandReason(ctx, addressed)
	case a.isStale():
		return chat.Stale, nil
	case a.optedOut:
		return chat.OptedOut, nil
	}
	return a.checkAdmission(ctx, addressed)
}

// chooseCommandReason returns chat.Command if the command may run, and otherwise the reason why not.
func (a *arrival) chooseCommandReason(ctx context.Context, addressed addressing) (chat.Reason, error) {
	switch {
	case !a.sender.HasAccount():
		// A notification gives only a name, which anyone can take.
		return chat.NotAnOwner, nil
	case addressed.command.Personal():
		return chat.Command, nil
	case a.isStale():
		return chat.Stale, nil
	case a.isOwner():
		return chat.Command, nil
	case a.optedOut:
		return chat.OptedOut, nil
	case !addressed.command.ForAnyone():
		return a.chooseAdminCommandReason(ctx, addressed)
	}
	reason, err := a.checkAdmission(ctx, addressed)
	if err != nil {
		return "", err
	}
	if reason != chat.Queued {
		return reason, nil
	}
	return chat.Command, nil
}

// checkAdmission checks the group's mode, the switches and the throttles. It returns the reason to refuse
// the sender an answer, or chat.Queued.
func (a *arrival) checkAdmission(ctx context.Context, addressed addressing) (chat.Reason, error) {
	off, err := a.tx.IsOff(ctx, a.group)
	if err != nil {
		return "", err
	}
	reason, err := a.reasonForSilence(ctx, off)
	if err != nil {
		return "", err
	}
	if reason != "" {
		return reason, nil
	}
	if !a.listed.Bot.MayCall(a.sender.Person) {
		return chat.NotACaller, nil
	}
	return a.checkThrottles(ctx, addressed)
}

// reasonForSilence says why the bot may not speak to the sender in this group now, or is empty.
func (a *arrival) reasonForSilence(ctx context.Context, off bool) (chat.Reason, error) {
	muted, err := a.tx.IsMuted(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return "", err
	}
	mayNotPost, err := a.tx.AccountMayNotPost(ctx, a.Chat)
	if err != nil {
		return "", err
	}
	switch {
	case !a.settings.MaySend(a.listed):
		return chat.Observing, nil
	case mayNotPost:
		return chat.AdminsOnly, nil
	case off:
		return chat.SwitchedOff, nil
	case muted:
		return chat.Muted, nil
	}
	return "", nil
}
