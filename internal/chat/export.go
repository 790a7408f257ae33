package chat

import "time"

// Entry is a person's message in an "Export chat" file.
type Entry struct {
	Time time.Time
	// Sender is as the exporting phone showed them: a Name, or a Phone for someone not in its contacts.
	Sender Person
	Kind   Kind
	// Text is the body or the caption, without placeholders and the mark of an edit.
	Text string
}
