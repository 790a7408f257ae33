// Package when reads reminders, in English and Hebrew, without a model.
package when

import "time"

// Verdict says how far a text was understood.
type Verdict int

// The verdicts.
const (
	NotAReminder Verdict = iota
	Understood
	NoTime
	Unclear
	Past
)

// Reminder is what a member asked to be reminded of, and when.
type Reminder struct {
	Due     time.Time
	Repeat  Repeat
	Subject string
}

// Read reads the text that follows the trigger.
func Read(_ string, _ time.Time) (Reminder, Verdict) { return Reminder{}, NotAReminder }

// ReadTime reads a bare answer to "when?".
func ReadTime(_ string, _ time.Time) (Reminder, Verdict) { return Reminder{}, NoTime }
