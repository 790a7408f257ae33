package daemon

import (
	"context"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/store"
)

const settingsWarning = "settings:"

// settingsEdits hears of changes to the settings. They can be noticed inside a transaction, so acting on
// them is left to a worker.
type settingsEdits struct {
	log  *slog.Logger
	bell jobs.Bell
	// broken is a bad edit that the owner has yet to be told of.
	broken atomic.Pointer[error]
	// latest is the outcome of the last edit.
	latest atomic.Pointer[error]
}

func newEdits(log *slog.Logger) *settingsEdits { return &settingsEdits{log: log, bell: jobs.NewBell()} }

// settingsError is what is wrong with the settings' files at present, or nil.
func (e *settingsEdits) settingsError() error {
	latest := e.latest.Load()
	if latest == nil {
		return nil
	}
	return *latest
}

func (e *settingsEdits) record(err error) {
	e.latest.Store(&err)
	if err != nil {
		e.log.Error("the settings are broken, so the last good ones stay in use", "error", err)
		e.broken.Store(&err)
	} else {
		e.log.Info("settings reloaded")
		e.broken.Store(nil)
	}
	e.bell.Ring()
}

// settingsFollower keeps a running bot in step with its settings.
type settingsFollower struct {
	*Core
	// answers is false on a node that calls no model.
	answers  bool
	followed *config.Settings
}

func (c *Core) settingsWorker(answers bool) worker {
	return worker{"settings", c.edits.bell, (&settingsFollower{Core: c, answers: answers}).work}
}

func (f *settingsFollower) work(ctx context.Context) (time.Time, error) {
	settings := f.Settings.Current()
	if broken := f.edits.broken.Swap(nil); broken != nil {
		cause := (*broken).Error()
		return time.Now(), f.DB.Write(ctx, func(tx *store.Tx) error {
			_, err := f.outbox.Warn(ctx, tx, settingsWarning+cause, "That edit didn't take, so I'm keeping the last good settings. "+cause)
			return err
		})
	}
	if settings == f.followed {
		return time.Time{}, nil
	}
	f.followed = settings
	if i := slices.IndexFunc(settings.Groups, func(g config.Group) bool { return g.Bot.Mode == config.ModeReply }); i >= 0 && f.answers {
		listed := settings.Groups[i]
		group, _, err := f.DB.FindGroup(ctx, listed.Name, listed.Address)
		if err != nil {
			return time.Time{}, err
		}
		setup, err := f.Answerer().Setup(ctx, listed.Bot, group.ID)
		if err != nil {
			return time.Time{}, err
		}
		f.backends.Prepare(setup)
	}
	return time.Time{}, f.DB.Write(ctx, func(tx *store.Tx) error { return tx.ClearWarnings(ctx, settingsWarning, time.Now()) })
}
