package daemon

import (
	"context"
	"slices"
	"time"
)

// numberRetry is the wait after a failed lookup. WhatsApp limits lookups by rules that it doesn't publish.
const numberRetry = 10 * time.Minute

// numberLearner has the link look up the numbers that the settings name and the muted ones, once for each change.
type numberLearner struct {
	*Bot
	learned []string
	failed  time.Time
}

func (n *numberLearner) work(ctx context.Context) (time.Time, error) {
	muted, err := n.DB.MutedNumbers(ctx)
	if err != nil {
		return time.Time{}, err
	}
	numbers := slices.Concat(n.Settings.Current().Numbers(), muted)
	if slices.Equal(numbers, n.learned) || time.Since(n.failed) < numberRetry {
		return time.Time{}, nil
	}
	link, err := n.DB.Link(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !link.Up() {
		return time.Time{}, nil
	}
	if err := n.Link.LearnNumbers(ctx, numbers); err != nil {
		n.failed = time.Now()
		return time.Time{}, err
	}
	n.learned = numbers
	n.Log.Info("numbers looked up", "count", len(numbers))
	return time.Time{}, nil
}
