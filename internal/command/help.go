package command

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/phrase"
)

// help lists the commands that the sender may use.
func (c *Invocation) help(context.Context) (string, error) {
	lines := []string{fmt.Sprintf(c.say.HowToCall, strings.Join(c.Bot.Triggers, " / "))}
	var forOwners, forAdmins []string
	for _, e := range table() {
		switch {
		case e.answers != "":
			// "Yes" and "no" are explained by the question that they answer.
		case e.forAnyone:
			lines = append(lines, c.usage(e.verb))
		default:
			forOwners = append(forOwners, c.usage(e.verb))
		}
		if e.forAdmins {
			forAdmins = append(forAdmins, c.usage(e.verb))
		}
	}
	switch {
	case c.Owner:
		lines = append(lines, "", c.say.ForOwners)
		lines = append(lines, forOwners...)
	case c.Admin && c.Bot.AdminCommands:
		lines = append(lines, "", c.say.ForAdmins)
		lines = append(lines, forAdmins...)
	}
	return strings.Join(lines, "\n"), nil
}

// usage is a command's line in the help.
func (c *Invocation) usage(verb phrase.Verb) string {
	return "!" + c.say.Verbs[verb][0] + c.say.Help[verb]
}

// usageHint is the reply to a command whose arguments were not understood.
func (c *Invocation) usageHint() string {
	return fmt.Sprintf(c.say.Usage, c.usage(c.verb))
}
