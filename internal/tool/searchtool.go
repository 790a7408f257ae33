package tool

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

const (
	maxQueries    = 5
	maxQueryChars = 300
	hitsPerQuery  = 12
)

type searchArguments struct {
	Queries list `json:"queries"`
	Sender  text `json:"sender"`
	Since   text `json:"since"`
	Until   text `json:"until"`
}

func (s *Session) searchHistory(ctx context.Context, args searchArguments) (model.ToolResult, error) {
	queries := args.Queries.lines()
	if len(queries) == 0 {
		return model.ToolResult{}, badUse(`"queries" is needed: a list of words to look for.`)
	}
	question := s.Asker.Message
	search := Search{
		Asker: question.Sender.ID, Asked: question.Time, Limit: hitsPerQuery, WithCalls: true, Question: question.ID,
		IsKeywords: true,
	}
	var err error
	if search.Span, err = readSpan(args.Since, args.Until, s.Asker.zone()); err != nil {
		return model.ToolResult{}, err
	}
	if search.Senders, err = s.readSender(ctx, args.Sender); err != nil {
		return model.ToolResult{}, err
	}

	var notes []string
	if len(queries) > maxQueries {
		queries = queries[:maxQueries]
		notes = append(notes, fmt.Sprintf("Only the first %d queries were searched.", maxQueries))
	}
	var rankings [][]store.Message
	for i := range queries {
		queries[i] = markup.Cut(queries[i], maxQueryChars)
		search.Text = queries[i]
		hits, err := s.History.Search(ctx, search)
		if err != nil {
			return model.ToolResult{}, err
		}
		rankings = append(rankings, hits)
	}
	taught, err := s.searchNotes(ctx, queries)
	if err != nil {
		return model.ToolResult{}, err
	}
	if taught != "" {
		notes = append(notes, taught)
	}
	listed, err := s.searchLists(ctx, queries)
	if err != nil {
		return model.ToolResult{}, err
	}
	if listed != "" {
		notes = append(notes, listed)
	}
	passages, err := s.searchDocuments(ctx, search, queries, s.roomForResult()-tokensOf(notes))
	if err != nil {
		return model.ToolResult{}, err
	}
	if passages != "" {
		notes = append(notes, passages)
	}
	page, err := s.pageOfHits(ctx, search, interleave(rankings), tokensOf(notes))
	if err != nil {
		return model.ToolResult{}, err
	}
	lines := s.show(page)
	for i, hits := range rankings {
		notes = append(notes, fmt.Sprintf("Query %d %s", i+1, s.describeHits(hits)))
	}
	if lines != "" {
		notes = append(notes, "The hits, their neighbours and follow-ups that you haven't seen, oldest first:", lines)
	}
	announced, err := s.searchAnnouncements(ctx, search, queries)
	if err != nil {
		return model.ToolResult{}, err
	}
	notes = append(notes, announced...)
	return model.ToolResult{Text: strings.Join(notes, "\n")}, nil
}

func tokensOf(lines []string) transcript.TokenBudget {
	return transcript.TokenBudget(model.Tokens(strings.Join(lines, "\n")))
}

// describeHits names those of a query's hits that the model has been shown by now, and counts the rest.
func (s *Session) describeHits(hits []store.Message) string {
	if len(hits) == 0 {
		return "found nothing."
	}
	var ids []string
	for _, hit := range hits {
		if s.wasShown(hit.ID) {
			ids = append(ids, fmt.Sprint(hit.ID))
		}
	}
	text := "found, best first: " + strings.Join(ids, ", ")
	if left := len(hits) - len(ids); left > 0 {
		text += fmt.Sprintf(" (no room for %d more)", left)
	}
	return text + "."
}

// interleave takes the best hit of each ranking, then the second of each, and so on, and each message once.
func interleave(rankings [][]store.Message) []store.Message {
	var merged []store.Message
	for place := range hitsPerQuery {
		for _, hits := range rankings {
			if place < len(hits) {
				merged = appendNew(merged, hits[place:place+1])
			}
		}
	}
	return merged
}

// pageOfHits takes the best hits with their passages, until the page is full. It leaves out what the model has seen.
// The rest of the result has spent some of the page's room.
func (s *Session) pageOfHits(
	ctx context.Context, search Search, hits []store.Message, spent transcript.TokenBudget,
) (*page, error) {
	passages, err := s.History.Passages(ctx, search, hits, len(hits))
	if err != nil {
		return nil, err
	}
	if err := s.loadResponses(ctx, slices.Concat(passages...)); err != nil {
		return nil, err
	}
	page := s.newPage()
	page.budget -= spent + s.roomForAnnouncements()
	for _, passage := range passages {
		hit := passage[0]
		if !s.wasShown(hit.ID) && !page.add(hit, LineTokens) {
			break
		}
		for _, m := range passage[1:] {
			if !s.wasShown(m.ID) {
				page.add(m, LineTokens)
			}
		}
	}
	return page, nil
}
