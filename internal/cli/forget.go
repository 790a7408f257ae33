package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
)

type forgetCommand struct {
	storedGroupFlag
	Member string `help:"Only what this member wrote and taught: their name, number or #ID (default: everyone's)."`
	Yes    bool   `short:"y" help:"Don't ask first."`
}

func (c forgetCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	member := store.Member{ID: store.Anyone}
	whose := "everyone"
	if c.Member != "" {
		member, err = c.findMember(ctx, core.DB.Reader, group.ID)
		if err != nil {
			return err
		}
		whose = member.Display()
	}
	lessons, err := control.CountLessonsToForget(ctx, core.DB.Reader, group.ID, member.ID)
	if err != nil {
		return err
	}
	what := oneLine(fmt.Sprintf("the messages of %s in %s", whose, group.Name))
	if !lessons.IsZero() {
		what += " and what was taught with them (" + lessons.String() + ")"
	}
	if err := c.confirm(ctx, s, what); err != nil {
		return err
	}
	err = core.DB.Write(ctx, func(tx *store.Tx) error { return control.Forget(ctx, tx, group.Group, member.ID) })
	if err != nil {
		return err
	}
	if err := core.Janitor().Finish(ctx); err != nil {
		return fmt.Errorf("erase the rest, which the bot will do when it next runs: %w", err)
	}
	s.printf("Erased %s. Backups, posted answers and what a provider was sent are out of reach.\n", what)
	if !member.HasAccount() {
		return nil
	}
	remains, err := control.FindRemains(ctx, core.DB.Reader, group.ID, member)
	if err != nil {
		return err
	}
	s.printRemains(remains)
	return nil
}

// printRemains tells of imported messages that were not erased, and may be the member's too.
func (s *session) printRemains(remains control.Remains) {
	if remains.Namesake.ID != 0 {
		s.printf("Messages that were imported under the same name remain. If they are this member's too, "+
			"run this again with --member \"#%d\".\n", remains.Namesake.ID)
	}
	if remains.UntiedNames > 0 {
		s.printf("%d imported names are tied to no one; \"beckon members\" shows whether one is theirs.\n",
			remains.UntiedNames)
	}
}

func (c forgetCommand) findMember(ctx context.Context, db store.Reader, group chat.GroupID) (store.Member, error) {
	speakers, err := db.Speakers(ctx, group)
	if err != nil {
		return store.Member{}, err
	}
	speaker, err := control.FindSpeaker(speakers, c.Member)
	return speaker.Member, err
}

// confirm returns nil only if the owner agrees to the erasure, by --yes or at the terminal.
func (c forgetCommand) confirm(ctx context.Context, s *session, what string) error {
	if c.Yes {
		return nil
	}
	if !s.isInteractive() {
		return fmt.Errorf("this erases %s for good, and no import brings them back; add --yes to do it", what)
	}
	answer, err := s.readLine(ctx, "Erase "+what+" for good? No import brings them back. (yes/no): ", false)
	if err != nil {
		return err
	}
	if !strings.EqualFold(answer, "yes") {
		return errors.New("nothing was erased")
	}
	return nil
}
