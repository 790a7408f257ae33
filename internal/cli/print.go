package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"beckon/internal/terminal"
)

// jsonFlag is for a command that reports.
type jsonFlag struct {
	JSON bool `name:"json" help:"Print JSON."`
}

// printf prints to standard output. It removes control characters, so that no command has to remember to.
func (s *session) printf(format string, values ...any) {
	fmt.Fprint(s.out, printable(fmt.Sprintf(format, values...)))
}

// printJSON writes a value as one line.
func printJSON[T any](out io.Writer, value T) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(out, terminal.EscapeJSON(line.String()))
	return err
}

// printTable lines up rows of cells.
func (s *session) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = oneLine(cell)
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	return table.Flush()
}

// printable removes the control characters with which a member's text could control the terminal.
func printable(text string) string { return terminal.Printable(text) }

// oneLine is printable for a text that must stay on one line. Each run of white space becomes one space.
func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

func formatTime(t time.Time) string { return t.Format("2006-01-02 15:04") }
