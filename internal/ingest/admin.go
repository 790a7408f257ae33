package ingest

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/command"
)

// maxSwitchReplies is how many commands an admin may type in an hour and still have a switch or a mute confirmed.
const maxSwitchReplies = 12

// mayUse reports whether the sender's rank allows a command that is not for everyone.
func (a *arrival) mayUse(ctx context.Context, typed command.Command) (bool, error) {
	if a.isOwner() {
		return true, nil
	}
	if !typed.ForAdmins() || !a.listed.Bot.AdminCommands {
		return false, nil
	}
	return a.isAdmin(ctx)
}

// chooseAdminCommandReason returns chat.Command if someone who is no owner may run one of the owners' commands now,
// and otherwise the reason why not. The admins' own switch doesn't count, or they couldn't switch the bot on again.
func (a *arrival) chooseAdminCommandReason(ctx context.Context, addressed addressing) (chat.Reason, error) {
	mayUse, err := a.mayUse(ctx, *addressed.command)
	if err != nil {
		return "", err
	}
	if !mayUse {
		return chat.NotAnOwner, nil
	}
	off, err := a.tx.IsOffByOwner(ctx, a.group)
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
	// An admin most needs to mute someone when that member has used up the cap.
	if addressed.command.Switches() {
		return chat.Command, nil
	}
	if reason, err = a.checkThrottles(ctx, addressed); err != nil {
		return "", err
	}
	if reason != chat.Queued {
		return reason, nil
	}
	return chat.Command, nil
}

// mayHaveSwitchReply reports whether an admin may have one more switch or mute confirmed.
func (a *arrival) mayHaveSwitchReply(ctx context.Context) (bool, error) {
	commands, err := a.tx.CountCommands(ctx, a.group, a.sender.ID, a.now.Add(-time.Hour))
	return commands <= maxSwitchReplies, err
}
