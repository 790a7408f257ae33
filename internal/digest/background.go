package digest

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/outbox"
)

const (
	retryAfter = 10 * time.Minute
	// A digest that is later than this waits out the quiet hours, whatever time it was set for.
	lateAfter = 30 * time.Minute
	// maxPeriods bounds what one digest covers after downtime or a quiet spell.
	maxPeriods     = 7
	digestLifetime = 6 * time.Hour
	// settleFor is how long a period's count must stand still for its backlog to be taken as delivered.
	settleFor = 3 * time.Second
	// A run that is further ahead than this was saved under a wrong clock, and isn't waited for.
	clockSlack = 24 * time.Hour
)

// Background makes the summaries that nobody is waiting for.
type Background struct {
	*Summariser
	Outbox *outbox.Outbox
	Log    *slog.Logger

	busy    sync.Mutex
	timings map[chat.GroupID]*timing
}

// timing remembers when things last happened to a group's summaries, to space its calls.
// A restart forgets it, which costs a call at most.
type timing struct {
	// failed is when a call for the running summary last failed, and begun when it was last started from nothing.
	failed, begun time.Time
	// count is how many messages the period of a due digest has, and counted is since when that has been so.
	count   int
	counted time.Time
}

func (b *Background) timingOf(group chat.GroupID) *timing {
	if b.timings == nil {
		b.timings = map[chat.GroupID]*timing{}
	}
	if b.timings[group] == nil {
		b.timings[group] = &timing{}
	}
	return b.timings[group]
}

// isTransient reports whether the same call may do better later. Any other would only be paid for again.
func isTransient(failure *model.Error) bool {
	lasting := []model.Fault{model.FaultSecret, model.FaultEmpty, model.FaultRefusal}
	return !slices.Contains(lasting, failure.Fault)
}

// Work makes at most one call. It is for a worker that has found no question waiting.
func (b *Background) Work(ctx context.Context) (time.Time, error) {
	settings := b.Infer.Settings.Current()
	if settings.Model.Backend == config.BackendNone || !b.busy.TryLock() {
		return time.Time{}, nil
	}
	defer b.busy.Unlock()
	for _, listed := range settings.Groups {
		if listed.Bot.Digest.Every == config.DigestOff && !listed.Bot.Summaries.Rolling {
			continue
		}
		worked, err := b.workOnGroup(ctx, listed)
		if err != nil {
			return time.Time{}, err
		}
		if worked {
			return b.DB.Now(), nil
		}
	}
	return time.Time{}, nil
}

// workOnGroup takes a step of a group's digest or else of its running summary, and reports whether it did.
func (b *Background) workOnGroup(ctx context.Context, listed config.Group) (bool, error) {
	group, found, err := b.DB.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return false, err
	}
	if !found {
		return false, nil
	}
	off, err := b.DB.IsOff(ctx, group.ID)
	if err != nil {
		return false, err
	}
	if off {
		// The kill switch stops spending too.
		return false, nil
	}
	worked, err := b.workOnDigest(ctx, listed, group.ID)
	if err != nil {
		return false, err
	}
	if worked {
		return true, nil
	}
	return b.workOnRunningSummary(ctx, listed.Bot, group.ID)
}

// workOnRunningSummary adds to the running summary if that is due, and reports whether it called the model.
func (b *Background) workOnRunningSummary(ctx context.Context, bot config.Bot, group chat.GroupID) (bool, error) {
	timing, checkpoint := b.timingOf(group), bot.Summaries.Checkpoint
	failedRecently := b.DB.Now().Sub(timing.failed) < min(retryAfter, checkpoint)
	if !bot.Summaries.Rolling || failedRecently {
		return false, nil
	}
	_, exists, err := b.DB.RollingSummary(ctx, group)
	if err != nil {
		return false, err
	}
	// Any member can drop the summary by editing a message, but must not get it rebuilt again and again.
	if !exists && b.DB.Now().Sub(timing.begun) < checkpoint {
		return false, nil
	}
	next, err := b.planFold(ctx, bot, group)
	if err != nil {
		return false, err
	}
	if len(next.pieces) == 0 {
		return false, nil
	}
	saved, err := b.makeFold(ctx, group, next)
	if err != nil {
		return false, err
	}
	if !saved {
		timing.failed = b.DB.Now()
		return true, nil
	}
	b.Log.Info("running summary saved", "group", group)
	if !exists {
		timing.begun = b.DB.Now()
	}
	return true, nil
}
