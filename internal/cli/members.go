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
	historyFlag
	jsonFlag
}

type memberLine struct {
	ID       chat.MemberID `json:"id"`
	Name     string        `json:"name"`
	Number   string        `json:"number,omitempty"`
	NameOnly bool          `json:"name_only"`
	Messages int           `json:"messages"`
}

func (c membersListCommand) Run(ctx context.Context, s *session) error {
	core, history, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	speakers, err := core.DB.Speakers(ctx, history.ID)
	if err != nil {
		return err
	}
	lines, rows := []memberLine{}, [][]string{{"ID", "MESSAGES", "ACCOUNT", "NAME"}}
	for _, speaker := range speakers {
		line := memberLine{ID: speaker.ID, Name: speaker.Display(), NameOnly: !speaker.HasAccount()}
		if line.Messages, err = core.DB.CountMessagesBy(ctx, history.ID, speaker.ID); err != nil {
			return err
		}
		account := "number hidden"
		if speaker.Phone != "" {
			line.Number, account = "+"+speaker.Phone, "+"+speaker.Phone
		} else if line.NameOnly {
			account = "name only"
		}
		lines, rows = append(lines, line), append(rows, []string{fmt.Sprintf("#%d", line.ID), strconv.Itoa(line.Messages), account, line.Name})
	}
	if c.JSON {
		return printJSON(s.out, lines)
	}
	return s.printTable(rows)
}

type membersLinkCommand struct {
	Name   string `arg:"" help:"The name in the export."`
	Member string `arg:"" help:"The member's number, name or #ID."`
	historyFlag
}

func (c membersLinkCommand) Run(ctx context.Context, s *session) error {
	core, history, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	err = core.DB.Write(ctx, func(tx *store.Tx) error {
		named, found, err := tx.NamedMember(ctx, history.ID, c.Name)
		switch {
		case err != nil:
			return err
		case !found:
			return fmt.Errorf(`nothing was imported under the name %q; "beckon members" lists the names`, c.Name)
		case named.HasAccount():
			return fmt.Errorf("%q is tied to %s already", c.Name, named.Display())
		}
		member, err := c.findMember(ctx, tx, history.ID, named)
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
	// The member may have asked to be forgotten.
	return core.Janitor().Finish(ctx)
}

// findMember takes a number even if it has no messages, as after "forget me".
func (c membersLinkCommand) findMember(ctx context.Context, tx *store.Tx, group chat.GroupID, named store.Member) (store.Member, error) {
	if phone, err := config.ParsePhone(c.Member); err == nil {
		return tx.EnsureMember(ctx, chat.Person{Phone: phone})
	}
	speakers, err := tx.Speakers(ctx, group)
	if err != nil {
		return store.Member{}, err
	}
	speaker, err := control.FindSpeaker(slices.DeleteFunc(speakers, func(s store.Speaker) bool { return s.ID == named.ID }), c.Member)
	return speaker.Member, err
}
