package answer

import (
	"context"
	"fmt"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	maxQuotes  = 3
	quoteChars = 300
)

// quote answers without a model, with the best matches as they were written.
func (a *Answerer) quote(ctx context.Context, bot config.Bot, question store.Message) (draft, error) {
	say := phrase.For(words(bot, question))
	hits, err := a.search(ctx, bot, question, store.Message{}, maxQuotes)
	if err != nil || len(hits) == 0 {
		return draft{text: bot.Prefix + say.NothingFound}, err
	}
	lines := []string{bot.Prefix + say.Quoting}
	for _, hit := range hits {
		text := markup.Cut(strings.Join(strings.Fields(hit.Text), " "), min(quoteChars, bot.MaxReplyChars/(maxQuotes+1)))
		lines = append(lines, fmt.Sprintf("> %s, %s: %s", hit.Sender.Label(), hit.Time.In(bot.Location).Format(time.DateOnly), text))
	}
	return draft{text: markup.Cut(strings.Join(lines, "\n"), bot.MaxReplyChars), repeats: hits}, nil
}
