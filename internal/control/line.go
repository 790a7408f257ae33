package control

import (
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// Line is a message as the owner's programs get it. Its JSON is a public interface.
type Line struct {
	Time   string    `json:"time"`
	Sender string    `json:"sender"`
	Text   string    `json:"text"`
	Kind   chat.Kind `json:"kind"`
}

// Line writes one of the history's messages.
func (h StoredGroup) Line(m store.Message) Line {
	sender := m.Sender.Display()
	if m.FromBot() {
		sender = h.Bot.Name
	}
	return Line{Time: m.Time.In(h.Bot.Location).Format(time.RFC3339), Sender: sender, Text: m.Text, Kind: m.Kind}
}

// Digest is a summary as the owner's programs get it. Its JSON is a public interface.
type Digest struct {
	From     time.Time `json:"from,omitzero"`
	To       time.Time `json:"to,omitzero"`
	Messages int       `json:"messages"`
	Text     string    `json:"text"`
}

// Digest writes one of the history's summaries.
func (h StoredGroup) Digest(s store.Summary) Digest {
	return Digest{s.First.Time.In(h.Bot.Location), s.Last.Time.In(h.Bot.Location), s.Count, s.Text}
}
