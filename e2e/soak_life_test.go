package e2e

import (
	"slices"
	"time"

	"beckon/internal/watest"
)

// liveAndDie starts a bot, talks to it through faults, and kills it.
//
// Most bots die just after they have answered a cue, which is a question among the others. So the kill lands in the
// work on those behind it, however quick the machine is, and questions don't pile up from one life to the next.
func (s *soak) liveAndDie(messages int) {
	s.launch()
	first, cueAt := len(s.said), s.random.IntN(messages)
	var cue *watest.Sent
	// Some are killed as they start, and leave a backlog for the next.
	isHeard := s.random.IntN(6) > 0
	release := func() {}
	for i := range messages {
		if i == cueAt {
			cue = s.speak(s.anyone(), s.open, asking, kept)
		}
		sent := s.act(isHeard)
		switch luck := s.random.IntN(100); {
		case luck < 2:
			s.WhatsApp.Drop()
		case luck < 3:
			s.WhatsApp.CutBeforeNextAck()
		case luck < 4 && i > cueAt:
			if isHeard {
				awaitReply(cue)
			}
			// A request for a message that won't decrypt queues behind a send that waits for its ack.
			release, isHeard = s.WhatsApp.HoldAcks(), false
		case luck < 7:
			sent.Redeliver()
		case luck < 9:
			sent.Resend()
		case luck < 15 && isHeard:
			sent.WaitConfirmed()
		}
	}
	// This one leaves work to do after a cue that came late.
	s.speak(s.anyone(), s.open, acting, s.drawFate(acting))
	longestDelay := 150 * time.Millisecond
	if isHeard {
		awaitReply(cue)
		longestDelay = 30 * time.Millisecond
	}
	select {
	case <-s.Bot.exited:
		s.t.Fatal("the bot ended by itself")
	case <-time.After(time.Duration(s.random.Int64N(int64(longestDelay)))):
	}
	s.Kill()
	release()
	s.recordErasures()
	if s.hasUnfinishedWork(s.said[first:]) {
		s.busyKills++
	}
}

// hasUnfinishedWork reports whether one of some messages is yet to be taken in, or answered in the open group.
func (s *soak) hasUnfinishedWork(said []*remark) bool {
	heard := answersIn(s.open)
	return slices.ContainsFunc(said, func(r *remark) bool {
		awaitsReply := r.Chat == s.open && r.intent.isQuestion() && r.erasure == nil && len(heard[r.ID].replies) == 0
		return awaitsReply || !r.Confirmed()
	})
}
