package command

import (
	"context"
	"fmt"

	"beckon/internal/control"
	"beckon/internal/store"
)

func (c *Call) forgetMe(ctx context.Context) (string, error) {
	return c.say.ConfirmForget, c.Tx.AddRequest(ctx, c.Group, c.Sender.ID, store.TopicForget, c.ReplyCause, c.Sent)
}

func (c *Call) confirm(ctx context.Context) (string, error) {
	if err := c.Tx.EndRequest(ctx, c.Group, c.Sender.ID); err != nil {
		return "", err
	}
	untied, err := control.Forget(ctx, c.Tx, c.Group, c.Sender)
	if untied > 0 {
		return c.say.Forgotten + " " + fmt.Sprintf(c.say.UntiedNames, untied), err
	}
	return c.say.Forgotten, err
}

func (c *Call) decline(ctx context.Context) (string, error) {
	return c.say.NothingErased, c.Tx.EndRequest(ctx, c.Group, c.Sender.ID)
}

func (c *Call) optOut(ctx context.Context) (string, error) {
	return c.say.OptedOut, c.Tx.OptOut(ctx, c.Group, c.Sender.ID, c.Sent)
}

func (c *Call) optIn(ctx context.Context) (string, error) {
	return c.say.OptedIn, c.Tx.OptIn(ctx, c.Group, c.Sender.ID, c.Sent)
}
