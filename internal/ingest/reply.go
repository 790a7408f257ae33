package ingest

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/markup"
	"beckon/internal/store"
)

const (
	// maxReportChars limits a reply in the owner's direct chat, where a list may be long.
	maxReportChars = 20000
	// maxLongChars limits a reply that may be long. It is within WhatsApp's own limit.
	maxLongChars = 60000
	// maxPersonalReplies is how many replies to personal commands a member gets in an hour.
	maxPersonalReplies = 6
	// maxMutedReplies is the same for a muted member. It is enough for "forget me" and its confirmation.
	maxMutedReplies = 2
)

// tellGroup queues a command's reply in the group where it was typed.
func (a *arrival) tellGroup(
	ctx context.Context, invocation command.Invocation, reply command.Reply, message store.Message,
) error {
	allowed, err := a.mayHaveReply(ctx, invocation)
	if err != nil {
		return err
	}
	if !allowed {
		return nil
	}
	post := a.newReply(a.Chat, reply.Group, maxCharsOf(reply, a.listed.Bot.MaxReplyChars))
	post.Kind = replyKind(invocation)
	if reply.IsConfirmation {
		post.Text = a.listed.Bot.Prefix + reply.Group
	}
	// A remark would be dropped while the bot is off, and a confirmation waits.
	if reply.IsConfirmation && post.Kind == store.PostRemark {
		post.Kind = store.PostConfirmation
	}
	// A post that quotes an erased message is never sent, and this command erases its own message.
	if !invocation.Erases() {
		post.Quoted = message.ID
	}
	return a.queueReply(ctx, post, reply)
}

// replyKind decides which switches hold back a command's reply in the group.
func replyKind(invocation command.Invocation) store.PostKind {
	switch {
	case invocation.Owner:
		return store.PostCommand
	case invocation.ForAdmins():
		return store.PostAdminCommand
	}
	return store.PostRemark
}

// mayHaveReply limits the replies to the commands that always run. No throttle may keep a member from their own data,
// or an admin from the switch.
func (a *arrival) mayHaveReply(ctx context.Context, invocation command.Invocation) (bool, error) {
	switch {
	case invocation.Owner:
		return true, nil
	case invocation.Personal():
		return a.mayHavePersonalReply(ctx)
	case invocation.Switches():
		return a.mayHaveSwitchReply(ctx)
	}
	return true, nil
}

// mayHavePersonalReply reports whether a member may have one more reply to a personal command.
func (a *arrival) mayHavePersonalReply(ctx context.Context) (bool, error) {
	if a.isStale() {
		return false, nil
	}
	muted, err := a.tx.IsMuted(ctx, a.group, a.sender.ID, a.now)
	if err != nil {
		return false, err
	}
	commands, err := a.tx.CountCommands(ctx, a.group, a.sender.ID, a.now.Add(-time.Hour))
	if err != nil {
		return false, err
	}
	if muted {
		return commands <= maxMutedReplies, nil
	}
	return commands <= maxPersonalReplies, nil
}

// tellOwner queues the part of a command's reply that is for the owner's direct chat, if there is one.
func (a *arrival) tellOwner(ctx context.Context, reply command.Reply) error {
	if reply.Direct == "" {
		return nil
	}
	return a.queueReply(ctx, a.newReply(a.ownerChat(), reply.Direct, maxCharsOf(reply, maxReportChars)), reply)
}

func maxCharsOf(reply command.Reply, usual int) int {
	if reply.IsLong {
		return max(usual, maxLongChars)
	}
	return usual
}

// queueReply queues a command's post, and ties it to the messages, reminders and lessons whose words it repeats.
// Erasing one of those then erases the post too.
func (a *arrival) queueReply(ctx context.Context, post store.Post, reply command.Reply) error {
	post.Repeats = reply.Repeats
	if err := a.Outbox.Add(ctx, a.tx, post); err != nil {
		return err
	}
	for _, reminder := range reply.Reminders {
		if err := a.tx.AddReminderPost(ctx, reminder, post.Cause); err != nil {
			return err
		}
	}
	if err := a.tx.AddProposals(ctx, post.Cause, reply.Proposals); err != nil {
		return err
	}
	if err := a.tx.AddGapPost(ctx, reply.Gaps, post.Cause, false); err != nil {
		return err
	}
	return a.tx.AddLessonPost(ctx, reply.Lessons, post.Cause)
}

// ownerChat is the direct chat for a reply to the owner who sent this message.
func (a *arrival) ownerChat() chat.Address {
	if a.settings.WhatsApp.OwnNumber {
		return chat.PhoneAddress(a.account.Phone)
	}
	return chat.PhoneAddress(a.sender.Phone)
}

func (a *arrival) newReply(to chat.Address, text string, maxChars int) store.Post {
	return store.Post{
		Cause: a.replyCause(to), Kind: store.PostCommand, Chat: to,
		Text: markup.Cut(a.listed.Bot.Prefix+text, maxChars), Expires: a.now.Add(a.listed.Bot.StaleAfter),
	}
}

// replyCause names the reply to this command in one chat. The outbox takes one post for each cause.
func (a *arrival) replyCause(to chat.Address) string {
	return fmt.Sprintf("command:%s:%s:%s", a.Chat, a.ID, to)
}
