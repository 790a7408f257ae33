package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"beckon/internal/store"
	"beckon/internal/transcript"
)

type askCommand struct {
	Text  []string `arg:"" help:"The question."`
	Group string   `help:"Answer with this group's persona and history (default: the only group, else none)."`
	jsonFlag
}

func (c askCommand) Run(ctx context.Context, s *session) error {
	question := strings.TrimSpace(strings.Join(c.Text, " "))
	if question == "" {
		return errors.New("the question is empty")
	}
	if length := utf8.RuneCountInString(question); length > transcript.MaxChars {
		return fmt.Errorf("the question has %d characters, and the limit is %d", length, transcript.MaxChars)
	}
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	settings := core.Settings.Current()
	bot, group := settings.Bot, store.Group{}
	if c.Group != "" || len(settings.Groups) == 1 {
		listed, err := settings.FindGroup(c.Group)
		if err != nil {
			return err
		}
		if group, _, err = core.DB.FindGroup(ctx, listed.Name, listed.Address); err != nil {
			return err
		}
		bot = listed.Bot
	}
	answer, err := core.Answerer().Ask(ctx, bot, group.ID, question)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, struct {
			Text string `json:"text"`
		}{answer})
	}
	s.printf("%s\n", printable(answer))
	return nil
}
