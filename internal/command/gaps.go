package command

import (
	"context"
	"fmt"

	"beckon/internal/control"
	"beckon/internal/gap"
)

// listGaps shows the open gaps of the groups in scope, in a message that an owner can reply to.
func (c *Invocation) listGaps(ctx context.Context) (string, error) {
	gaps, err := gap.OpenIn(ctx, c.Tx.Reader, control.Groups(c.Settings, c.scope))
	if err != nil {
		return "", err
	}
	if len(gaps) == 0 {
		return c.language.Gaps.None, nil
	}
	listing, err := gap.List(ctx, c.Tx.Reader, gaps, c.language)
	if err != nil {
		return "", err
	}
	c.reply.Gaps = listing.Numbers
	c.reply.Repeats = listing.Repeats
	return listing.Text, nil
}

// dismissGap closes a gap without an answer.
func (c *Invocation) dismissGap(ctx context.Context) (string, error) {
	if c.number == 0 {
		return c.usageHint(), nil
	}
	gaps, err := gap.OpenIn(ctx, c.Tx.Reader, control.Groups(c.Settings, c.scope))
	if err != nil {
		return "", err
	}
	for _, g := range gaps {
		if g.ID == c.number {
			return fmt.Sprintf(c.language.Gaps.Dismissed, g.ID), c.Tx.CloseGap(ctx, g.ID)
		}
	}
	return fmt.Sprintf(c.language.Gaps.Gone, c.number), nil
}
