package chatexport

import (
	"fmt"
	"strings"
	"time"
)

// AmbiguousDate is the error for a file whose dates can be read in more than one order.
type AmbiguousDate struct {
	// Line and Stamp are those of the first message whose day depends on the order.
	Line    int
	Stamp   string
	Choices []DateChoice
}

// DateChoice is an order that fits the whole file, with the day that it gives the ambiguous date.
type DateChoice struct {
	Order DateOrder
	Day   time.Time
}

func (e AmbiguousDate) Error() string {
	var choices []string
	for _, choice := range e.Choices {
		choices = append(choices, fmt.Sprintf("--date-order %s for %s", choice.Order, choice.Day.Format(longDate)))
	}
	return fmt.Sprintf("line %d: %q is an ambiguous date, and nothing in the file settles it; give %s",
		e.Line, e.Stamp, strings.Join(choices, ", or "))
}
