package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"beckon/internal/control"
	"beckon/internal/store"
)

type notesCommand struct {
	List   notesListCommand   `cmd:"" default:"withargs" help:"List the notes."`
	Add    notesAddCommand    `cmd:"" help:"Add one. It replaces a note with the same title."`
	Remove notesRemoveCommand `cmd:"" help:"Erase one."`
}

type notesListCommand struct {
	storedGroupsFlag
	jsonFlag
}

func (c notesListCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	notes, err := control.Notes(ctx, core.DB.Reader, groups...)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, notes)
	}
	rows := [][]string{{"ID", "SAVED", "GROUP", "BY", "TITLE", "TEXT"}}
	for _, n := range notes {
		rows = append(rows, []string{
			fmt.Sprint(n.ID), formatTime(n.Time), n.Group, describeAuthor(n.Origin), n.Title, n.Text,
		})
	}
	return s.printTable(rows)
}

// describeAuthor begins with the rank, so that no member can pass for an organiser by their choice of name.
func describeAuthor(origin control.Origin) string {
	if !origin.Organiser {
		return "member " + origin.Author
	}
	return "organiser " + cmp.Or(origin.Author, "(an owner)")
}

type notesAddCommand struct {
	Title string   `arg:"" help:"Its subject, such as \"Gate code\"."`
	Text  []string `arg:"" help:"What the bot is to know."`
	storedGroupFlag
}

func (c notesAddCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	secrets := core.Answerer().Infer.Secrets()
	var added control.Note
	var replaced []control.Note
	err = core.DB.Write(ctx, func(tx *store.Tx) (err error) {
		added, replaced, err = control.AddNote(ctx, tx, group, c.Title, strings.Join(c.Text, " "), secrets)
		return err
	})
	if err != nil {
		return err
	}
	s.printf("Saved note %d in %s.\n", added.ID, oneLine(added.Group))
	for _, old := range replaced {
		s.printf("It replaces note %d, which said: %s\n", old.ID, oneLine(old.Text))
	}
	return finishErasing(ctx, core)
}

type notesRemoveCommand struct {
	ID int64 `arg:"" help:"Its number in the list."`
	storedGroupsFlag
}

func (c notesRemoveCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	var removed control.Note
	var found bool
	err = core.DB.Write(ctx, func(tx *store.Tx) (err error) {
		removed, found, err = control.RemoveNote(ctx, tx, c.ID, groups...)
		return err
	})
	if err != nil {
		return err
	}
	if !found && c.Group != "" {
		return fmt.Errorf(`%s has no note %d; "beckon notes" lists them`, c.Group, c.ID)
	}
	if !found {
		return fmt.Errorf(`there is no note %d; "beckon notes" lists them`, c.ID)
	}
	s.printf("Removed note %d from %s: %s\n", removed.ID, oneLine(removed.Group), oneLine(removed.Title))
	return finishErasing(ctx, core)
}
