package command

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/trigger"
)

// remember saves the command's text as a note, or else the message that it replies to.
func (c *Invocation) remember(ctx context.Context) (string, error) {
	notebook, fact, objection, err := c.openNotebook(ctx)
	if err != nil {
		return "", err
	}
	if objection != "" {
		return objection, nil
	}
	// An erasure that has begun would miss what is stored now, if it had passed the notes already.
	erasing, err := c.Tx.HasForgotten(ctx, notebook.Asker.Message.Group)
	if err != nil {
		return "", err
	}
	if erasing {
		return c.language.Apology, nil
	}
	notebook.Secrets = c.Secrets()
	effect, refused := notebook.Remember(fact, c.Quoted)
	return c.changeNotes(ctx, notebook, effect, refused)
}

// unnote removes the note with a number or a title.
func (c *Invocation) unnote(ctx context.Context) (string, error) {
	notebook, name, objection, err := c.openNotebook(ctx)
	if err != nil {
		return "", err
	}
	if objection != "" {
		return objection, nil
	}
	if name == "" {
		return c.usageHint(), nil
	}
	effect, refused := notebook.Forget(name)
	return c.changeNotes(ctx, notebook, effect, refused)
}

// openNotebook reads the notes of the group that the command is about, and returns the command's text without the
// group's name. If it can't tell which group that is, the objection says so.
func (c *Invocation) openNotebook(ctx context.Context) (notebook tool.Notebook, text, objection string, err error) {
	listed, text, objection := c.groupAndText()
	if objection != "" {
		return tool.Notebook{}, "", objection, nil
	}
	asker := tool.Asker{Bot: listed.Bot, Message: c.Message, IsOwner: c.Owner, IsAdmin: c.Admin, Lang: c.language.Lang}
	if c.Message.ID == 0 {
		// Nothing is stored of a direct message, or of one from an owner who has opted out. So the note has no author.
		asker.Message = store.Message{}
		if asker.Message.Group, err = c.Tx.EnsureGroup(ctx, listed.Name, listed.Address); err != nil {
			return tool.Notebook{}, "", "", err
		}
	}
	notebook = tool.Notebook{Asker: asker, CannotAsk: !c.Public || c.Message.ID == 0}
	if !c.Chat.IsGroup() {
		// The setting is about teaching in the group's own chat.
		notebook.Asker.Bot.Notes = config.Owners
		notebook.GroupPrefix = listed.Name + ": "
	}
	notebook.Notes, err = c.Tx.Lessons(ctx, asker.Message.Group, store.LessonNote)
	return notebook, text, "", err
}

// groupAndText returns the group that the command was typed in, or else the one that its text begins with.
func (c *Invocation) groupAndText() (listed config.Group, text, objection string) {
	if c.scope != nil {
		return *c.scope, c.textWithNames(), ""
	}
	if len(c.Settings.Groups) == 0 {
		return config.Group{}, "", c.say.NoGroups
	}
	// The name must be followed by a colon or by nothing, since a note may well begin with it or have it inside.
	name, rest, _ := strings.Cut(c.text, ":")
	if named, more, found := c.Settings.GroupNamedIn(name); found && more == "" && name != "" {
		return named, strings.TrimSpace(rest), ""
	}
	if len(c.Settings.Groups) == 1 {
		return c.Settings.Groups[0], c.text, ""
	}
	example := "!" + c.say.Verbs[c.verb][0] + " " + c.Settings.Groups[0].Name + ":" + c.say.Help[c.verb]
	return config.Group{}, "", fmt.Sprintf(c.say.Usage, example)
}

// textWithNames is the command's text as the history has it, with names in the place of mentions' digits.
func (c *Invocation) textWithNames() string {
	stored, found := Parse(trigger.Strip(c.Message.Typed(), c.Bot.Triggers), Form{})
	if !found || stored.verb != c.verb {
		return c.text
	}
	return stored.text
}

// changeNotes applies what a notebook prepared, and returns its confirmation or the reason why it can't be done.
func (c *Invocation) changeNotes(
	ctx context.Context, notebook tool.Notebook, effect tool.Effect, objection tool.Objection,
) (string, error) {
	if effect == nil {
		c.reply.Lessons = objection.Shows
		return objection.Text, nil
	}
	refusal, err := effect.Refusal(ctx, c.Tx.Reader, notebook.Asker)
	if err != nil {
		return "", err
	}
	if refusal != "" {
		return refusal, nil
	}
	confirmation, err := effect.Apply(ctx, tool.Commit{Tx: c.Tx, Asker: notebook.Asker})
	if err != nil {
		return "", err
	}
	c.reply.IsConfirmation = true
	c.reply.Lessons = confirmation.Lessons
	c.reply.Repeats = confirmation.Repeats
	if c.Message.ID != 0 {
		c.reply.Repeats = append(c.reply.Repeats, c.Message)
	}
	if confirmation.Awaits == "" {
		return confirmation.Text, nil
	}
	if notebook.CannotAsk {
		toRemove := notebook.CommandToRemove(confirmation.Proposals[0].Lesson)
		return confirmation.Text + "\n" + fmt.Sprintf(c.language.Notes.ToRemove, toRemove), nil
	}
	c.reply.Proposals = confirmation.Proposals
	err = c.Tx.AwaitReply(ctx, c.Group, c.Sender.ID, confirmation.Awaits, c.language.Lang, c.ReplyCause, c.Now)
	if err != nil {
		return "", err
	}
	return confirmation.Text + "\n" + c.language.ReplyYes, nil
}
