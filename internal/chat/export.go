package chat

import "time"

// Entry is a person's message in an "Export chat" file.
type Entry struct {
	Time time.Time
	// Sender is as the exporting phone showed them: a Name, or a Phone for someone not in its contacts.
	Sender Person
	Kind   Kind
	// Text is the body or the caption, without placeholders, the mark of an edit and the label of a forward.
	Text      string
	Forwarded bool
	// Timer is the file's last notice about disappearing messages before this entry, or zero.
	Timer TimerNotice
}

// TimerNotice is an export's notice that the chat's disappearing timer was set.
type TimerNotice struct {
	Time time.Time
	// Lifetime is zero where the notice turns the timer off, or gives no length of time.
	Lifetime time.Duration
}
