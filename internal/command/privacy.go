package command

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

// forgetMe only asks for a confirmation. confirmForget erases.
func (c *Invocation) forgetMe(ctx context.Context) (string, error) {
	if err := c.Tx.AwaitReply(ctx, c.Group, c.Sender.ID, store.TopicForget, c.ReplyCause, c.Sent); err != nil {
		return "", err
	}
	return c.say.ConfirmForget, nil
}

// confirmForget erases what the member wrote up to their "yes", and tells them of imported messages that it
// could not reach.
func (c *Invocation) confirmForget(ctx context.Context) (string, error) {
	if err := c.Tx.EndAwaitedReply(ctx, c.Group, c.Sender.ID); err != nil {
		return "", err
	}
	if err := c.Tx.ForgetUntil(ctx, c.Group, c.Sender.ID, c.Sent, c.Now); err != nil {
		return "", err
	}
	// The first batch is usually all of it. The janitor finishes a long history.
	if err := c.Tx.SweepForgotten(ctx); err != nil {
		return "", err
	}
	remains, err := control.FindRemains(ctx, c.Tx.Reader, c.Group, c.Sender)
	if err != nil {
		return "", err
	}
	if remains.UntiedNames == 0 {
		return c.say.Forgotten, nil
	}
	c.reply.Warning = c.remainsWarning(remains)
	text := c.say.Forgotten + " " + fmt.Sprintf(c.say.UntiedNames, remains.UntiedNames)
	if remains.Namesake.ID != 0 {
		text += " " + c.say.UntiedNamesake
	}
	return text, nil
}

// remainsWarning tells the owners how to finish what a member's "forget me" could not.
// The shell commands in it hold only IDs and no names, since members choose their own names and the group's.
func (c *Invocation) remainsWarning(remains control.Remains) Warning {
	text := fmt.Sprintf("%s asked me to forget them in %s. ", c.Sender.Display(), c.ChatName)
	if remains.Namesake.ID != 0 {
		text += fmt.Sprintf("Messages that were imported under the same name remain, since anyone can take a name. "+
			"If they are this member's, erase them with: beckon forget --group %s --member \"#%d\"\n",
			c.Chat, remains.Namesake.ID)
	} else {
		text += "Imported messages remain under names that are tied to no one. " +
			"If one is theirs, erase its messages with \"beckon forget --member\".\n"
	}
	text += fmt.Sprintf("This lists the names: beckon members --group %s", c.Chat)
	// A member can repeat the command, so the owners hear of each member once a day.
	topic := fmt.Sprintf("forgotten:%d:%d:%s", c.Group, c.Sender.ID, c.Now.Format(time.DateOnly))
	return Warning{Topic: topic, Text: text}
}

func (c *Invocation) declineForget(ctx context.Context) (string, error) {
	if err := c.Tx.EndAwaitedReply(ctx, c.Group, c.Sender.ID); err != nil {
		return "", err
	}
	return c.say.NothingErased, nil
}

func (c *Invocation) optOut(ctx context.Context) (string, error) {
	if err := c.Tx.OptOut(ctx, c.Group, c.Sender.ID, c.Sent); err != nil {
		return "", err
	}
	return c.say.OptedOut, nil
}

func (c *Invocation) optIn(ctx context.Context) (string, error) {
	if err := c.Tx.OptIn(ctx, c.Group, c.Sender.ID, c.Sent); err != nil {
		return "", err
	}
	return c.say.OptedIn, nil
}
