package cli

import (
	"context"
	"fmt"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"beckon/internal/daemon"
)

// batchesBeforeSearch rebuild the whole index of a small history, and hold a search up for a second or so.
const batchesBeforeSearch = 5

type reindexCommand struct{}

func (reindexCommand) Run(ctx context.Context, s *session) error {
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	if err := s.finishRebuild(ctx, core); err != nil {
		return err
	}
	s.printf("The search index is up to date.\n")
	return nil
}

// finishRebuild rebuilds what is left of an outdated index, under a progress bar.
func (s *session) finishRebuild(ctx context.Context, core *daemon.Core) error {
	bar := progressbar.NewOptions(100,
		progressbar.OptionSetWriter(s.errOut),
		progressbar.OptionSetVisibility(term.IsTerminal(int(s.errOut.Fd()))),
		progressbar.OptionClearOnFinish(),
	)
	defer bar.Close()
	reindexer := core.Reindexer()
	for {
		index, err := reindexer.Advance(ctx, 1)
		if err != nil {
			return err
		}
		if !index.IsOutdated {
			return nil
		}
		_ = bar.Set(index.Percent()) // A bar that can't be drawn stops nothing.
	}
}

// advanceRebuild does a little of an outdated index's rebuild, unless a running bot is doing it, and says if more
// is left. An outdated index still answers, so a failure here is only a warning.
func (s *session) advanceRebuild(ctx context.Context, core *daemon.Core) {
	left, err := rebuildBriefly(ctx, core)
	if err != nil {
		fmt.Fprintf(s.errOut, "beckon: the search index could not be rebuilt: %s\n", printable(err.Error()))
		return
	}
	if left != "" {
		fmt.Fprintf(s.errOut, "beckon: the search index is %s\n", left)
	}
}

// rebuildBriefly returns a description of the rebuild, or "" if none is left.
func rebuildBriefly(ctx context.Context, core *daemon.Core) (string, error) {
	running, err := core.Running()
	if err != nil {
		return "", err
	}
	batches := batchesBeforeSearch
	if running {
		batches = 0
	}
	index, err := core.Reindexer().Advance(ctx, batches)
	if err != nil {
		return "", err
	}
	if !index.IsOutdated {
		return "", nil
	}
	return describeRebuild(index.Percent(), running), nil
}

func describeRebuild(percent int, botIsRunning bool) string {
	text := fmt.Sprintf("%d%% rebuilt, so a search may miss some forms of a word", percent)
	if botIsRunning {
		return text + "; the bot is doing the rest"
	}
	return text + `; run "beckon reindex" or start the bot to finish it`
}
