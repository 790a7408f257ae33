package command

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
)

const shownDecisions = 5

// describeEachGroup writes a paragraph for every group in scope.
func (c *Invocation) describeEachGroup(describe func(config.Group) (string, error)) (string, error) {
	var paragraphs []string
	for _, group := range control.Groups(c.Settings, c.scope) {
		paragraph, err := describe(group)
		if err != nil {
			return "", err
		}
		paragraphs = append(paragraphs, paragraph)
	}
	if len(paragraphs) == 0 {
		return c.say.NoGroups, nil
	}
	return strings.Join(paragraphs, "\n"), nil
}

func (c *Invocation) describeEachStatus(ctx context.Context, describe func(control.GroupStatus) string) (string, error) {
	return c.describeEachGroup(func(group config.Group) (string, error) {
		status, err := control.ReadGroupStatus(ctx, c.Tx.Reader, group)
		return describe(status), err
	})
}

func (c *Invocation) status(ctx context.Context) (string, error) {
	link, err := c.Tx.Link(ctx)
	if err != nil {
		return "", err
	}
	up := max(0, c.Now.Sub(link.Started))
	groups, err := c.describeEachStatus(ctx, c.describeStatus)
	return fmt.Sprintf(c.say.Uptime, up/(24*time.Hour), up/time.Hour%24, up/time.Minute%60) + "\n" + groups, err
}

func (c *Invocation) describeStatus(group control.GroupStatus) string {
	state := c.say.StateOn
	switch {
	case group.Mode == config.ModeObserve:
		state = c.say.StateObserving
	case group.AdminsOnly && !group.Off:
		state = c.language.Reasons[chat.AdminsOnly]
	case !group.OffUntil.IsZero():
		state = c.say.StateOff + " (→ " + c.formatTime(group.OffUntil) + ")"
	case group.Off:
		state = c.say.StateOff
	}
	text := fmt.Sprintf(c.say.Status, group.Name, state,
		control.OutOf(group.RepliesThisHour, group.HourlyCap), control.OutOf(group.RepliesToday, group.DailyCap))
	return text + sentenceNaming(c.say.MutedMembers, group.Muted, func(m control.Mute) string { return m.Name })
}

func (c *Invocation) stats(ctx context.Context) (string, error) {
	return c.describeEachGroup(func(group config.Group) (string, error) {
		s, err := control.ReadStats(ctx, c.Tx.Reader, group)
		return fmt.Sprintf(c.say.Stats, s.Name, s.Messages, s.Members, s.Answers, s.Failures, s.CostToday, s.Cost) +
			sentenceNaming(c.say.TopAskers, s.TopAskers, func(a control.Asker) string { return fmt.Sprintf("%s (%d)", a.Name, a.Answers) }), err
	})
}

// sentenceNaming is a further sentence that names some items, or nothing if there are none.
func sentenceNaming[T any](sentence string, items []T, name func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return " " + fmt.Sprintf(sentence, strings.Join(names, ", "))
}

// why quotes no message, so that erasing one needn't reach its reply.
func (c *Invocation) why(ctx context.Context) (string, error) {
	decisions, err := c.decisionsToExplain(ctx)
	if err != nil || len(decisions) == 0 {
		return c.say.NoDecisions, err
	}
	lines := make([]string, len(decisions))
	for i, d := range decisions {
		lines[i] = fmt.Sprintf("%s %s - %s", c.formatTime(d.Time), d.Sender, c.language.Reasons[d.Reason])
		if c.scope == nil {
			lines[i] = d.Group + ", " + lines[i]
		}
		if !c.Public && d.Detail != "" {
			lines[i] += " (" + d.Detail + ")"
		}
	}
	return strings.Join(lines, "\n"), nil
}

func (c *Invocation) decisionsToExplain(ctx context.Context) ([]control.Decision, error) {
	if c.Quoted.ID == 0 || c.Quoted.FromBot() {
		return control.Why(ctx, c.Tx.Reader, control.Groups(c.Settings, c.scope), shownDecisions, false)
	}
	recorded, err := c.Tx.DecisionsOn(ctx, c.Quoted)
	return control.Explain(*c.scope, recorded), err
}
