package cli

import (
	"context"
	"errors"

	"beckon/internal/config"
	"beckon/internal/setup"
	"beckon/internal/speech"
)

type voiceCommand struct{}

func (voiceCommand) Run(ctx context.Context, s *session) error {
	if !s.hasSettingsFile() {
		return errors.New(`there are no settings yet; run "beckon start" or "beckon init" first`)
	}
	if !s.isInteractive() {
		return errors.New("this command asks questions, so it needs a terminal; " +
			"without one, copy the settings for [speech] from docs/voice.md")
	}
	// The database is not opened, so this works whether or not the bot runs.
	live, err := config.NewLive(s.home, s.environ, nil)
	if err != nil {
		return err
	}
	worked, err := s.setUpVoice(ctx, live)
	if err != nil {
		return err
	}
	if !worked {
		return errors.New("voice was not set up as asked; the reason is above")
	}
	return nil
}

// offerVoice asks whether to set up the speech programs that are installed and not in use, if there are any.
func (s *session) offerVoice(ctx context.Context, live *config.Live) error {
	settings := live.Current()
	found := speech.Find(s.home, settings.Speech, s.environ)
	if !setup.UsesVoice(settings) || found.FFmpeg == "" || len(found.Unused(settings.Speech)) == 0 {
		return nil
	}
	s.printf("\n")
	wanted, err := s.confirm(ctx, "Set up voice now?")
	if errors.Is(err, errNoAnswer) {
		return nil
	}
	if err != nil {
		return err
	}
	if !wanted {
		return nil
	}
	_, err = s.setUpVoice(ctx, live)
	return err
}
