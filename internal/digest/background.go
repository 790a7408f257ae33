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

// timing is what holds a group's summaries back. A restart forgets it, which costs a call at most.
type timing struct {
	// failed is when the running summary's last call did, and begun when it was last started from nothing.
	failed, begun time.Time
	// count is how many messages a due digest's period has had since counted.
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
	return !slices.Contains([]model.Fault{model.FaultSecret, model.FaultEmpty, model.FaultRefusal}, failure.Fault)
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
		if worked, err := b.workOnGroup(ctx, listed); err != nil || worked {
			return b.DB.Now(), err
		}
	}
	return time.Time{}, nil
}

func (b *Background) workOnGroup(ctx context.Context, listed config.Group) (bool, error) {
	group, found, err := b.DB.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil || !found {
		return false, err
	}
	// The kill switch stops spending too.
	if off, err := b.DB.IsOff(ctx, group.ID); err != nil || off {
		return false, err
	}
	if worked, err := b.workOnDigest(ctx, listed, group.ID); err != nil || worked {
		return worked, err
	}
	pace, checkpoint := b.timingOf(group.ID), listed.Bot.Summaries.Checkpoint
	if !listed.Bot.Summaries.Rolling || b.DB.Now().Sub(pace.failed) < min(retryAfter, checkpoint) {
		return false, nil
	}
	// Any member can drop the summary by editing a message, but not have it rebuilt again and again.
	_, exists, err := b.DB.RollingSummary(ctx, group.ID)
	if err != nil || !exists && b.DB.Now().Sub(pace.begun) < checkpoint {
		return false, err
	}
	called, failed, err := b.Roll(ctx, listed.Bot, group.ID)
	switch {
	case failed:
		pace.failed = b.DB.Now()
	case called && err == nil:
		if b.Log.Info("running summary saved", "group", group.ID); !exists {
			pace.begun = b.DB.Now()
		}
	}
	return called, err
}
