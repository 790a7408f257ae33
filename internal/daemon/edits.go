package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/store"
)

const settingsWarning = "settings:"

// settingsEdits records how each change to the settings' files went. A change can be noticed inside a
// transaction, so acting on it is left to the settingsFollower.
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

// record is called after each reload of the settings, with its error or nil.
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
	follower := &settingsFollower{Core: c, answers: answers}
	return worker{"settings", c.edits.bell, follower.work}
}

// work tells the owner of a bad edit. After a good one, it prepares the back end and clears those warnings.
func (f *settingsFollower) work(ctx context.Context) (time.Time, error) {
	settings := f.Settings.Current()
	if broken := f.edits.broken.Swap(nil); broken != nil {
		return time.Now(), f.warnOfBadEdit(ctx, *broken)
	}
	if settings == f.followed {
		return time.Time{}, nil
	}
	f.followed = settings
	if f.answers {
		if err := f.prepareBackend(ctx, settings); err != nil {
			return time.Time{}, err
		}
	}
	err := f.DB.Write(ctx, func(tx *store.Tx) error { return tx.ClearWarnings(ctx, settingsWarning, tx.Now()) })
	return time.Time{}, err
}

func (f *settingsFollower) warnOfBadEdit(ctx context.Context, cause error) error {
	text := fmt.Sprintf(f.outbox.Warnings().BadEdit, cause)
	return f.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := f.outbox.Warn(ctx, tx, settingsWarning+cause.Error(), text)
		return err
	})
}

// prepareBackend gets the back end ready for a question from the first group in which the bot replies.
func (f *settingsFollower) prepareBackend(ctx context.Context, settings *config.Settings) error {
	i := slices.IndexFunc(settings.Groups, func(g config.Group) bool { return g.Bot.Mode == config.ModeReply })
	if i < 0 {
		return nil
	}
	listed := settings.Groups[i]
	group, _, err := f.DB.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return err
	}
	setup, err := f.Answerer().Setup(ctx, listed.Bot, group.ID)
	if err != nil {
		return err
	}
	f.backends.Prepare(setup)
	return nil
}
