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
	"beckon/internal/daemon"
	"beckon/internal/importing"
	"beckon/internal/store"
)

type importCommand struct {
	File string `arg:"" help:"The .txt or .zip that \"Export chat\" made."`
	storedGroupFlag
	exportFlags
	jsonFlag
}

// exportFlags say how to read an export.
type exportFlags struct {
	DateOrder chatexport.DateOrder `default:"" enum:",dmy,mdy,ymd" help:"The order of day, month and year, where the file doesn't show it." placeholder:"dmy|mdy|ymd"`
	Timezone  string               `help:"The zone that the exporting phone was in (default: the group's)." placeholder:"ZONE"`
}

func (c importCommand) Run(ctx context.Context, s *session) error {
	core, group, err := c.openTarget(ctx, s)
	if err != nil {
		return err
	}
	release, err := core.LockImport(ctx)
	if err != nil {
		return err
	}
	defer release()
	file, err := c.openExport(ctx, c.File, group)
	if err != nil {
		return err
	}
	defer file.Close()
	if c.Group == "" {
		if err := c.checkChat(ctx, core.DB, file, group); err != nil {
			return err
		}
	}
	running, err := core.Running()
	if err != nil {
		return err
	}
	report, err := s.importExport(ctx, file, backfill.Importer{DB: core.DB, Group: group, Shared: running})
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
	s.printf("%s: %s\n", oneLine(group.Name), report)
	return nil
}

// openTarget opens the core and finds the group to import into. A name that no group has starts a new history,
// with the general settings.
func (c importCommand) openTarget(ctx context.Context, s *session) (*daemon.Core, config.Group, error) {
	core, stored, err := c.open(ctx, s)
	if errors.Is(err, control.ErrNoSuchGroup) && c.Group != "" {
		name, err := config.ParseGroupName(c.Group)
		if err != nil {
			return nil, config.Group{}, err
		}
		return core, config.Group{Name: name, Bot: core.Settings.Current().Bot}, nil
	}
	return core, stored.Group, err
}

// checkChat refuses a file that shows itself to be another chat's, when the owner has not said where it goes.
func (c importCommand) checkChat(ctx context.Context, db *store.DB, file *chatexport.File, group config.Group) error {
	reason, err := importing.OtherChat(ctx, db.Reader, file, group)
	if err != nil {
		return err
	}
	if reason == "" {
		return nil
	}
	return fmt.Errorf("%s: %s, but the only group is %q, so nothing was imported. If it is that group's chat, "+
		"add --group %[3]q, and its members can then ask about all of it. To keep it apart, give --group a new name",
		oneLine(c.File), reason, group.Name)
}

// openExport opens and checks an export. Its times are read in the group's zone, unless --timezone gives another.
func (f exportFlags) openExport(ctx context.Context, path string, group config.Group) (*chatexport.File, error) {
	zone, err := f.zoneOr(group.Bot.Location)
	if err != nil {
		return nil, err
	}
	return chatexport.Open(ctx, path, chatexport.Options{Order: f.DateOrder, Zone: zone, Now: time.Now()})
}

// zoneOr returns the zone that --timezone names, or the usual one without that flag.
func (f exportFlags) zoneOr(usual *time.Location) (*time.Location, error) {
	if f.Timezone == "" {
		return usual, nil
	}
	zone, err := time.LoadLocation(f.Timezone)
	if err != nil {
		return nil, fmt.Errorf("--timezone: %w; write one like Asia/Jerusalem", err)
	}
	return zone, nil
}

// importExport runs an import under a progress bar.
func (s *session) importExport(
	ctx context.Context, file *chatexport.File, importer backfill.Importer,
) (importing.Report, error) {
	bar := progressbar.NewOptions(file.Count,
		progressbar.OptionSetWriter(s.errOut),
		progressbar.OptionSetVisibility(term.IsTerminal(int(s.errOut.Fd()))),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
	defer bar.Close()
	importer.Progress = func(entries int) { _ = bar.Add(entries) } // A bar that can't be drawn stops nothing.
	report, err := importing.Store(ctx, file, importer)
	if errors.Is(err, context.Canceled) {
		return importing.Report{}, errors.New("nothing was imported: interrupted")
	}
	if err != nil {
		return importing.Report{}, fmt.Errorf("nothing was imported: %w", err)
	}
	return report, nil
}
