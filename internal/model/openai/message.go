package openai

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"beckon/internal/model"
)

type message struct {
	Role string `json:"role"`
	// Content is a string or a list of parts.
	Content json.RawMessage `json:"content"`
}

type part struct {
	Type  string    `json:"type"`
	Text  *string   `json:"text,omitempty"`
	Image imagePart `json:"image_url,omitzero"`
	File  filePart  `json:"file,omitzero"`
}

type imagePart struct {
	URL string `json:"url"`
}

type filePart struct {
	Name string `json:"filename"`
	Data string `json:"file_data"`
}

func messagesOf(request model.Request) []message {
	var messages []message
	if request.System != "" {
		messages = append(messages, newMessage("system", request.System))
	}
	// A server that handles only text may reject a list of parts, so a plain prompt is sent as a string.
	if len(request.Attachments) == 0 {
		return append(messages, newMessage("user", request.Prompt))
	}
	var parts []part
	for i, attachment := range request.Attachments {
		parts = append(parts, attachmentPart(attachment, i+1))
	}
	parts = append(parts, part{Type: "text", Text: &request.Prompt})
	return append(messages, newMessage("user", parts))
}

// attachmentPart wraps a picture or a PDF. A PDF needs a file name, which is made from its number.
func attachmentPart(attachment model.Attachment, number int) part {
	dataURL := "data:" + attachment.MediaType + ";base64," + base64.StdEncoding.EncodeToString(attachment.Data)
	if attachment.MediaType == model.PDF {
		return part{Type: "file", File: filePart{Name: fmt.Sprintf("attachment-%d.pdf", number), Data: dataURL}}
	}
	return part{Type: "image_url", Image: imagePart{URL: dataURL}}
}

func newMessage[Content string | []part](role string, content Content) message {
	encoded, _ := json.Marshal(content) // Strings always encode.
	return message{role, encoded}
}
