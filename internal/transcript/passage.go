package transcript

import (
	"encoding/json"

	"beckon/internal/store"
)

type passageLine struct {
	Document string `json:"document"`
	Page     int    `json:"page,omitempty"`
	Heading  string `json:"heading,omitempty"`
	// Organiser says whether an organiser taught the document.
	Organiser bool   `json:"organiser"`
	Text      string `json:"text"`
}

// Passage writes a piece of a document in the same way as a message, since anyone may have written the file.
func (w *Writer) Passage(p store.Passage, maxTokens int) string {
	written := passageLine{
		Document: p.Document.Title, Page: p.Page, Heading: p.Heading, Organiser: p.Document.ByOrganiser,
	}
	return encodeWithin(&written, &written.Text, p.Text, maxTokens)
}

// Titles writes the titles of some lessons as a JSON list.
func (w *Writer) Titles(lessons []store.Lesson) string {
	titles := make([]string, len(lessons))
	for i, l := range lessons {
		titles[i] = l.Title
	}
	encoded, _ := json.Marshal(titles) // Strings always encode.
	return string(encoded)
}
