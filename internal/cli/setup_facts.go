package cli

import (
	"context"
	"errors"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

// setUpFacts asks for the first notes of each group in which the bot answers.
func (s *session) setUpFacts(ctx context.Context, core *daemon.Core) error {
	for _, listed := range core.Settings.Current().Groups {
		if listed.Bot.Mode != config.ModeReply {
			continue
		}
		s.printf("\nWhat should the bot know in %s? Give it some facts, such as where and when you meet.\n"+
			"Write each on one line.\n", oneLine(listed.Name))
		if err := s.askFacts(ctx, core, listed); err != nil {
			return err
		}
	}
	return nil
}

// askFacts saves one fact after another as a note, until the subject is left empty.
func (s *session) askFacts(ctx context.Context, core *daemon.Core, listed config.Group) error {
	for {
		title, err := s.readLine(ctx, "A fact's subject (Enter to go on): ", false)
		if err != nil {
			return err
		}
		if title == "" {
			return nil
		}
		text, err := s.readLine(ctx, "The fact: ", false)
		if err != nil {
			return err
		}
		if text == "" {
			continue
		}
		if err := s.saveFact(ctx, core, listed, title, text); err != nil {
			return err
		}
	}
}

// saveFact prints why a fact is refused. That is no error, since the owner can type it again.
func (s *session) saveFact(ctx context.Context, core *daemon.Core, listed config.Group, title, text string) error {
	secrets := core.Answerer().Infer.Secrets()
	var replaced []control.Note
	err := core.DB.Write(ctx, func(tx *store.Tx) (err error) {
		_, replaced, err = control.AddNote(ctx, tx, control.StoredGroup{Group: listed}, title, text, secrets)
		return err
	})
	if _, isRefused := errors.AsType[control.BadInput](err); isRefused {
		s.printf("  %s\n", printable(err.Error()))
		return nil
	}
	if err != nil {
		return err
	}
	s.printf("  Saved as a note.\n")
	for _, old := range replaced {
		s.printf("  It replaces the one that said: %s\n", oneLine(old.Text))
	}
	return nil
}
