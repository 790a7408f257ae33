package command

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/language"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Invocation is a command with where and by whom it was typed.
type Invocation struct {
	Command
	Tx       *store.Tx
	Home     config.Home
	Settings *config.Settings
	Now      time.Time

	Chat     chat.Address
	ChatName string
	// Bot is the chat's own settings if it is listed, else the general ones.
	Bot config.Bot
	// Group is zero outside the listed groups.
	Group  chat.GroupID
	Sender store.Member
	Sent   time.Time
	// ReplyCause names the post that will answer it in the group.
	ReplyCause string
	Owner      bool
	// Admin means that WhatsApp lists the sender's account as an admin of this listed group.
	Admin bool
	// Public means that the reply will be posted in the group, and not in the owner's direct chat.
	Public bool
	// Message is the command as the history has it. Its ID is zero if it isn't stored.
	Message store.Message
	// Secrets returns the strings that nothing stored may hold.
	Secrets func() []string
	// Quoted is the message replied to, and Target the member replied to or mentioned. Either may be zero.
	Quoted store.Message
	Target store.Member

	// language has the phrases for the reply, and say is its part for commands.
	language phrase.Table
	say      phrase.Commands
	// scope is the group that the command acts on, or nil for all groups.
	scope control.Scope
	// reply collects what a handler has to say besides its text.
	reply Reply
}

// Reply is what to say to a command.
type Reply struct {
	// Group is for the group that it was typed in, and Direct for the owner's direct chat.
	Group, Direct string
	// Repeats are the messages, Reminders the reminders and Lessons the lessons whose words the text repeats.
	Repeats   []store.Message
	Reminders []store.Reminder
	Lessons   []store.Lesson
	// IsConfirmation marks a text that confirms or proposes a change, and so is never cut.
	IsConfirmation bool
	// Proposals are the changes that the sender's yes to the text will make.
	Proposals []store.Proposal
	// Gaps are the numbers of the gaps that a reply to the text may answer.
	Gaps []int64
	// IsLong lets the text pass the usual limit of a reply, since a list is of no use in part.
	IsLong bool
	// Warning is for all of the owners, whoever typed the command. It may be zero.
	Warning Warning
}

// Warning is a text that the owners get once for its topic.
type Warning struct{ Topic, Text string }

// Run carries the command out in its transaction.
func (c *Invocation) Run(ctx context.Context) (Reply, error) {
	lang, err := language.Choose(ctx, c.Tx.Reader, c.Bot, language.Request{
		Group: c.Group, Text: c.spelling, Spelled: c.spelledIn, Asked: c.asked,
	})
	if err != nil {
		return Reply{}, err
	}
	c.language = phrase.In(lang)
	c.say = c.language.Commands
	if objection := c.setScope(); objection != "" {
		return c.replyWith(objection), nil
	}
	text, err := c.run(c, ctx)
	if err != nil {
		return Reply{}, err
	}
	return c.replyWith(text), nil
}

// replyWith completes the reply with a text, for the group or for the owner's direct chat.
func (c *Invocation) replyWith(text string) Reply {
	switch {
	case !c.Public:
		c.reply.Direct = text
	case c.private:
		c.reply.Group = c.say.SentDirectly
		c.reply.Direct = text
	default:
		c.reply.Group = text
	}
	return c.reply
}

// setScope finds the groups that the command acts on. If the command can't run as it was typed, setScope returns
// the text that says why.
func (c *Invocation) setScope() (objection string) {
	listed, isListed := c.Settings.Listed(c.Chat)
	takesGroupName := !c.Chat.IsGroup() && !c.anywhere
	switch {
	case c.mayNameMember() && takesGroupName:
		return c.setScopeOfMute()
	case c.rest != "" && !takesGroupName && !c.mayNameMember() && !c.readsRest:
		if c.hasBadMuteLength() {
			return c.say.MuteLength
		}
		return c.usageHint()
	case isListed:
		c.scope = &listed
	case c.anywhere:
		// The command needs no group.
	case c.personal && !c.Chat.IsGroup():
		return c.say.OnlyInGroup
	case c.Chat.IsGroup():
		return fmt.Sprintf(c.say.NotListed, c.ChatName)
	case c.rest != "" && !c.readsRest:
		named, err := c.Settings.FindGroup(c.rest)
		if err != nil {
			return fmt.Sprintf(c.say.NoSuchGroup, c.rest) + "\n" + c.usage(c.verb)
		}
		c.scope = &named
	}
	return ""
}

// describeScope names the scope for use in a sentence, such as "here" or "in Book club".
func (c *Invocation) describeScope() string {
	switch {
	case c.scope == nil:
		return c.say.Everywhere
	case c.Public:
		return c.say.Here
	}
	return fmt.Sprintf(c.say.In, c.scope.Name)
}

// formatTime writes a time for the chat, with its date unless that is today's.
func (c *Invocation) formatTime(t time.Time) string {
	t = t.In(c.Bot.Location)
	if t.Format(time.DateOnly) == c.Now.In(c.Bot.Location).Format(time.DateOnly) {
		return t.Format("15:04")
	}
	return t.Format("2006-01-02 15:04")
}
