package control

import (
	"context"
	"errors"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	shownDecisions = 10
	shownFailures  = 4
	shownDigests   = 5
	shownPolls     = 3
)

// Overview is all that the dashboard shows of one group. Its lists have the newest first, and the
// reminders the soonest.
type Overview struct {
	GroupStatus
	Activity
	Decisions, Failures []Decision
	Digests             []Digest
	Reminders           []Reminder
	Polls               []Poll
}

// Poll is a poll and its votes so far.
type Poll struct {
	Time     time.Time
	Question string
	// Results are empty for an imported poll, whose votes are unknown.
	Results []store.Result
}

// ReadOverview reads nothing that grows with the history.
func ReadOverview(ctx context.Context, db store.Reader, h StoredGroup, now time.Time) (Overview, error) {
	var o Overview
	var errs [7]error
	o.GroupStatus, errs[0] = ReadGroupStatus(ctx, db, h.Group)
	o.Activity, errs[1] = ReadActivity(ctx, db, h, now)
	o.Reminders, errs[2] = Reminders(ctx, db, []config.Group{h.Group})

	var calls, failures []store.Decision
	calls, errs[3] = db.CallDecisions(ctx, h.ID, shownDecisions)
	failures, errs[4] = db.Failures(ctx, h.ID, shownFailures)
	o.Decisions, o.Failures = Explain(h.Group, calls), Explain(h.Group, failures)
	slices.Reverse(o.Decisions)
	slices.Reverse(o.Failures)

	var digests []store.Summary
	digests, errs[5] = db.Digests(ctx, h.ID, time.Time{}, store.Forever(), shownDigests)
	for _, digest := range digests {
		o.Digests = append(o.Digests, h.Digest(digest))
	}
	var polls []store.Message
	polls, errs[6] = db.Polls(ctx, h.ID, shownPolls)
	for _, m := range polls {
		o.Polls = append(o.Polls, Poll{m.Time.In(h.Bot.Location), chat.ReadPoll(m.Text).Question, m.Results()})
	}
	return o, errors.Join(errs[:]...)
}
