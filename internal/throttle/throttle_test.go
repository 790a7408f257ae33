package throttle

import (
	"testing"
	"time"

	"beckon/internal/chat"
)

func TestCheck(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	limits := Limits{
		Cooldown: 20 * time.Second, GroupCooldown: 5 * time.Second, HourlyCap: 3, DailyCap: 5, MaxPending: 2,
	}
	busy := Usage{LastBySender: now, LastInGroup: now, ThisHour: 99, Today: 99}
	for name, c := range map[string]struct {
		limits Limits
		recent Usage
		want   chat.Reason
	}{
		"first question":         {limits, Usage{}, chat.Queued},
		"inside the cooldown":    {limits, Usage{LastBySender: now.Add(-19 * time.Second)}, chat.Cooldown},
		"as the cooldown ends":   {limits, Usage{LastBySender: now.Add(-20 * time.Second)}, chat.Queued},
		"delivered out of order": {limits, Usage{LastBySender: now.Add(time.Minute)}, chat.Queued},
		"after someone else":     {limits, Usage{LastInGroup: now.Add(-time.Second)}, chat.GroupCooldown},
		"last of the hour":       {limits, Usage{ThisHour: 2}, chat.Queued},
		"hour spent":             {limits, Usage{ThisHour: 3}, chat.HourlyCap},
		"day spent":              {limits, Usage{ThisHour: 3, Today: 5}, chat.DailyCap},
		"last place in line":     {limits, Usage{Open: 2}, chat.Queued},
		"line full":              {limits, Usage{Open: 3}, chat.QueueFull},
		"zero means no limit":    {Limits{}, busy, chat.Queued},
		"nobody may wait":        {Limits{}, Usage{Open: 1}, chat.QueueFull},
	} {
		if got := c.limits.Check(c.recent, now); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestDayStartIsLocal(t *testing.T) {
	zone := time.FixedZone("east", 2*60*60)
	got := DayStart(time.Date(2026, 3, 1, 23, 0, 0, 0, time.UTC), zone)
	if want := time.Date(2026, 3, 2, 0, 0, 0, 0, zone); !got.Equal(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}
