package importing

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"beckon/internal/backfill"
	"beckon/internal/chatexport"
)

const timeLayout = "2006-01-02 15:04"

// Report says what became of an export. Its JSON is a public interface.
type Report struct {
	Group    string `json:"group"`
	Messages int    `json:"messages"`
	Notices  int    `json:"notices"`
	// Unread counts those of the notices that may have been messages.
	Unread      int   `json:"unread"`
	UnreadLines []int `json:"unread_lines"`
	// Pasted counts the lines that open like a message, and were kept in the text of the one before.
	Pasted      int                  `json:"pasted"`
	PastedLines []int                `json:"pasted_lines"`
	DateOrder   chatexport.DateOrder `json:"date_order"`
	First       time.Time            `json:"first,omitzero"`
	Last        time.Time            `json:"last,omitzero"`
	// Timers counts the notices that give messages a disappearing timer.
	Timers     int   `json:"timers,omitempty"`
	TimerLines []int `json:"timer_lines,omitempty"`
	backfill.Report
}

// String gives the report in sentences, with a line for each thing to check.
func (r Report) String() string {
	text := fmt.Sprintf("Added %d of %d messages, from %s to %s.",
		r.Added, r.Messages, r.First.Format(timeLayout), r.Last.Format(timeLayout))
	if r.Duplicates > 0 {
		text += fmt.Sprintf(" %d were there already.", r.Duplicates)
	}
	if others := r.Withheld - r.Expired; others > 0 {
		text += fmt.Sprintf(" %d stay out: erased earlier, opted out, or past the retention period.", others)
	}
	if r.Expired > 0 {
		text += fmt.Sprintf(" %d stay out because their disappearing timer has run out.", r.Expired)
	}
	if r.Expiring > 0 {
		text += fmt.Sprintf(" %d will be erased when their disappearing timer runs out.", r.Expiring)
	}
	if r.Notices > 0 {
		text += fmt.Sprintf(" Notices left out: %d.", r.Notices)
	}
	if r.Unread > 0 {
		text += fmt.Sprintf("\n%d of those may have been messages, so check %s.",
			r.Unread, lineList(r.UnreadLines, r.Unread))
	}
	if r.Timers > 0 {
		text += fmt.Sprintf("\nThe file sets a disappearing timer on %s.", lineList(r.TimerLines, r.Timers))
	}
	if r.Pasted > 0 {
		text += fmt.Sprintf("\nDated in another form, and so kept as part of the message before: %s.",
			lineList(r.PastedLines, r.Pasted))
	}
	return text
}

// lineList writes the first few of some line numbers, and how many more of count there are.
func lineList(numbers []int, count int) string {
	const mostShown = 10
	var shown []string
	for _, number := range numbers[:min(len(numbers), mostShown)] {
		shown = append(shown, strconv.Itoa(number))
	}
	switch {
	case count == 1:
		return "line " + shown[0]
	case count > len(shown):
		return fmt.Sprintf("lines %s and %d more", strings.Join(shown, ", "), count-len(shown))
	}
	return "lines " + strings.Join(shown, ", ")
}
