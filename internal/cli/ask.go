package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"beckon/internal/control"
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
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	group, err := control.FindStoredGroup(ctx, core.DB.Reader, core.Settings.Current(), c.Group)
	if err != nil {
		if c.Group != "" {
			return err
		}
		// No group was named and there is no single one, so the general settings apply, with no history.
		group.Bot = core.Settings.Current().Bot
	}
	// A listed group with nothing stored yet has a negative ID, and Ask takes zero for no group.
	groupID := max(group.ID, 0)
	answer, err := core.Answerer().Ask(ctx, group.Bot, groupID, question)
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
