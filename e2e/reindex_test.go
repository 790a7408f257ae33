package e2e

import (
	"cmp"
	"strconv"
	"testing"
	"time"

	"beckon/internal/storetest"
)

// Only a rebuilt index finds the last message of an outdated history by newForm.
const (
	lastText = "позвоните сантехнику"
	oldForm  = "сантехнику"
	newForm  = "сантехника"
)

// importOutdated gives the Book club a history that the first release has indexed, and that ends with lastText.
func (in *install) importOutdated(messages int) {
	const earlierText = "увидимся вечером"
	start := time.Date(2023, time.March, 14, 9, 0, 0, 0, time.UTC)
	lines := make([]string, messages)
	for i := range lines {
		// Most messages keep their terms, as English ones do.
		text := "see you tonight"
		switch {
		case i == messages-1:
			text = lastText
		case i%10 == 0:
			text = earlierText
		}
		lines[i] = start.Add(time.Duration(i)*time.Minute).Format("02/01/2006, 15:04") + " - Dana: " + text
	}
	in.Run("import", "--group", "Book club", in.Export(lines...))
	equal(in.t, "a new database is being rebuilt", in.Status().Rebuild != nil, false)
	storetest.OutdateIndex(in.t, cmp.Or(in.Database, in.Home.Database()), earlierText, lastText)
}

// Searches returns all that a search prints, its warnings included.
func (in *install) Searches(query string) string {
	in.t.Helper()
	search := in.Spawn("search", query)
	equal(in.t, "the search's exit status", search.Wait(), 0)
	return search.Output()
}

func TestARebuildOfTheIndexSurvivesAKill(t *testing.T) {
	r := ownNumberOnDisk(t)
	r.importOutdated(10_000)

	r.Bot = r.Spawn("start")
	r.Bot.Await(`rebuilding the search index`)
	contains(t, r.Searches(oldForm), lastText, "the bot is doing the rest")
	r.Kill()

	contains(t, r.Run("status"), "% rebuilt", "beckon reindex")
	contains(t, r.Searches(oldForm), lastText, "beckon reindex")
	reached := r.Status().Rebuild.Percent
	equal(t, "some of the rebuild was kept", reached > 0, true)

	r.Bot = r.Spawn("start")
	equal(t, "where the rebuild goes on", r.Bot.Await(`from_percent=(\d+)`), strconv.Itoa(reached))
	r.Bot.Await(`the search index is rebuilt`)
	found := r.Searches(newForm)
	contains(t, found, lastText)
	lacks(t, found+r.Run("status"), "rebuilt")
}

func TestTheIndexIsRebuiltWithoutTheBot(t *testing.T) {
	t.Parallel()
	t.Run("a search rebuilds a small one", func(t *testing.T) {
		r := ownNumber(t)
		r.importOutdated(3)
		found := r.Searches(newForm)
		contains(t, found, lastText)
		lacks(t, found, "rebuilt")
	})
	t.Run("reindex finishes a larger one", func(t *testing.T) {
		r := ownNumber(t)
		r.importOutdated(3000)
		contains(t, r.Searches(oldForm), lastText, "beckon reindex")
		contains(t, r.Run("reindex"), "up to date")
		equal(t, "a rebuild is left", r.Status().Rebuild != nil, false)
		contains(t, r.Searches(newForm), lastText)
	})
	t.Run("mcp rebuilds it while it serves", func(t *testing.T) {
		r := ownNumber(t)
		r.importOutdated(600)
		server := r.command("mcp")
		_, err := server.StdinPipe() // The server runs for as long as its input is open.
		must(t, err)
		spawn(t, server)
		eventually(t, "the rebuild ends", func() bool { return r.Status().Rebuild == nil })
	})
}
