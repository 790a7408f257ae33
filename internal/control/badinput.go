package control

import "beckon/internal/lesson"

// Input is one of the values that an owner gives for a note, a list or a reminder.
type Input int

// The inputs.
const (
	InputText Input = iota
	InputTitle
	InputTime
)

// BadInput is the error for a value that is refused. The owner may read it.
type BadInput struct {
	Input  Input
	Reason string
}

func (e BadInput) Error() string { return e.Reason }

func badInputFor(fault lesson.Fault) BadInput {
	if fault == lesson.NoTitle || fault == lesson.TitleTooLong {
		return BadInput{InputTitle, fault.String()}
	}
	return BadInput{InputText, fault.String()}
}
