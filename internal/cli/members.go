package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

type membersCommand struct {
	List membersListCommand `cmd:"" default:"withargs" help:"List who has messages in a group."`
	Link membersLinkCommand `cmd:"" help:"Tie an imported name to a member, for good."`
}

type membersListCommand struct {
	storedGroupFlag
	jsonFlag
}

func (c membersListCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	speakers, err := core.DB.Speakers(ctx, group.ID)
	if err != nil {
		return err
	}
	lines, err := control.DescribeSpeakers(ctx, core.DB.Reader, group.ID, speakers)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, lines)
	}
	rows := [][]string{{"ID", "MESSAGES", "ACCOUNT", "NAME"}}
	for _, line := range lines {
		id := fmt.Sprintf("#%d", line.ID)
		rows = append(rows, []string{id, strconv.Itoa(line.Messages), line.Account(), line.Name})
	}
	return s.printTable(rows)
}

type membersLinkCommand struct {
	Name   string `arg:"" help:"The name in the export."`
	Member string `arg:"" help:"The member's number, name or #ID."`
	storedGroupFlag
}

func (c membersLinkCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	err = core.DB.Write(ctx, func(tx *store.Tx) error {
		named, found, err := tx.NamedMember(ctx, group.ID, c.Name)
		if err != nil {
			return err
		}
		if !found {
			return fmt.Errorf(`nothing was imported under the name %q; "beckon members" lists the names`, c.Name)
		}
		if named.HasAccount() {
			return fmt.Errorf("%q is tied to %s already", c.Name, named.Display())
		}
		member, err := c.findMember(ctx, tx, group.ID, named)
		if err != nil {
			return err
		}
		tx.OnCommit(func() {
			s.printf("The messages of %s are now those of %s.\n", oneLine(named.Name), oneLine(member.Display()))
		})
		return tx.MergeMember(ctx, named.ID, member.ID)
	})
	if err != nil {
		return err
	}
	// If the member has asked to be forgotten, the messages that are now theirs must be erased too.
	return core.Janitor().Finish(ctx)
}

// findMember finds the member to whom an imported name is to be tied. A number is accepted even if it has
// no messages, as after "forget me".
func (c membersLinkCommand) findMember(
	ctx context.Context, tx *store.Tx, group chat.GroupID, named store.Member,
) (store.Member, error) {
	if phone, err := config.ParsePhone(c.Member); err == nil {
		return tx.EnsureMember(ctx, chat.Person{Phone: phone})
	}
	speakers, err := tx.Speakers(ctx, group)
	if err != nil {
		return store.Member{}, err
	}
	others := slices.DeleteFunc(speakers, func(s store.Speaker) bool { return s.ID == named.ID })
	speaker, err := control.FindSpeaker(others, c.Member)
	return speaker.Member, err
}
