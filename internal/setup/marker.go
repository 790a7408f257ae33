package setup

import (
	"os"
	"path/filepath"

	"beckon/internal/config"
)

// Marker is an empty file in the data folder, which shows that a step has yet to be finished.
type Marker string

const (
	// ModelPending is set until the model has been set up. The model's settings all have defaults, so nothing else
	// would show that the set-up was interrupted.
	ModelPending Marker = "setup-unfinished"
	// OptionalStepsPending is set while the terminal's wizard asks about voice and facts, so that the next start
	// asks again.
	OptionalStepsPending Marker = "setup-voice-unfinished"
)

func (m Marker) path(home config.Home) string { return filepath.Join(string(home), string(m)) }

// IsSet reports whether the marker's file exists.
func (m Marker) IsSet(home config.Home) bool {
	_, err := os.Stat(m.path(home))
	return err == nil
}

// Set creates the marker's file.
func (m Marker) Set(home config.Home) error { return os.WriteFile(m.path(home), nil, 0o600) }

// Clear removes the marker's file, if there is one.
func (m Marker) Clear(home config.Home) error { return os.RemoveAll(m.path(home)) }
