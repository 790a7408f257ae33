package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beckon/internal/control"
	"beckon/internal/tool"
)

// maxPassages bounds those of one search, since each is as long as many messages.
const maxPassages = 8

type documentList struct {
	Warning   string             `json:"warning"`
	Documents []control.Document `json:"documents"`
}

func (s *Server) listDocuments(
	ctx context.Context, _ *sdk.CallToolRequest, in groupInput,
) (*sdk.CallToolResult, documentList, error) {
	group, err := s.findGroup(ctx, in.Group)
	if err != nil {
		return nil, documentList{}, err
	}
	documents, err := control.Documents(ctx, s.DB, group)
	return nil, documentList{warning, documents}, err
}

func (s *Server) searchDocuments(
	ctx context.Context, group control.StoredGroup, search tool.Search,
) ([]control.Passage, error) {
	search.Limit = min(search.Limit, maxPassages)
	hits, err := s.history(group).SearchDocuments(ctx, search)
	if err != nil {
		return nil, err
	}
	var passages []control.Passage
	for _, hit := range hits {
		passages = append(passages, control.NewPassage(hit.Passage))
	}
	return passages, nil
}
