package e2e

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkAReplyDuringALargeErasure reports the slowest reply in one group while another is forgotten.
func BenchmarkAReplyDuringALargeErasure(b *testing.B) {
	const messages = 20000
	r := ownNumber(b)
	set(r.install, "bot.hourly_cap", 0)
	lines := make([]string, messages)
	for i := range lines {
		at := time.Now().Add(time.Duration(i-messages) * time.Minute)
		lines[i] = exported(at, "Eve", fmt.Sprintf("message %d about the plumber, the gate and topic%d", i, i%700))
	}
	r.Run("import", r.Export(lines...), "--group", "Other", "--date-order", "dmy")
	r.Start()
	reply := func() time.Duration {
		began := time.Now()
		r.ReplyTo(r.Dana.Says(r.Group, "@claude anyone there?"))
		return time.Since(began)
	}
	usual := max(reply(), reply(), reply())

	began := time.Now()
	forget := r.Spawn("forget", "--group", "Other", "--yes")
	var slowest time.Duration
	for erasing := true; erasing; {
		slowest = max(slowest, reply())
		select {
		case <-forget.exited:
			erasing = false
		default:
		}
	}
	equal(b, "forget's exit status", forget.Wait(), 0)
	b.ReportMetric(time.Since(began).Seconds(), "erasure-s")
	b.ReportMetric(slowest.Seconds(), "slowest-reply-s")
	b.ReportMetric(float64(slowest)/float64(usual), "x-usual")
}
