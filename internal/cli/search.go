package cli

import (
	"context"
	"strings"
	"time"

	"beckon/internal/recall"
)

type searchCommand struct {
	Query []string `arg:"" help:"A question, or some words."`
	historyFlag
	Limit limit `default:"10" help:"How many messages to show."`
	jsonFlag
}

func (c searchCommand) Run(ctx context.Context, s *session) error {
	core, history, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	zone := history.Bot.Location
	hits, err := core.Recaller(core.DB).Search(ctx, recall.Query{
		Group: history.ID, Text: strings.Join(c.Query, " "), Now: time.Now(), Zone: zone, Limit: int(c.Limit),
	})
	if err == nil && len(hits) == 0 && !c.JSON {
		s.printf("Nothing found.\n")
	}
	for _, hit := range hits {
		if !c.JSON {
			s.printf("%s  %s: %s\n", moment(hit.Time.In(zone)), oneLine(hit.Sender.Display()), oneLine(hit.Text))
		} else if err := printJSON(s.out, history.Line(hit)); err != nil {
			return err
		}
	}
	return err
}
