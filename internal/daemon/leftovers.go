package daemon

import (
	"context"
	"errors"
	"time"

	"beckon/internal/backup"
	"beckon/internal/config"
	"beckon/internal/model/claudecli"
	"beckon/internal/speech"
)

// sweepLeftoversEvery is not shorter because a sweep lists the whole temporary folder.
const sweepLeftoversEvery = time.Minute

// leftoverSweeper removes what a killed process left in temporary folders, at the start and from then on.
type leftoverSweeper struct {
	home    config.Home
	environ []string
	swept   time.Time
}

func (s *leftoverSweeper) work(context.Context) (time.Time, error) {
	if time.Since(s.swept) < sweepLeftoversEvery {
		return time.Time{}, nil
	}
	s.swept = time.Now()
	// The sweeps are independent, so each runs even if another fails.
	speechErr := speech.SweepLeftovers(s.environ)
	claudeErr := claudecli.SweepLeftovers(s.environ)
	rehearsalsErr := sweepRehearsals()
	backupsErr := backup.SweepLeftovers(s.home)
	return time.Time{}, errors.Join(speechErr, claudeErr, rehearsalsErr, backupsErr)
}
