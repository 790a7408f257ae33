package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"beckon/internal/backfill"
	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/control"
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

type importReport struct {
	Group     string               `json:"group"`
	Messages  int                  `json:"messages"`
	Notices   int                  `json:"notices"`
	DateOrder chatexport.DateOrder `json:"date_order"`
	First     time.Time            `json:"first,omitzero"`
	Last      time.Time            `json:"last,omitzero"`
	backfill.Result
}

func (r importReport) String() string {
	text := fmt.Sprintf("Added %d of %d messages, from %s to %s.", r.Added, r.Messages, moment(r.First), moment(r.Last))
	if r.Duplicates > 0 {
		text += fmt.Sprintf(" %d were there already.", r.Duplicates)
	}
	if r.Withheld > 0 {
		text += fmt.Sprintf(" %d stay out: erased earlier, opted out, or past the retention period.", r.Withheld)
	}
	return text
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
	running, err := core.Running()
	if err != nil {
		return err
	}
	report, err := c.load(ctx, s, c.File, backfill.Importer{DB: core.DB, Group: history.Group, Shared: running})
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(s.out, report)
	}
	s.printf("%s: %s\n", oneLine(history.Name), report)
	return nil
}

func (f exportFlags) load(ctx context.Context, s *session, path string, importer backfill.Importer) (importReport, error) {
	options := chatexport.Options{Order: f.DateOrder, Zone: importer.Group.Bot.Location, Now: time.Now()}
	if f.Timezone != "" {
		var err error
		if options.Zone, err = time.LoadLocation(f.Timezone); err != nil {
			return importReport{}, fmt.Errorf("--timezone: %w; write one like Asia/Jerusalem", err)
		}
	}
	file, err := chatexport.Open(ctx, path, options)
	if err != nil {
		return importReport{}, err
	}
	defer file.Close()
	bar := progressbar.NewOptions(max(file.Count, 1), progressbar.OptionSetWriter(s.errOut), progressbar.OptionShowCount(),
		progressbar.OptionSetVisibility(term.IsTerminal(int(s.errOut.Fd()))), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond))
	defer bar.Close()
	importer.Progress = func(entries int) { _ = bar.Add(entries) } // A bar that can't be drawn stops nothing.
	result, err := importer.Import(ctx, backfill.Export{Senders: file.Senders, First: file.First, Last: file.Last, Entries: file.Entries()})
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		return importReport{}, fmt.Errorf("nothing was imported: %w", err)
	}
	return importReport{importer.Group.Name, file.Count, file.Notices, file.Order, file.First, file.Last, result}, nil
}
