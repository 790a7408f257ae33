package config

import (
	"slices"
	"time"

	"beckon/internal/schedule"
)

// Summaries is how a group's messages are summarised.
type Summaries struct {
	// Rolling keeps a running summary of what has left the recent messages.
	Rolling    bool
	Checkpoint time.Duration
	// MaxCalls limits the model calls of one catch-up or digest. Zero means a limit that depends on the model's window.
	MaxCalls int
}

// Frequency is how often a digest is made.
type Frequency string

// The frequencies.
const (
	DigestOff    Frequency = "off"
	DigestDaily  Frequency = "daily"
	DigestWeekly Frequency = "weekly"
)

// Audience is who gets a digest. The digest is stored whoever gets it.
type Audience string

// The audiences.
const (
	ToGroup Audience = "group"
	ToOwner Audience = "owner"
	ToStore Audience = "stored"
)

// Digest is a group's scheduled summary.
type Digest struct {
	Every       Frequency
	At          schedule.Clock
	Day         time.Weekday
	To          Audience
	MinMessages int
	Quiet       schedule.Quiet
}

// Slots are when digests are due.
func (d Digest) Slots() schedule.Slots {
	return schedule.Slots{At: d.At, Weekly: d.Every == DigestWeekly, Day: d.Day}
}

func (b *botDraft) summaryKeys() []key {
	return []key{
		{"rolling_summary", boolean(&b.Summaries.Rolling)},
		{"summary_checkpoint", duration(&b.Summaries.Checkpoint, "1s", "30d")},
		{"summary_max_calls", number(&b.Summaries.MaxCalls, 0, 10_000)},
		{"digest", choice(&b.Digest.Every, DigestOff, DigestDaily, DigestWeekly)},
		{"digest_time", text(&b.Digest.At, schedule.ParseClock)},
		{"digest_day", text(&b.Digest.Day, schedule.ParseWeekday)},
		{"digest_to", choice(&b.Digest.To, ToGroup, ToOwner, ToStore)},
		{"digest_min_messages", number(&b.Digest.MinMessages, 1, 10_000)},
		{"quiet_hours", text(&b.Digest.Quiet, schedule.ParseQuiet)},
	}
}

// WorksUnasked reports whether any group has background work: a running summary, digests, or a transcript
// of every voice note.
func (s *Settings) WorksUnasked() bool {
	return slices.ContainsFunc(s.Groups, func(g Group) bool {
		return g.Bot.Summaries.Rolling || g.Bot.Digest.Every != DigestOff || g.Bot.TranscribeAll
	})
}
