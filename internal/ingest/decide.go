package ingest

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/store"
	"beckon/internal/throttle"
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
	call, err := a.readAddressing(ctx, message)
	if err != nil {
		return err
	}
	if a.optedOut && call.ignored != "" {
		return nil
	}
	reason, err := a.chooseReason(ctx, call, message)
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
		Awaited: call.awaited.Topic, AwaitedFor: call.awaited.Question,
	}
	switch reason {
	case chat.Command:
		return a.countAndRunCommand(ctx, *call.command, message, question)
	case chat.Queued:
		if call.awaited.Topic != "" {
			if err := a.tx.EndAwaitedReply(ctx, a.group, a.sender.ID); err != nil {
				return err
			}
		}
		a.tx.OnCommit(a.Questions.Ring)
		return a.tx.AddQuestion(ctx, question, a.sender.ID, store.QuestionOpen, a.now)
	default:
		return a.Outbox.Decline(ctx, a.tx, a.Chat, message, reason)
	}
}

// countAndRunCommand runs a command. A member's counts as an answer, so that it can't be used to flood the room.
func (a *arrival) countAndRunCommand(ctx context.Context, typed command.Command, message store.Message, question store.Question) error {
	if !a.isOwner() && !typed.Personal() {
		if err := a.tx.AddQuestion(ctx, question, a.sender.ID, store.QuestionAnswered, a.now); err != nil {
			return err
		}
	}
	return a.runCommand(ctx, typed, message)
}

func (a *arrival) chooseReason(ctx context.Context, call addressing, message store.Message) (chat.Reason, error) {
	if call.ignored != "" {
		return call.ignored, nil
	}
	stray, err := a.mayBeAStrayComment(ctx, message)
	if err != nil {
		return "", err
	}
	switch {
	case stray:
		return chat.PostUnknown, nil
	case call.command != nil && !a.sender.HasAccount():
		return chat.NotAnOwner, nil
	case call.command != nil && call.command.Personal():
		return chat.Command, nil
	case a.isStale():
		return chat.Stale, nil
	case call.command != nil && a.isOwner():
		return chat.Command, nil
	case a.optedOut:
		return chat.OptedOut, nil
	case call.command == nil:
		return a.checkAdmission(ctx, call)
	case !call.command.ForAnyone():
		return chat.NotAnOwner, nil
	}
	reason, err := a.checkAdmission(ctx, call)
	if reason == chat.Queued {
		return chat.Command, err
	}
	return reason, err
}

func (a *arrival) isStale() bool { return a.now.Sub(a.Time) > a.listed.Bot.StaleAfter }

// checkAdmission gives the reason to refuse a call, or chat.Queued.
func (a *arrival) checkAdmission(ctx context.Context, call addressing) (chat.Reason, error) {
	bot := a.listed.Bot
	off, err := a.tx.IsOff(ctx, a.group)
	if err != nil {
		return "", err
	}
	muted, err := a.tx.IsMuted(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return "", err
	}
	barred, err := a.tx.AccountMayNotPost(ctx, a.Chat)
	if err != nil {
		return "", err
	}
	switch {
	case !a.settings.MaySend(a.listed):
		return chat.Observing, nil
	case barred:
		return chat.AdminsOnly, nil
	case off:
		return chat.SwitchedOff, nil
	case muted:
		return chat.Muted, nil
	case !bot.MayCall(a.sender.Person):
		return chat.NotACaller, nil
	}
	limits := throttle.Limits{HourlyCap: bot.HourlyCap, DailyCap: bot.DailyCap, MaxPending: bot.MaxPending}
	if call.awaited.Topic == "" && (call.command == nil || !call.command.SkipsCooldown()) {
		limits.Cooldown, limits.GroupCooldown = bot.Cooldown, bot.GroupCooldown
	}
	usage, err := a.tx.Usage(ctx, a.group, a.sender.ID, a.now, bot.Location)
	return limits.Check(usage, a.Time), err
}
