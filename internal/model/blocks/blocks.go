// Package blocks writes a user's turn as Anthropic's content blocks, which both the Messages API and
// the claude program take.
package blocks

import (
	"encoding/json"

	"beckon/internal/model"
)

type block struct {
	Type   string  `json:"type"`
	Text   *string `json:"text,omitempty"`
	Source source  `json:"source,omitzero"`
}

type source struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

// Of returns the blocks of one user's turn. The attachments come before the prompt, because models read them best so.
func Of(prompt string, attachments []model.Attachment) []json.RawMessage {
	var turn []json.RawMessage
	for _, attachment := range attachments {
		turn = append(turn, attachmentBlock(attachment).encode())
	}
	return append(turn, block{Type: "text", Text: &prompt}.encode())
}

func attachmentBlock(attachment model.Attachment) block {
	kind := "image"
	if attachment.MediaType == model.PDF {
		kind = "document"
	}
	return block{Type: kind, Source: source{Type: "base64", MediaType: attachment.MediaType, Data: attachment.Data}}
}

func (b block) encode() json.RawMessage {
	encoded, _ := json.Marshal(b) // Strings and bytes always encode.
	return encoded
}
