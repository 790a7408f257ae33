package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beckon/internal/control"
)

type groupInput struct {
	Group string `json:"group,omitempty" jsonschema:"the group's name; may be left out if there is only one"`
}

type noteReading struct {
	Warning string         `json:"warning"`
	Notes   []control.Note `json:"notes"`
}

type listReading struct {
	Warning string         `json:"warning"`
	Lists   []control.List `json:"lists"`
}

func (s *Server) notes(
	ctx context.Context, _ *sdk.CallToolRequest, in groupInput,
) (*sdk.CallToolResult, noteReading, error) {
	group, err := s.findGroup(ctx, in.Group)
	if err != nil {
		return nil, noteReading{}, err
	}
	notes, err := control.Notes(ctx, s.DB, group)
	return nil, noteReading{warning, notes}, err
}

func (s *Server) lists(
	ctx context.Context, _ *sdk.CallToolRequest, in groupInput,
) (*sdk.CallToolResult, listReading, error) {
	group, err := s.findGroup(ctx, in.Group)
	if err != nil {
		return nil, listReading{}, err
	}
	lists, err := control.Lists(ctx, s.DB, group)
	return nil, listReading{warning, lists}, err
}
