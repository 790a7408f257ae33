package control_test

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/model"
)

func TestHealth(t *testing.T) {
	now := time.Now()
	for name, c := range map[string]struct {
		change func(*control.Status)
		ok     bool
	}{
		"all well":             {func(*control.Status) {}, true},
		"switched off":         {func(s *control.Status) { s.Off = true }, true},
		"stopped":              {func(s *control.Status) { s.Running = false }, false},
		"reconnecting":         {func(s *control.Status) { s.Link.State = chat.LinkConnecting }, false},
		"a killed run's link":  {func(s *control.Status) { s.Link.Since = now.Add(-time.Hour) }, false},
		"no link wanted":       {func(s *control.Status) { s.Link = control.LinkStatus{State: chat.LinkUnlinked} }, true},
		"a quiet phone":        {func(s *control.Status) { s.Phone.Quiet = true }, false},
		"a rejected key":       {func(s *control.Status) { s.Model.Fault = model.FaultAuth }, false},
		"one refused question": {func(s *control.Status) { s.Model.Fault = model.FaultRefusal }, true},
		"a spent budget":       {func(s *control.Status) { s.Model.DailyBudget, s.Model.SpentToday = 1, 1 }, true},
	} {
		status := control.Status{
			Running: true, Started: now, Link: control.LinkStatus{Enabled: true, State: chat.LinkConnected, Since: now},
			Phone: control.FeedStatus{Enabled: true, LastPost: now}, Model: control.ModelStatus{LastCall: now},
		}
		c.change(&status)
		if health := status.Health(); health.OK != c.ok {
			t.Errorf("%s: %+v", name, health)
		}
	}
}
