package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"beckon/internal/control"
	"beckon/internal/document"
	"beckon/internal/library"
	"beckon/internal/store"
)

type documentsCommand struct {
	List   documentsListCommand   `cmd:"" default:"withargs" help:"List the documents."`
	Add    documentsAddCommand    `cmd:"" help:"Add one. It replaces an earlier version with the same name."`
	Remove documentsRemoveCommand `cmd:"" help:"Erase one."`
}

type documentsListCommand struct {
	storedGroupsFlag
	jsonFlag
}

func (c documentsListCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	documents, err := control.Documents(ctx, core.DB.Reader, groups...)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, documents)
	}
	rows := [][]string{{"ID", "ADDED", "GROUP", "BY", "PAGES", "PASSAGES", "NAME"}}
	for _, d := range documents {
		pages := "-"
		if d.Pages > 0 {
			pages = fmt.Sprint(d.Pages)
		}
		rows = append(rows, []string{
			fmt.Sprint(d.ID), formatTime(d.Time), d.Group, describeAuthor(d.Origin),
			pages, fmt.Sprint(d.Passages), d.Name,
		})
	}
	return s.printTable(rows)
}

type documentsAddCommand struct {
	File string `arg:"" help:"A text, Markdown, .docx or PDF file."`
	storedGroupFlag
}

func (c documentsAddCommand) Run(ctx context.Context, s *session) error {
	file, err := readFileToLearn(c.File)
	if err != nil {
		return err
	}
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	added, replaced, err := control.AddDocument(ctx, core.Answerer().Library(), group, file)
	if err != nil {
		return err
	}
	s.printf("Added document %d to %s: %s\n", added.ID, oneLine(added.Group), oneLine(added.Name))
	if replaced != "" {
		s.printf("It replaces the earlier version, %s\n", oneLine(replaced))
	}
	return finishErasing(ctx, core)
}

// readFileToLearn reads only as much past the limit as shows that a file is too large.
func readFileToLearn(path string) (library.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return library.File{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, document.MaxBytes+1))
	return library.File{Name: filepath.Base(path), Data: data}, err
}

type documentsRemoveCommand struct {
	ID int64 `arg:"" help:"Its number in the list."`
	storedGroupsFlag
}

func (c documentsRemoveCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	var removed control.Document
	var found bool
	err = core.DB.Write(ctx, func(tx *store.Tx) (err error) {
		removed, found, err = control.RemoveDocument(ctx, tx, c.ID, groups...)
		return err
	})
	if err != nil {
		return err
	}
	if !found && c.Group != "" {
		return fmt.Errorf(`%s has no document %d; "beckon documents" lists them`, c.Group, c.ID)
	}
	if !found {
		return fmt.Errorf(`there is no document %d; "beckon documents" lists them`, c.ID)
	}
	s.printf("Removed document %d from %s: %s\n", removed.ID, oneLine(removed.Group), oneLine(removed.Name))
	return finishErasing(ctx, core)
}
