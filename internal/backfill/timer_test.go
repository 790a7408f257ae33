package backfill

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const day = 24 * time.Hour

func (r *rig) observe(minute int, lifetime time.Duration) {
	r.write(func(tx *store.Tx) error { return tx.ObserveTimer(r.t.Context(), address, lifetime, r.at(minute)) })
}

func TestWhatShowsThatTheTimerWasOn(t *testing.T) {
	const sent = 50
	type notice struct {
		minute   int
		lifetime time.Duration
	}
	for name, c := range map[string]struct {
		observed, live []notice
		inFile         *notice
		want           time.Duration
	}{
		"nothing":                        {},
		"a notice":                       {inFile: &notice{10, day}, want: day},
		"a notice that is dated later":   {inFile: &notice{60, day}},
		"seen on before":                 {observed: []notice{{10, day}}, want: day},
		"seen on only after":             {observed: []notice{{60, day}}},
		"seen on, then a notice of off":  {observed: []notice{{10, day}}, inFile: &notice{20, 0}},
		"a notice of on, then seen off":  {observed: []notice{{20, 0}}, inFile: &notice{10, day}},
		"seen on until after":            {observed: []notice{{10, day}, {60, day}, {60, 0}}, want: day},
		"turned off at an unknown time":  {observed: []notice{{10, day}, {60, 0}}},
		"the same, with a notice of on":  {observed: []notice{{10, day}, {60, 0}}, inFile: &notice{5, day}, want: day},
		"changed at an unknown time":     {observed: []notice{{10, day}, {60, 7 * day}}, want: 7 * day},
		"between two live messages":      {live: []notice{{40, day}, {60, day}}, want: day},
		"after a live message, then on":  {live: []notice{{40, day}}, observed: []notice{{60, day}}, want: day},
		"after one live message":         {live: []notice{{40, day}}},
		"a live message without, nearer": {live: []notice{{30, day}, {40, 0}, {60, day}}},
		"live messages while seen off":   {live: []notice{{40, day}, {60, day}}, observed: []notice{{10, 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			for _, seen := range c.observed {
				r.observe(seen.minute, seen.lifetime)
			}
			omer := r.account("omer", "Omer")
			for _, m := range c.live {
				if m.lifetime == 0 {
					r.receive(omer, m.minute, "live")
				} else {
					r.receive(omer, m.minute, "live", m.lifetime)
				}
			}
			entry := r.entry("Dana", sent, "imported")
			if c.inFile != nil {
				entry.Timer = chat.TimerNotice{Time: r.at(c.inFile.minute), Lifetime: c.inFile.lifetime}
			}
			if result := r.imports(entry); result.Added != 1 {
				t.Fatalf("got %+v", result)
			}
			for _, m := range r.messages() {
				var got time.Duration
				if !m.Expires.IsZero() {
					got = m.Expires.Sub(m.Time)
				}
				if m.Source == chat.SourceImport && got != c.want {
					t.Errorf("its lifetime is %v, want %v", got, c.want)
				}
			}
		})
	}
}

func TestWhatHasDisappearedIsWithheld(t *testing.T) {
	r := newRig(t)
	r.observe(10, time.Hour)
	got := r.imports(r.entry("Dana", 0, "stays"), r.entry("Dana", 20, "gone"), r.entry("Dana", 110, "going"))
	if want := (Report{Result: Result{Added: 2, Withheld: 1}, Expired: 1, Expiring: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
