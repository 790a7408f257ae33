package cli

import (
	"strings"

	"beckon/internal/config"
)

type initCommand struct {
	Preset config.Preset `default:"assistant" enum:"assistant,community,observer" help:"What the bot is for: ${enum}."`
	Name   []string      `help:"The bot's name. Repeat it for each spelling; each becomes a trigger."`
}

func (c initCommand) Run(s *session) error {
	if err := config.Init(s.home, c.Preset, c.Name); err != nil {
		return err
	}
	settings, err := config.Load(s.home, s.environ)
	if err != nil {
		return err
	}
	s.printf("The settings are in %s, and the persona beside them.\n"+
		"Members will call the bot with %s. Next, run \"beckon setup\" or \"beckon start\".\n",
		s.home.Settings(), strings.Join(settings.Bot.Triggers, " or "))
	return nil
}
