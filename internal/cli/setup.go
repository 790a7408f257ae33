package cli

import (
	"context"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// setUp walks through what a bot with settings still lacks. Each step saves its answer.
func (s *session) setUp(ctx context.Context, bot *daemon.Bot) error {
	endSetup, err := bot.BeginSetup(ctx)
	if err != nil {
		return err
	}
	defer endSetup()
	progress, err := setup.ReadProgress(ctx, s.home, bot.Settings.Current(), bot.DB.Reader)
	if err != nil {
		return err
	}
	for _, state := range progress {
		if !state.Required || state.Done {
			continue
		}
		if err := s.takeRequiredStep(ctx, bot, state.Step); err != nil {
			return err
		}
	}
	if progress.Lacks(setup.StepModel) {
		return s.finishFirstSetup(ctx, bot)
	}
	if setup.OptionalStepsPending.IsSet(s.home) {
		return s.setUpOptionalSteps(ctx, bot.Core)
	}
	return nil
}

func (s *session) takeRequiredStep(ctx context.Context, bot *daemon.Bot, step setup.Step) error {
	switch step {
	case setup.StepLink:
		return s.setUpLink(ctx, bot)
	case setup.StepPhone:
		return s.setUpPhone(ctx)
	case setup.StepGroups:
		return s.setUpGroups(ctx, bot)
	case setup.StepOwner:
		return s.setUpOwner(ctx, bot)
	case setup.StepModel:
		return s.setUpModel(ctx, bot.Core)
	default:
		// The purpose is asked for before the settings are opened.
		return nil
	}
}

// finishFirstSetup is what follows the required steps, once only.
func (s *session) finishFirstSetup(ctx context.Context, bot *daemon.Bot) error {
	if bot.Settings.Current().Phone.Enabled {
		if err := s.confirmPhone(ctx, bot); err != nil {
			return err
		}
	}
	return s.setUpOptionalSteps(ctx, bot.Core)
}

// setUpOptionalSteps asks for what the bot can answer without, and says that the set-up is done.
func (s *session) setUpOptionalSteps(ctx context.Context, core *daemon.Core) error {
	if err := setup.OptionalStepsPending.Set(s.home); err != nil {
		return err
	}
	if err := s.setUpFirstVoice(ctx, core.Settings); err != nil {
		return err
	}
	if err := s.setUpFacts(ctx, core); err != nil {
		return err
	}
	if err := setup.OptionalStepsPending.Clear(s.home); err != nil {
		return err
	}
	s.printReady(core.Settings.Current())
	return nil
}

// setUpLink links a number if none is linked.
func (s *session) setUpLink(ctx context.Context, bot *daemon.Bot) error {
	if bot.Link.Linked() {
		return nil
	}
	s.printf("\n%s See the README before you link a number that you can't lose.\n", setup.BanWarning)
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
