package command

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/control"
	"beckon/internal/language"
	"beckon/internal/store"
)

// forgetMe only asks for a confirmation. confirmForget erases.
func (c *Invocation) forgetMe(ctx context.Context) (string, error) {
	err := c.Tx.AwaitReply(ctx, c.Group, c.Sender.ID, store.TopicForget, c.language.Lang, c.ReplyCause, c.Sent)
	if err != nil {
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
	lessons, err := c.Tx.LessonsToForget(ctx, c.Group, c.Sender.ID)
	if err != nil {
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
	text := c.say.Forgotten
	if len(lessons) > 0 {
		text += " " + fmt.Sprintf(c.language.Lessons.Forgotten, len(lessons))
	}
	if c.Settings.Backup.Dir != "" {
		text += " " + c.say.BackupsRemain
	}
	if remains.UntiedNames == 0 {
		return text, nil
	}
	c.reply.Warning = c.remainsWarning(remains)
	text += " " + fmt.Sprintf(c.say.UntiedNames, remains.UntiedNames)
	if remains.Namesake.ID != 0 {
		text += " " + c.say.UntiedNamesake
	}
	return text, nil
}

// remainsWarning tells the owners how to finish what a member's "forget me" could not.
// The shell commands in it hold only IDs and no names, since members choose their own names and the group's.
func (c *Invocation) remainsWarning(remains control.Remains) Warning {
	say := language.ForOwners(c.Settings)
	whatRemains := say.NamesRemain
	if remains.Namesake.ID != 0 {
		erase := fmt.Sprintf("beckon forget --group %s --member \"#%d\"", c.Chat, remains.Namesake.ID)
		whatRemains = fmt.Sprintf(say.NamesakeRemains, erase)
	}
	text := fmt.Sprintf(say.AskedToForget, c.Sender.Display(), c.ChatName) + " " + whatRemains + "\n" +
		fmt.Sprintf(say.ListNames, "beckon members --group "+string(c.Chat))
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
