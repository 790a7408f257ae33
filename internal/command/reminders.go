package command

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/remind"
	"beckon/internal/store"
)

func readNumber(c *Command, words []string) []string {
	if len(words) > 0 {
		if number, err := strconv.ParseInt(strings.Trim(words[0], "#"), 10, 64); err == nil && number > 0 {
			c.number = number
			return words[1:]
		}
	}
	return words
}

func (c *Invocation) remindersIn(ctx context.Context, listed config.Group) ([]store.Reminder, error) {
	group, err := control.StoredGroupID(ctx, c.Tx.Reader, listed)
	if err != nil {
		return nil, err
	}
	return c.Tx.Reminders(ctx, group)
}

func (c *Invocation) listReminders(ctx context.Context) (string, error) {
	return c.describeEachGroup(func(listed config.Group) (string, error) {
		reminders, err := c.remindersIn(ctx, listed)
		if err != nil {
			return "", err
		}
		c.reply.Reminders = append(c.reply.Reminders, reminders...)
		lines := []string{listed.Name + ":"}
		if c.Public {
			lines = nil
		}
		for _, r := range reminders {
			line := remind.Describe(r, listed.Bot.Location, c.language.Lang)
			if r.Member.ID != 0 {
				line += " (" + r.Member.Label() + ")"
			}
			lines = append(lines, line)
			request, found, err := c.Tx.Message(ctx, r.Message)
			if err != nil {
				return "", err
			}
			if found {
				c.reply.Repeats = append(c.reply.Repeats, request)
			}
		}
		if len(reminders) == 0 {
			lines = append(lines, c.language.Reminders.None)
		}
		return strings.Join(lines, "\n"), nil
	})
}

// cancelReminder takes the numbered one or, without a number, the member's only one.
func (c *Invocation) cancelReminder(ctx context.Context) (string, error) {
	say := c.language.Reminders
	var matches []store.Reminder
	for _, listed := range control.Groups(c.Settings, c.scope) {
		reminders, err := c.remindersIn(ctx, listed)
		if err != nil {
			return "", err
		}
		matches = append(matches, slices.DeleteFunc(reminders, func(r store.Reminder) bool {
			return r.ID != c.number && (c.number != 0 || r.Member.ID != c.Sender.ID)
		})...)
	}
	switch {
	case len(matches) != 1:
		return say.Which, nil
	case !c.Owner && matches[0].Member.ID != c.Sender.ID:
		return say.NotYours, nil
	}
	_, err := c.Tx.CancelReminder(ctx, matches[0].ID)
	return fmt.Sprintf(say.Cancelled, matches[0].ID), err
}
