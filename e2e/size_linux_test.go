package e2e

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
)

const (
	longHistory = 100_000
	// rest is how long a bot is left alone before it counts as idle, and then how long it is watched.
	rest = 30 * time.Second
)

// BenchmarkIdle compares memory and CPU with the echo client's, after a start and again after use.
func BenchmarkIdle(b *testing.B) {
	beckon, echo := newBeckon(b, 5), newEcho(b, 5)
	beckon.Import(beckon.LongExport(longHistory))
	beckon.Warm().Stop()
	echo.Warm().Stop()
	for b.Loop() {
		beckon.Launch()
		echo.Launch()
		ours, theirs := beckon.Bot.PID(), echo.Bot.PID()
		compare := func(when string) {
			<-time.After(rest)
			figures(b, map[string]float64{
				when + "-beckon-MiB": ours.Resident(), when + "-echo-MiB": theirs.Resident(), when + "-beckon/echo": ours.Resident() / theirs.Resident(),
			})
		}
		compare("started")
		medianTrips(50, beckon, echo)
		compare("used")
		before := ours.CPU(b)
		<-time.After(rest)
		b.ReportMetric(100*float64(ours.CPU(b)-before)/float64(rest), "%cpu")
		beckon.Stop()
		echo.Stop()
	}
}

// BenchmarkWaitingClaude measures the processes that are started ahead of the next question.
func BenchmarkWaitingClaude(b *testing.B) {
	claude := modeltest.Claude(b)
	c := newContender(b, 5)
	set(c.install, "model.backend", string(config.BackendClaudeCLI))
	set(c.install, "model.command", claude)
	c.Start()
	for b.Loop() {
		c.Trip()
		<-time.After(rest)
		var resident, anonymous float64
		for _, child := range slices.Concat(c.Bot.PID().numbers(b, "children")...) {
			resident, anonymous = resident+pid(child).Resident(), anonymous+pid(child).mebibytes("RssAnon")
		}
		figures(b, map[string]float64{"MiB": resident, "MiB-not-from-files": anonymous})
	}
}

// BenchmarkHistory imports a long history and one of ten times the length, each beside its running
// bot, and then compares the two bots' replies and scrubs.
func BenchmarkHistory(b *testing.B) {
	for b.Loop() {
		small, large := newBeckon(b, 5).Warm(), newBeckon(b, 5).Warm()
		ratio := 1 / small.ImportWhileAsked(b, "100k", longHistory).Seconds()
		ratio *= large.ImportWhileAsked(b, "1M", 10*longHistory).Seconds()
		small.babble, large.babble = newBabble(), newBabble() // So that both get the same questions.
		echo := newEcho(b, 5).Warm()
		ms := medianTrips(200, small, large, echo)
		figures(b, map[string]float64{
			"import-1M/100k": ratio, "100k-reply-ms": ms[0], "1M-reply-ms": ms[1], "reply-1M/100k": ms[1] / ms[0], "reply-100k/echo": ms[0] / ms[2],
		})
		small.ScrubTwice(b, "100k")
		large.ScrubTwice(b, "1M")
	}
}

// ScrubTwice stops the bot and reports the times of two scrubs. The first has all that the import left to clear.
func (c *contender) ScrubTwice(b *testing.B, label string) {
	c.Stop()
	db := storetest.OpenAt(b, c.Home.Database(), time.Now)
	for _, which := range []string{"first", "second"} {
		began := time.Now()
		isDone, err := db.Scrub(b.Context())
		must(b, err)
		equal(b, "the scrub is done", isDone, true)
		b.ReportMetric(time.Since(began).Seconds(), label+"-"+which+"-scrub-s")
	}
}

// ImportWhileAsked returns an import's time, and reports it with the replies' times meanwhile.
func (c *contender) ImportWhileAsked(b *testing.B, label string, messages int) time.Duration {
	path, began := c.LongExport(messages), time.Now()
	importer := c.Spawn("import", path, "--group", c.Group.Name(), "--date-order", "dmy", "--json")
	var trips []time.Duration
	var peak float64
	for {
		select {
		case <-time.After(250 * time.Millisecond):
			trips, peak = append(trips, c.Trip()), max(peak, importer.PID().Peak())
		case <-importer.exited:
			took := time.Since(began)
			contains(b, importer.Output(), fmt.Sprintf(`"added":%d,`, messages))
			figures(b, map[string]float64{
				label + "-import-s": took.Seconds(), label + "-import-MiB": peak,
				label + "-meanwhile-ms": quantileMillis(trips, 0.5), label + "-meanwhile-p99-ms": quantileMillis(trips, 0.99),
			})
			return took
		}
	}
}

// LongExport writes the export of a chat of 50 people, with a message every two minutes until yesterday.
func (c *contender) LongExport(messages int) string {
	path := filepath.Join(c.t.TempDir(), "chat.txt")
	file, err := os.Create(path)
	must(c.t, err)
	defer file.Close()
	lines, words, yesterday := bufio.NewWriter(file), newBabble(), time.Now().AddDate(0, 0, -1)
	for left := messages; left > 0; left-- {
		at := yesterday.Add(-2 * time.Minute * time.Duration(left))
		fmt.Fprintln(lines, exported(at, fmt.Sprint("Reader ", words.dice.IntN(50)), words.sentence()))
	}
	must(c.t, lines.Flush())
	return path
}
