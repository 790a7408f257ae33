package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"beckon/internal/backfill"
	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

type importCommand struct {
	File string `arg:"" help:"The .txt or .zip that \"Export chat\" made."`
	historyFlag
	exportFlags
	jsonFlag
}

// exportFlags say how to read an export.
type exportFlags struct {
	DateOrder chatexport.DateOrder `default:"" enum:",dmy,mdy,ymd" help:"The order of day, month and year, where the file doesn't show it." placeholder:"dmy|mdy|ymd"`
	Timezone  string               `help:"The zone that the exporting phone was in (default: the group's)." placeholder:"ZONE"`
}

// importReport's JSON is a public interface.
type importReport struct {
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

func (r importReport) String() string {
	text := fmt.Sprintf("Added %d of %d messages, from %s to %s.", r.Added, r.Messages, moment(r.First), moment(r.Last))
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

// lineList names the first few of a number of lines.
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

func (c importCommand) Run(ctx context.Context, s *session) error {
	core, history, err := c.open(ctx, s)
	if errors.Is(err, control.ErrNoSuchGroup) && c.Group != "" {
		history.Bot = core.Settings.Current().Bot
		history.Name, err = config.ParseGroupName(c.Group)
	}
	if err != nil {
		return err
	}
	release, err := core.LockImport(ctx)
	if err != nil {
		return err
	}
	defer release()
	file, err := c.openExport(ctx, c.File, history.Group)
	if err != nil {
		return err
	}
	defer file.Close()
	if c.Group == "" {
		if err := c.checkChat(ctx, core.DB, file, history.Group); err != nil {
			return err
		}
	}
	running, err := core.Running()
	if err != nil {
		return err
	}
	report, err := s.importExport(ctx, file, backfill.Importer{DB: core.DB, Group: history.Group, Shared: running})
	if err != nil {
		return err
	}
	// A name that the import tied to a member may have earlier messages which that member has asked to be erased.
	if err := core.Janitor().Finish(ctx); err != nil {
		return fmt.Errorf("the import is complete, but what it made due for erasure is not erased yet: %w", err)
	}
	if c.JSON {
		return printJSON(s.out, report)
	}
	s.printf("%s: %s\n", oneLine(history.Name), report)
	return nil
}

// checkChat refuses a file that shows itself to be another chat's, when the owner has not said where it goes.
func (c importCommand) checkChat(ctx context.Context, db *store.DB, file *chatexport.File, group config.Group) error {
	names := []string{group.Name}
	// The group may have been renamed in WhatsApp since it was listed.
	room, found, err := db.Room(ctx, group.Address)
	if err != nil {
		return err
	}
	if found {
		names = append(names, room.Name)
	}
	reason := file.OtherChat(names...)
	if reason == "" {
		return nil
	}
	return fmt.Errorf("%s: %s, but the only group is %q, so nothing was imported. If it is that group's chat, "+
		"add --group %[3]q, and its members can then ask about all of it. To keep it apart, give --group a new name",
		oneLine(c.File), reason, group.Name)
}

// openExport checks an export that is meant for a group.
func (f exportFlags) openExport(ctx context.Context, path string, group config.Group) (*chatexport.File, error) {
	options := chatexport.Options{Order: f.DateOrder, Zone: group.Bot.Location, Now: time.Now()}
	if f.Timezone != "" {
		zone, err := time.LoadLocation(f.Timezone)
		if err != nil {
			return nil, fmt.Errorf("--timezone: %w; write one like Asia/Jerusalem", err)
		}
		options.Zone = zone
	}
	return chatexport.Open(ctx, path, options)
}

// importExport runs an import under a progress bar.
func (s *session) importExport(ctx context.Context, file *chatexport.File, to backfill.Importer) (importReport, error) {
	bar := progressbar.NewOptions(file.Count, progressbar.OptionSetWriter(s.errOut), progressbar.OptionShowCount(),
		progressbar.OptionSetVisibility(term.IsTerminal(int(s.errOut.Fd()))), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond))
	defer bar.Close()
	to.Progress = func(entries int) { _ = bar.Add(entries) } // A bar that can't be drawn stops nothing.
	result, err := to.Import(ctx, backfill.Export{
		Senders: file.Senders, SelfChosen: file.SelfChosen, First: file.First, Last: file.Last, Entries: file.Entries(),
	})
	if errors.Is(err, context.Canceled) {
		return importReport{}, errors.New("nothing was imported: interrupted")
	}
	if err != nil {
		return importReport{}, fmt.Errorf("nothing was imported: %w", err)
	}
	return importReport{
		Group: to.Group.Name, Messages: file.Count, Notices: file.Notices,
		Unread: file.Doubtful.Count, UnreadLines: append([]int{}, file.Doubtful.Numbers...),
		Pasted: file.Pasted.Count, PastedLines: append([]int{}, file.Pasted.Numbers...),
		Timers: file.Timers.Count, TimerLines: file.Timers.Numbers,
		DateOrder: file.Order, First: file.First, Last: file.Last, Report: result,
	}, nil
}
