package cli

import (
	"context"
	"strings"

	"beckon/internal/answer"
	"beckon/internal/control"
)

type askCommand struct {
	Text  []string `arg:"" help:"The question."`
	Group string   `help:"Answer with this group's persona and history (default: the only group, else none)."`
	jsonFlag
}

func (c askCommand) Run(ctx context.Context, s *session) error {
	question := strings.TrimSpace(strings.Join(c.Text, " "))
	if err := answer.CheckQuestion(question); err != nil {
		return err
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
	text, err := core.Answerer().Ask(ctx, group.Bot, groupID, question)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, struct {
			Text string `json:"text"`
		}{text})
	}
	s.printf("%s\n", printable(text))
	return nil
}
