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

// Of puts the attachments before the prompt, the order in which models read them best.
func Of(prompt string, attachments []model.Attachment) []json.RawMessage {
	var turn []json.RawMessage
	for _, attachment := range attachments {
		kind := "image"
		if attachment.MediaType == model.PDF {
			kind = "document"
		}
		turn = append(turn, block{Type: kind, Source: source{"base64", attachment.MediaType, attachment.Data}}.encode())
	}
	return append(turn, block{Type: "text", Text: &prompt}.encode())
}

func (b block) encode() json.RawMessage {
	encoded, _ := json.Marshal(b) // Strings and bytes always encode.
	return encoded
}
