package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/markup"
	"beckon/internal/terminal"
)

const (
	shownDecisions = 5
	// shownArgumentChars lets all the uses of tools behind shownDecisions answers fit in one reply.
	shownArgumentChars = 200
)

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

// describeEachStatus writes a paragraph from the status of every group in scope.
func (c *Invocation) describeEachStatus(
	ctx context.Context, describe func(control.GroupStatus) string,
) (string, error) {
	return c.describeEachGroup(func(group config.Group) (string, error) {
		status, err := control.ReadGroupStatus(ctx, c.Tx.Reader, group)
		if err != nil {
			return "", err
		}
		return describe(status), nil
	})
}

// status gives the uptime, and each group's state and replies so far. Only an owner is told the uptime, which is
// about their computer.
func (c *Invocation) status(ctx context.Context) (string, error) {
	link, err := c.Tx.Link(ctx)
	if err != nil {
		return "", err
	}
	groups, err := c.describeEachStatus(ctx, c.describeStatus)
	if err != nil {
		return "", err
	}
	if !c.Owner {
		return groups, nil
	}
	uptime := max(0, c.Now.Sub(link.Started))
	days, hours, minutes := uptime/day, uptime/time.Hour%24, uptime/time.Minute%60
	return fmt.Sprintf(c.say.Uptime, days, hours, minutes) + "\n" + groups, nil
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
		control.FormatAgainstCap(group.RepliesThisHour, group.HourlyCap),
		control.FormatAgainstCap(group.RepliesToday, group.DailyCap))
	if group.OffBy != "" {
		text += " " + fmt.Sprintf(c.say.SwitchedOffBy, group.OffBy)
	}
	return text + sentenceNaming(c.say.MutedMembers, group.Muted, func(m control.Mute) string { return m.Name })
}

// stats gives each group's counts of messages and answers, and their cost.
func (c *Invocation) stats(ctx context.Context) (string, error) {
	return c.describeEachGroup(func(group config.Group) (string, error) {
		s, err := control.ReadStats(ctx, c.Tx.Reader, group)
		if err != nil {
			return "", err
		}
		counts := fmt.Sprintf(c.say.Stats, s.Name, s.Messages, s.Members, s.Answers, s.Failures, s.CostToday, s.Cost)
		return counts + sentenceNaming(c.say.TopAskers, s.TopAskers, describeAsker), nil
	})
}

func describeAsker(asker control.Asker) string {
	return fmt.Sprintf("%s (%d)", asker.Name, asker.Answers)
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

// why explains why messages were or weren't answered. In a group it repeats none of their words.
func (c *Invocation) why(ctx context.Context) (string, error) {
	decisions, err := c.decisionsToExplain(ctx)
	if err != nil {
		return "", err
	}
	if len(decisions) == 0 {
		return c.say.NoDecisions, nil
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
		uses, err := c.describeToolUses(ctx, d)
		if err != nil {
			return "", err
		}
		lines[i] += uses
	}
	return strings.Join(lines, "\n"), nil
}

// describeToolUses continues a decision's line. A group is told only which tools were used. The owner's direct chat
// also gets the arguments, so that reply is tied to the messages that they draw on, and is erased with them.
func (c *Invocation) describeToolUses(ctx context.Context, d control.Decision) (string, error) {
	if len(d.ToolUses) == 0 {
		return "", nil
	}
	if c.Public {
		return " (" + strings.Join(toolNames(d.ToolUses), ", ") + ")", nil
	}
	sources, err := c.Tx.ToolUseSources(ctx, d.ID)
	if err != nil {
		return "", err
	}
	c.reply.Repeats = append(c.reply.Repeats, sources...)
	var lines strings.Builder
	for _, use := range d.ToolUses {
		lines.WriteString("\n- " + use.Name)
		if use.Arguments != "" {
			lines.WriteString(" " + asInlineCode(markup.Cut(use.Arguments, shownArgumentChars)))
		}
		lines.WriteString(": " + use.Outcome)
	}
	return lines.String(), nil
}

// toolNames names each tool once, in the order of first use.
func toolNames(uses []control.ToolUse) []string {
	var names []string
	for _, use := range uses {
		if !slices.Contains(names, use.Name) {
			names = append(names, use.Name)
		}
	}
	return names
}

// asInlineCode keeps a text from being read as WhatsApp's formatting, or as further lines of the reply.
func asInlineCode(text string) string {
	text = strings.ReplaceAll(terminal.Printable(text), "`", "'")
	return "`" + strings.Join(strings.Fields(text), " ") + "`"
}

// decisionsToExplain returns those about the member's message that the command replies to, or else the latest.
func (c *Invocation) decisionsToExplain(ctx context.Context) ([]control.Decision, error) {
	if c.Quoted.ID == 0 || c.Quoted.FromBot() {
		return control.Why(ctx, c.Tx.Reader, control.Groups(c.Settings, c.scope), shownDecisions, false)
	}
	recorded, err := c.Tx.DecisionsOn(ctx, c.Quoted)
	if err != nil {
		return nil, err
	}
	return control.Explain(*c.scope, recorded), nil
}
