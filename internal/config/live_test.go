package config

import (
	"os"
	"sync"
	"testing"
)

// watch returns live settings, and a function that has several readers look at them at once and
// returns what was reported.
func watch(t *testing.T, home Home) (live *Live, reports func() []error) {
	t.Helper()
	var mu sync.Mutex
	var reported []error
	live, err := NewLive(home, nil, func(err error) {
		live.Current()
		mu.Lock()
		defer mu.Unlock()
		reported = append(reported, err)
	})
	must(t, err)
	return live, func() []error {
		reported = nil
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() { live.Current() })
		}
		readers.Wait()
		return reported
	}
}

func TestLiveFollowsEdits(t *testing.T) {
	home := homeWith(t, "bot.daily_cap = 1")
	live, reports := watch(t, home)
	first := live.Current()
	equal(t, reports(), nil)

	before, err := os.Stat(home.Settings())
	must(t, err)
	write(t, home.Settings(), "bot.daily_cap = 2")
	must(t, os.Chtimes(home.Settings(), before.ModTime(), before.ModTime()))
	equal(t, reports(), []error{nil})
	equal(t, []int{first.Bot.DailyCap, live.Current().Bot.DailyCap}, []int{1, 2})

	write(t, home.Persona(), "Be brief.")
	equal(t, reports(), []error{nil})
	equal(t, live.Current().Bot.Persona, "Be brief.")
}

func TestLiveKeepsTheLastGoodSettings(t *testing.T) {
	for name, damage := range map[string]func(Home) error{
		"a mistake":     func(h Home) error { return os.WriteFile(h.Settings(), []byte("bot.cap = 1"), 0o600) },
		"empty file":    func(h Home) error { return os.Truncate(h.Settings(), 0) },
		"no file":       func(h Home) error { return os.Remove(h.Settings()) },
		"empty persona": func(h Home) error { return os.Truncate(h.Persona(), 0) },
		"no persona":    func(h Home) error { return os.Remove(h.Persona()) },
	} {
		t.Run(name, func(t *testing.T) {
			home := homeWith(t, "bot.daily_cap = 1")
			write(t, home.Persona(), "Be brief.")
			live, reports := watch(t, home)
			good := live.Current()

			must(t, damage(home))
			if got := reports(); len(got) != 1 || got[0] == nil || live.Current() != good {
				t.Fatalf("reported %v; want one error and the settings kept", got)
			}
			write(t, home.Settings(), "bot.daily_cap = 1")
			write(t, home.Persona(), "Be kind.")
			equal(t, reports(), []error{nil})
			equal(t, live.Current().Bot.Persona, "Be kind.")
		})
	}
}
