package mcp

import (
	"cmp"
	"context"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beckon/internal/control"
	"beckon/internal/markup"
	"beckon/internal/store"
	"beckon/internal/tool"
)

const (
	defaultLimit, maxLimit = 20, 200
	maxTextChars           = 4000
	// maxQuotedChars is how much of a wrong argument an error repeats.
	maxQuotedChars = 100
)

type groupList struct {
	Warning string       `json:"warning"`
	Groups  []groupEntry `json:"groups"`
}

type groupEntry struct {
	Name     string `json:"name"`
	Messages int    `json:"messages"`
}

// reading is what every tool but the list returns.
type reading struct {
	Warning   string           `json:"warning"`
	Group     string           `json:"group"`
	Summaries []control.Digest `json:"summaries,omitempty"`
	Messages  []control.Line   `json:"messages"`
	// Passages are those that a search found in the group's documents.
	Passages []control.Passage `json:"passages,omitempty"`
	// Omitted counts the earlier messages of the day that didn't fit.
	Omitted int `json:"omitted,omitempty"`
}

func newReading(group control.StoredGroup, messages []store.Message, summaries ...store.Summary) reading {
	r := reading{Warning: warning, Group: group.Name, Messages: []control.Line{}}
	for _, m := range messages {
		m.Text = markup.Cut(m.TextIn(group.Bot.Location), maxTextChars)
		m.Transcript = markup.Cut(m.Transcript, maxTextChars)
		m.Sender.Phone = "" // A model sees names, not numbers.
		r.Messages = append(r.Messages, group.Line(m))
	}
	for _, summary := range summaries {
		if summary.Count > 0 {
			r.Summaries = append(r.Summaries, group.Digest(summary))
		}
	}
	return r
}

type recentInput struct {
	Group string `json:"group,omitempty" jsonschema:"the group's name; may be left out if there is only one"`
	Limit int    `json:"limit,omitempty" jsonschema:"how many messages, up to 200; 20 if left out"`
}

type searchInput struct {
	recentInput
	Query string `json:"query" jsonschema:"a question or some words; it may name a sender or a period"`
}

type digestInput struct {
	Group string `json:"group,omitempty" jsonschema:"the group's name; may be left out if there is only one"`
	Date  string `json:"date,omitempty" jsonschema:"the day as YYYY-MM-DD; today if left out"`
}

func (s *Server) findGroupAndLimit(ctx context.Context, in recentInput) (control.StoredGroup, int, error) {
	if in.Limit < 0 || in.Limit > maxLimit {
		return control.StoredGroup{}, 0, fmt.Errorf("limit must be from 1 to %d", maxLimit)
	}
	group, err := s.findGroup(ctx, in.Group)
	return group, cmp.Or(in.Limit, defaultLimit), err
}

func (s *Server) listGroups(
	ctx context.Context, _ *sdk.CallToolRequest, _ struct{},
) (*sdk.CallToolResult, groupList, error) {
	list := groupList{Warning: warning, Groups: []groupEntry{}}
	groups, err := s.readableGroups(ctx)
	if err != nil {
		return nil, list, err
	}
	for _, group := range groups {
		count, err := s.DB.CountMessages(ctx, group.ID)
		if err != nil {
			return nil, list, err
		}
		list.Groups = append(list.Groups, groupEntry{group.Name, count})
	}
	return nil, list, nil
}

func (s *Server) search(
	ctx context.Context, _ *sdk.CallToolRequest, in searchInput,
) (*sdk.CallToolResult, reading, error) {
	group, limit, err := s.findGroupAndLimit(ctx, in.recentInput)
	if err != nil {
		return nil, reading{}, err
	}
	search := tool.Search{Text: in.Query, Asked: s.DB.Now(), Limit: limit}
	hits, err := s.history(group).Search(ctx, search)
	if err != nil {
		return nil, reading{}, err
	}
	found := newReading(group, hits)
	found.Passages, err = s.searchDocuments(ctx, group, search)
	return nil, found, err
}

func (s *Server) recentMessages(
	ctx context.Context, _ *sdk.CallToolRequest, in recentInput,
) (*sdk.CallToolResult, reading, error) {
	group, limit, err := s.findGroupAndLimit(ctx, in)
	if err != nil {
		return nil, reading{}, err
	}
	messages, err := s.history(group).Latest(ctx, limit)
	if err != nil {
		return nil, reading{}, err
	}
	running, err := s.history(group).RunningSummary(ctx)
	return nil, newReading(group, messages, running), err
}

func (s *Server) dayDigest(
	ctx context.Context, _ *sdk.CallToolRequest, in digestInput,
) (*sdk.CallToolResult, reading, error) {
	group, err := s.findGroup(ctx, in.Group)
	if err != nil {
		return nil, reading{}, err
	}
	zone := group.Bot.Location
	date, err := time.Parse(time.DateOnly, cmp.Or(in.Date, s.DB.Now().In(zone).Format(time.DateOnly)))
	if err != nil {
		return nil, reading{}, fmt.Errorf("date must be like 2026-03-01, not %q", markup.Cut(in.Date, maxQuotedChars))
	}
	day, err := s.history(group).Day(ctx, date, maxLimit)
	if err != nil {
		return nil, reading{}, err
	}
	r := newReading(group, day.Messages, day.Digests...)
	r.Omitted = day.Omitted
	return nil, r, nil
}

// history gives the reading queries of one group.
func (s *Server) history(group control.StoredGroup) tool.History {
	return tool.History{DB: s.DB, Recall: s.Recall, Group: group.ID, Zone: group.Bot.Location}
}
