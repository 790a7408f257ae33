package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"beckon/internal/control"
	"beckon/internal/store"
)

type gapsCommand struct {
	List    gapsListCommand    `cmd:"" default:"withargs" help:"List them, the most asked first."`
	Answer  gapsAnswerCommand  `cmd:"" help:"Answer one. The answer becomes a note in its group."`
	Dismiss gapsDismissCommand `cmd:"" help:"Close one without an answer."`
}

type gapsListCommand struct {
	storedGroupsFlag
	jsonFlag
}

func (c gapsListCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	gaps, err := control.Gaps(ctx, core.DB.Reader, groups...)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, gaps)
	}
	rows := [][]string{{"ID", "ASKERS", "LAST ASKED", "GROUP", "WHY", "QUESTION"}}
	for _, g := range gaps {
		why := "unanswered"
		if g.ThumbsDown {
			why = "thumbs-down"
		}
		rows = append(rows, []string{
			fmt.Sprint(g.ID), fmt.Sprint(g.Askers), formatTime(g.LastAsked), g.Group, why, g.Questions[0],
		})
		for _, question := range g.Questions[1:] {
			rows = append(rows, []string{"", "", "", "", "", question})
		}
	}
	return s.printTable(rows)
}

type gapsAnswerCommand struct {
	ID   int64    `arg:"" help:"Its number in the list."`
	Text []string `arg:"" help:"The answer, best as a whole sentence."`
	storedGroupsFlag
}

func (c gapsAnswerCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	secrets := core.Answerer().Infer.Secrets()
	var saved control.Note
	err = core.DB.Write(ctx, func(tx *store.Tx) (err error) {
		saved, err = control.AnswerGap(ctx, tx, c.ID, strings.Join(c.Text, " "), secrets, groups...)
		return err
	})
	if err != nil {
		return withGapRemedy(err, c.Group)
	}
	s.printf("Gap %d is answered by note %d in %s, with the title: %s\n",
		c.ID, saved.ID, oneLine(saved.Group), oneLine(saved.Title))
	return finishErasing(ctx, core)
}

type gapsDismissCommand struct {
	ID int64 `arg:"" help:"Its number in the list."`
	storedGroupsFlag
}

func (c gapsDismissCommand) Run(ctx context.Context, s *session) error {
	core, groups, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	err = core.DB.Write(ctx, func(tx *store.Tx) error { return control.DismissGap(ctx, tx, c.ID, groups...) })
	if err != nil {
		return withGapRemedy(err, c.Group)
	}
	s.printf("Dismissed gap %d.\n", c.ID)
	return finishErasing(ctx, core)
}

// withGapRemedy adds to the error for an unknown number where to look it up. The group is empty if none was named.
func withGapRemedy(err error, group string) error {
	if !errors.Is(err, control.ErrNoSuchGap) {
		return err
	}
	if group != "" {
		return fmt.Errorf(`%w in %s; "beckon gaps" lists them`, err, group)
	}
	return fmt.Errorf(`%w; "beckon gaps" lists them`, err)
}
