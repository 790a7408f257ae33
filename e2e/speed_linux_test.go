package e2e

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkReply compares the time from a question to its reply with the echo client's.
func BenchmarkReply(b *testing.B) {
	for _, group := range []struct{ size, questions int }{{5, 200}, {250, 50}} {
		b.Run(fmt.Sprint(group.size, "-members"), func(b *testing.B) {
			beckon, echo := newBeckon(b, group.size).Warm(), newEcho(b, group.size).Warm()
			for b.Loop() {
				ms := medianTrips(group.questions, beckon, echo)
				figures(b, map[string]float64{"beckon-ms": ms[0], "echo-ms": ms[1], "beckon/echo": ms[0] / ms[1]})
			}
		})
	}
}

// BenchmarkBacklog compares the rate at which messages that came during a stop are taken in.
func BenchmarkBacklog(b *testing.B) {
	beckon, echo := newBeckon(b, 5).Warm(), newEcho(b, 5).Warm()
	for b.Loop() {
		// The baseline comes on both sides, so that a drift in the machine's load cancels out.
		before, ours, after := echo.CatchUp(), beckon.CatchUp(), echo.CatchUp()
		theirs := (before.rate + after.rate) / 2
		figures(b, map[string]float64{
			"beckon-msg/s": ours.rate, "echo-msg/s": theirs, "beckon/echo": ours.rate / theirs,
			"beckon-MiB-at-half": ours.halfway, "beckon-MiB-at-end": ours.peak, "echo-MiB-at-end": after.peak,
		})
	}
}

// intake is messages a second, and the peak memory halfway through them and at their end.
type intake struct{ rate, halfway, peak float64 }

// CatchUp times a start behind a backlog, until the question at its end is answered.
func (c *contender) CatchUp() intake {
	const backlog = 10_000
	c.Stop()
	waiting := c.Chatter(backlog)
	question, began := c.Dana.Says(c.Group, c.question()), time.Now()
	c.Launch()
	waiting[backlog/2].WaitConfirmed()
	halfway := c.Bot.PID().Peak()
	c.WhatsApp.WaitAllConfirmed()
	c.ReplyTo(question)
	return intake{backlog / time.Since(began).Seconds(), halfway, c.Bot.PID().Peak()}
}
