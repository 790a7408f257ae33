package cli

import (
	"context"
	"strings"

	"beckon/internal/library"
	"beckon/internal/phrase"
	"beckon/internal/recall"
)

const maxPassagesShown = 3

type searchCommand struct {
	Query []string `arg:"" help:"A question, or some words."`
	storedGroupFlag
	Limit limit `default:"10" help:"How many messages to show."`
	jsonFlag
}

func (c searchCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	s.advanceRebuild(ctx, core)
	zone := group.Bot.Location
	recaller := core.Recaller(core.DB)
	query := recall.Query{
		Group: group.ID, Text: strings.Join(c.Query, " "), Now: core.DB.Now(), Zone: zone, Limit: int(c.Limit),
	}
	hits, err := recaller.Search(ctx, query)
	if err != nil {
		return err
	}
	if c.JSON {
		for _, hit := range hits {
			if err := printJSON(s.out, group.Line(hit)); err != nil {
				return err
			}
		}
		return nil
	}
	query.Limit = min(query.Limit, maxPassagesShown)
	passages, err := recaller.SearchDocuments(ctx, query)
	if err != nil {
		return err
	}
	if len(hits) == 0 && len(passages) == 0 {
		s.printf("Nothing found.\n")
	}
	for _, hit := range passages {
		s.printf("%s: %s\n", oneLine(library.Place(hit.Passage, phrase.English().Documents)), oneLine(hit.Focus))
	}
	for _, hit := range hits {
		text := hit.TextIn(zone)
		if hit.Preview != "" {
			text += " [preview: " + hit.Preview + "]"
		}
		if hit.Transcript != "" {
			text += " [transcript: " + hit.Transcript + "]"
		}
		s.printf("%s  %s: %s\n", formatTime(hit.Time.In(zone)), oneLine(hit.Sender.Display()), oneLine(text))
	}
	return nil
}
