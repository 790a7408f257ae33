package transcript

import (
	"time"

	"beckon/internal/store"
)

type noteLine struct {
	// ID has another key than a message's, so that a model doesn't take one for the other.
	ID   int64  `json:"note"`
	Date string `json:"date"`
	// From is left out for a note from the command line or a direct chat.
	From      string `json:"from,omitempty"`
	Organiser bool   `json:"organiser"`
	Title     string `json:"title"`
	Text      string `json:"text"`
}

// Note writes a note in the same way as a message, since a member chose its words.
func (w *Writer) Note(n store.Lesson, maxTokens int) string {
	written := noteLine{
		ID: n.ID, Date: n.Time.In(w.zone).Format(time.DateOnly), Organiser: n.ByOrganiser, Title: n.Title,
	}
	if n.Author.ID != 0 {
		written.From = w.label(n.Author)
	}
	return encodeWithin(&written, &written.Text, n.Text, maxTokens)
}
