package cli

import "context"

type logoutCommand struct{}

func (logoutCommand) Run(ctx context.Context, s *session) error {
	bot, err := s.claimLink(ctx)
	if err != nil {
		return err
	}
	if !bot.Link.Linked() {
		s.printf("No number is linked.\n")
		return nil
	}
	if err := bot.Link.Logout(ctx); err != nil {
		return err
	}
	s.printf("Unlinked. History is kept; \"beckon login\" links again.\n")
	return nil
}
