package importing

import (
	"beckon/internal/chatexport"
	"beckon/internal/config"
)

// Stage is how far an import in the background has come.
type Stage string

// The stages. An import ends as Done, Failed or Stopped, and only the first of those adds anything.
const (
	Checking     Stage = "checking"
	AsksForOrder Stage = "asks-for-order"
	AsksIfChat   Stage = "asks-if-chat"
	Storing      Stage = "storing"
	Done         Stage = "done"
	Failed       Stage = "failed"
	Stopped      Stage = "stopped"
)

// Status is what can be shown of an import in the background. It is zero before the first one.
type Status struct {
	// ID tells imports apart, so that an answer from an old page can't reach a later import.
	ID       string
	Stage    Stage
	FileName string
	Group    config.Group
	// Date is what AsksForOrder asks about.
	Date chatexport.AmbiguousDate
	// OtherChat is why AsksIfChat asks.
	OtherChat string
	// Handled of the file's Messages have been dealt with while Storing.
	Handled, Messages int
	// Report is set once the import is Done.
	Report Report
	// Failure is why it Failed. The owner may read it.
	Failure error
}

// IsWorking reports whether the import goes on by itself.
func (s Status) IsWorking() bool { return s.Stage == Checking || s.Stage == Storing }

// IsUnderWay reports whether the import is working or waits for an answer.
func (s Status) IsUnderWay() bool {
	return s.IsWorking() || s.Stage == AsksForOrder || s.Stage == AsksIfChat
}
