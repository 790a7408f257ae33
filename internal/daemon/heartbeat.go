package daemon

import (
	"context"
	"time"

	"beckon/internal/monitor"
)

const (
	beatEvery = time.Minute
	// firstRecheck is how soon a bot that is unwell is looked at again. The wait then doubles, up to beatEvery.
	firstRecheck = time.Second
)

// heartbeat fetches heartbeat_url while the bot is well. It runs beside the link, so of several nodes only one beats.
type heartbeat struct {
	*Core
	// url is the one that due belongs to.
	url     string
	due     time.Time
	recheck time.Duration
	// isFailing keeps a monitor that is down from filling the log.
	isFailing bool
}

func (h *heartbeat) work(ctx context.Context) (time.Time, error) {
	url := h.Settings.Current().HeartbeatURL
	if url == "" {
		return time.Time{}, nil
	}
	now := time.Now()
	if url == h.url && now.Before(h.due) {
		return h.due, nil
	}
	h.url = url
	if !h.Dashboard().ReadHealth(ctx).OK {
		h.recheck = min(max(2*h.recheck, firstRecheck), beatEvery)
		h.due = now.Add(h.recheck)
		return h.due, nil
	}
	h.recheck = 0
	h.due = now.Add(beatEvery)
	h.beat(ctx)
	return h.due, nil
}

func (h *heartbeat) beat(ctx context.Context) {
	err := monitor.Beat(ctx, h.url)
	if ctx.Err() != nil {
		return
	}
	if err != nil && !h.isFailing {
		h.Log.Warn("heartbeat_url failed", "error", err)
	}
	if err == nil && h.isFailing {
		h.Log.Info("heartbeat_url works again")
	}
	h.isFailing = err != nil
}
