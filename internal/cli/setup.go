package cli

import (
	"context"
	"strings"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// setUpSettings asks for a preset and a name, unless there are settings already.
func (s *session) setUpSettings(ctx context.Context) error {
	if s.hasSettingsFile() {
		return nil
	}
	s.printf("Welcome to Beckon. A few questions set it up; Ctrl-C stops, and the next start goes on from there.\n")
	presets := []config.Preset{config.PresetAssistant, config.PresetCommunity, config.PresetObserver}
	chosen, err := s.choose(ctx, "What is it for?",
		"assistant: friends or family, on your own number",
		"community: a larger group, on a second number kept for the bot",
		"observer: only listen, through an Android phone's notifications, with a local model")
	if err != nil {
		return err
	}
	suggestion := "Beckon"
	if presets[chosen] == config.PresetAssistant {
		suggestion = "Claude, קלוד"
	}
	s.printf("\nMembers call the bot with @ and its name. Put commas between spellings.\n")
	return s.ask(ctx, "The bot's name", suggestion, func(answer string) error {
		var names []string
		for name := range strings.SplitSeq(answer, ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
		return config.Init(s.home, presets[chosen], names)
	})
}

// setUp walks through what a bot with settings still lacks. Each step saves its answer.
func (s *session) setUp(ctx context.Context, bot *daemon.Bot) error {
	settings := bot.Settings.Current()
	if settings.WhatsApp.Enabled {
		if err := s.setUpLink(ctx, bot); err != nil {
			return err
		}
	}
	if len(settings.Groups) == 0 {
		if err := s.markModelPending(); err != nil {
			return err
		}
		if err := s.setUpFirstGroup(ctx, bot, settings); err != nil {
			return err
		}
	}
	if settings.LacksOwner() {
		if err := s.setUpOwner(ctx, bot); err != nil {
			return err
		}
	}
	if !s.isModelPending() {
		if s.isVoicePending() {
			return s.setUpOptionalSteps(ctx, bot.Core)
		}
		return nil
	}
	if err := s.setUpModel(ctx, bot.Core); err != nil {
		return err
	}
	if settings.Phone.Enabled {
		if err := s.confirmPhone(ctx, bot); err != nil {
			return err
		}
	}
	if err := s.setUpOptionalSteps(ctx, bot.Core); err != nil {
		return err
	}
	s.printReady(bot.Settings.Current())
	return nil
}

// setUpOptionalSteps asks for what the bot can answer without.
func (s *session) setUpOptionalSteps(ctx context.Context, core *daemon.Core) error {
	if err := s.setUpFirstVoice(ctx, core.Settings); err != nil {
		return err
	}
	return s.setUpFacts(ctx, core)
}

// setUpFirstGroup lists a group that is heard through the link or, without one, through the phone.
func (s *session) setUpFirstGroup(ctx context.Context, bot *daemon.Bot, settings *config.Settings) error {
	switch {
	case settings.WhatsApp.Enabled:
		return s.setUpGroups(ctx, bot)
	case settings.Phone.Enabled:
		return s.setUpPhone(ctx)
	}
	return nil
}

// setUpLink links a number if none is linked.
func (s *session) setUpLink(ctx context.Context, bot *daemon.Bot) error {
	if bot.Link.Linked() {
		return nil
	}
	s.printf("\nBeckon is an unofficial client, and WhatsApp may ban a number that uses one. " +
		"See the README before you link a number that you can't lose.\n")
	return s.pair(ctx, bot, "")
}

func (s *session) printReady(settings *config.Settings) {
	s.printf("\nAll set. The settings and the persona are in %s.\n", s.home)
	for _, group := range settings.Groups {
		if question := setup.FirstQuestion(group.Bot); question != "" {
			s.printf("Try it in %s: %s\n", oneLine(group.Name), question)
		}
	}
	s.printf("\n")
}
