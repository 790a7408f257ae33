package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gofrs/flock"

	"beckon/internal/config"
)

// Begin is called by the process that holds the link, before it waits for the required steps. Until end is called, or
// the process ends, IsAwaited tells every process that nobody is answered.
func Begin(home config.Home, settings *config.Settings) (end func(), err error) {
	// The marker comes before the first group, so that no interruption leaves a group listed and no model chosen.
	// A variable can list a group before there is a settings file.
	if len(settings.Groups) == 0 || !HasSettingsFile(home) {
		if err := ModelPending.Set(home); err != nil {
			return nil, err
		}
	}
	lock := flock.New(home.SetupLock())
	// Only IsAwaited can hold the lock now, and only for a moment.
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Close() }, nil // Nothing was written to it.
}

// IsAwaited reports whether the process that holds the link is waiting for the required steps.
func IsAwaited(home config.Home) (bool, error) {
	lock := flock.New(home.SetupLock(), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("look at %s: %w", lock.Path(), err)
	}
	return !free, lock.Close()
}
