package cli

import (
	"context"
	"errors"
	"strings"

	"beckon/internal/setup"
)

// offerBrowser asks where a new folder should be set up.
func (s *session) offerBrowser(ctx context.Context) (inBrowser bool, err error) {
	s.printf("Welcome to Beckon. A few questions set it up; Ctrl-C stops, and the next start goes on from there.\n")
	err = s.ask(ctx, "Answer them in a browser, or in this terminal?", "browser", func(answer string) error {
		switch strings.ToLower(answer) {
		case "b", "browser":
			inBrowser = true
			return nil
		case "t", "terminal":
			return nil
		}
		return errors.New("type browser or terminal")
	})
	return inBrowser, err
}

// setUpPurpose asks for a preset and a name, and writes the settings.
func (s *session) setUpPurpose(ctx context.Context) error {
	purposes := setup.Purposes()
	options := make([]string, len(purposes))
	for i, purpose := range purposes {
		options[i] = string(purpose.Preset) + ": " + purpose.Description
	}
	chosen, err := s.choose(ctx, "What is it for?", options...)
	if err != nil {
		return err
	}
	purpose := purposes[chosen]
	s.printf("\nMembers call the bot with @ and its name. Put commas between spellings.\n")
	return s.ask(ctx, "The bot's name", purpose.Names, func(answer string) error {
		return purpose.Save(s.home, answer)
	})
}
