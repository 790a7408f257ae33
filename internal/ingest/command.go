package ingest

import (
	"cmp"
	"context"

	"beckon/internal/command"
	"beckon/internal/config"
	"beckon/internal/store"
)

// readCommand parses a text, and settles the doubtful cases by who wrote it.
func (a *arrival) readCommand(ctx context.Context, text string, form command.Form) (command.Command, bool, error) {
	typed, isCommand := command.Parse(text, form)
	if !form.Called {
		return typed, isCommand, nil
	}
	mayUse, err := a.mayUse(ctx, typed)
	if err != nil {
		return command.Command{}, false, err
	}
	if !mayUse {
		// From a member, "@claude why" is a question and not the owners' command.
		return typed, isCommand && !typed.Everyday(), nil
	}
	if isCommand {
		return typed, true, nil
	}
	namesMember, err := typed.NamesMember(ctx, a.tx.Reader, a.group)
	return typed, namesMember, err
}

// countAndRunCommand runs a command in a listed group. A member's command counts as an answer under the
// throttles, so that it can't be used to flood the group. Those that no throttle refuses have their replies limited.
func (a *arrival) countAndRunCommand(
	ctx context.Context, typed command.Command, message store.Message, question store.Question,
) error {
	if !a.isOwner() && !typed.Personal() && !typed.Switches() {
		if err := a.addQuestion(ctx, question, store.QuestionAnswered); err != nil {
			return err
		}
	}
	return a.runCommand(ctx, typed, message)
}

// runCommand runs a command and queues its replies. The message is zero outside the listed groups.
func (a *arrival) runCommand(ctx context.Context, typed command.Command, message store.Message) error {
	invocation, err := a.newInvocation(ctx, typed, message)
	if err != nil {
		return err
	}
	reply, err := invocation.Run(ctx)
	if err != nil {
		return err
	}
	a.tx.OnCommit(a.Erasures.Ring)
	if reply.Group != "" {
		if err := a.tellGroup(ctx, invocation, reply, message); err != nil {
			return err
		}
	}
	if reply.Warning.Text != "" {
		if _, err := a.Outbox.Warn(ctx, a.tx, reply.Warning.Topic, reply.Warning.Text); err != nil {
			return err
		}
	}
	if !invocation.Owner {
		return nil
	}
	return a.tellOwner(ctx, reply)
}

// newInvocation gathers what a command needs to know of where it was typed, and by whom.
func (a *arrival) newInvocation(
	ctx context.Context, typed command.Command, message store.Message,
) (command.Invocation, error) {
	room, _, err := a.tx.Room(ctx, a.Chat)
	if err != nil {
		return command.Invocation{}, err
	}
	invocation := command.Invocation{
		Command: typed, Tx: a.tx, Home: a.Home, Settings: a.settings, Now: a.now,
		Chat: a.Chat, Bot: a.listed.Bot, Group: a.group, Sender: a.sender, Sent: a.Time,

		ChatName:   cmp.Or(a.listed.Name, room.Name, string(a.Chat)),
		ReplyCause: a.replyCause(a.Chat),
		Message:    message,
		Secrets:    a.Secrets,
		Owner:      a.isOwner(),
		Public:     a.isListed && a.listed.Bot.Mode == config.ModeReply,
	}
	if !a.isListed {
		return invocation, nil
	}
	invocation.Admin, err = a.isAdmin(ctx)
	if err != nil {
		return command.Invocation{}, err
	}
	invocation.Quoted, _, err = a.tx.Message(ctx, message.Quoted)
	if err != nil {
		return command.Invocation{}, err
	}
	invocation.Target, err = a.commandTarget(ctx, invocation.Quoted)
	if err != nil {
		return command.Invocation{}, err
	}
	return invocation, nil
}

// commandTarget is the member that a command is about: the first who is mentioned, or else the one replied to.
func (a *arrival) commandTarget(ctx context.Context, quoted store.Message) (store.Member, error) {
	for _, person := range a.Mentions {
		if !a.isBot(person) {
			return a.mentionedMember(ctx, person)
		}
	}
	// The quoted message may not be in the history, but the quote still names its author.
	author := a.Quote.Author
	if quoted.ID == 0 && author.HasAccount() && !author.Is(a.account) {
		return a.mentionedMember(ctx, author)
	}
	return quoted.Sender, nil
}
