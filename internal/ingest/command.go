package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/command"
	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

const (
	// maxReportChars is for the owner's direct chat, where a list may be long.
	maxReportChars = 20000
	// A member gets so many replies to personal commands in an hour. A muted one gets enough to be forgotten.
	maxPersonalReplies, maxMutedReplies = 6, 2
)

// handleUnlisted looks at a message from a chat that isn't listed. Only an owner's command counts, in
// a group or their direct chat, and nothing of it is stored.
func (a *arrival) handleUnlisted(ctx context.Context) error {
	if a.Action != chat.Create || a.Forwarded || a.isFromBot() || a.isStale() {
		return nil
	}
	link, err := a.DB.Link(ctx)
	if err != nil {
		return err
	}
	a.account = link.Account
	direct := slices.Contains(a.settings.OwnerChats(a.account), a.Chat)
	// The chat with oneself is also a notebook, but all that is written to a dedicated number is for the bot.
	words, named := a.textWithoutTrigger()
	called := named || direct && !a.settings.WhatsApp.OwnNumber
	typed, isCommand := command.Parse(words, command.Form{Called: called, Direct: direct})
	if wanted := isCommand && (direct || a.Chat.IsGroup()) || direct && called; !wanted {
		return nil
	}
	if a.sender, _, err = a.DB.FindMember(ctx, a.Sender); err != nil {
		return err
	}
	a.sender.LID, a.sender.Phone = cmp.Or(a.Sender.LID, a.sender.LID), cmp.Or(a.Sender.Phone, a.sender.Phone)
	if !a.isOwner() {
		return nil
	}
	return a.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		if seen, err := tx.HasPost(ctx, a.replyCause(a.ownerChat())); err != nil || seen {
			return err
		}
		if !isCommand {
			return a.tellOwner(ctx, command.Reply{Direct: phrase.For(words).Commands.OnlyCommands})
		}
		return a.runCommand(ctx, typed, store.Message{})
	})
}

// textWithoutTrigger is the text without its trigger, and whether it named the bot.
func (a *arrival) textWithoutTrigger() (string, bool) {
	if rest, found := trigger.Find(a.Text, a.listed.Bot.Triggers); found {
		return rest, true
	}
	if !slices.ContainsFunc(a.Mentions, a.isBot) {
		return a.Text, false
	}
	return mention.ReplaceAllStringFunc(a.Text, func(written string) string {
		if digits := written[1:]; digits == a.account.LID || digits == a.account.Phone {
			return ""
		}
		return written
	}), true
}

func (a *arrival) isOwner() bool { return a.settings.IsOwner(a.sender.Person, a.account) }

// runCommand runs a command and queues what it says. The message is zero outside the listed groups.
func (a *arrival) runCommand(ctx context.Context, typed command.Command, message store.Message) error {
	room, _, err := a.tx.Room(ctx, a.Chat)
	if err != nil {
		return err
	}
	call := command.Invocation{
		Command: typed, Tx: a.tx, Home: a.Home, Settings: a.settings, Now: a.now,
		Chat: a.Chat, ChatName: cmp.Or(a.listed.Name, room.Name, string(a.Chat)), Bot: a.listed.Bot, Owner: a.isOwner(),
		Public: a.isListed && a.listed.Bot.Mode == config.ModeReply, Group: a.group, Sender: a.sender, Sent: a.Time, ReplyCause: a.replyCause(a.Chat),
	}
	if a.isListed {
		if call.Quoted, _, err = a.tx.Message(ctx, message.Quoted); err != nil {
			return err
		}
		if call.Target, err = a.commandTarget(ctx, call.Quoted); err != nil {
			return err
		}
	}
	reply, err := call.Run(ctx)
	if err != nil {
		return err
	}
	a.tx.OnCommit(a.Erasures.Ring)
	if reply.Group != "" {
		if err := a.tellGroup(ctx, call, reply, message); err != nil {
			return err
		}
	}
	if reply.Warning.Text != "" {
		if _, err := a.Outbox.Warn(ctx, a.tx, reply.Warning.Topic, reply.Warning.Text); err != nil {
			return err
		}
	}
	if !call.Owner {
		return nil
	}
	return a.tellOwner(ctx, reply)
}

func (a *arrival) tellGroup(ctx context.Context, call command.Invocation, reply command.Reply, message store.Message) error {
	post := a.newReply(a.Chat, reply.Group, a.listed.Bot.MaxReplyChars)
	if !call.Owner {
		post.Kind = store.PostRemark
	}
	// No throttle may keep a member from their own data, so it is the replies that are rationed.
	if call.Personal() && !call.Owner {
		if allowed, err := a.mayHavePersonalReply(ctx); err != nil || !allowed {
			return err
		}
	}
	// The command may have erased its own message, or be about to.
	if !call.Erases() {
		post.Quoted = message.ID
	}
	return a.queueReply(ctx, post, reply)
}

// queueReply queues a command's post, and ties it to the messages and reminders whose words it has.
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
	return nil
}

// mayHavePersonalReply reports whether a member may have one more reply to a personal command.
func (a *arrival) mayHavePersonalReply(ctx context.Context) (bool, error) {
	muted, err := a.tx.IsMuted(ctx, a.group, a.sender.ID, a.now)
	if err != nil || a.isStale() {
		return false, err
	}
	commands, err := a.tx.CountCommands(ctx, a.group, a.sender.ID, a.now.Add(-time.Hour))
	return commands <= maxMutedReplies || !muted && commands <= maxPersonalReplies, err
}

// commandTarget is the member that a command points at, by a mention or else by a reply.
func (a *arrival) commandTarget(ctx context.Context, quoted store.Message) (store.Member, error) {
	if i := slices.IndexFunc(a.Mentions, func(p chat.Person) bool { return !a.isBot(p) }); i >= 0 {
		return a.mentionedMember(ctx, a.Mentions[i])
	}
	if author := a.Quote.Author; quoted.ID == 0 && author.HasAccount() && !author.Is(a.account) {
		return a.mentionedMember(ctx, author)
	}
	return quoted.Sender, nil
}

func (a *arrival) tellOwner(ctx context.Context, reply command.Reply) error {
	if reply.Direct == "" {
		return nil
	}
	return a.queueReply(ctx, a.newReply(a.ownerChat(), reply.Direct, maxReportChars), reply)
}

// ownerChat is the direct chat for an answer to this owner.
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

func (a *arrival) replyCause(to chat.Address) string {
	return fmt.Sprintf("command:%s:%s:%s", a.Chat, a.ID, to)
}
