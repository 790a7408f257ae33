package control

import (
	"context"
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

// ReadOverview reads a group's Overview. It takes the same time however long the history is.
func ReadOverview(ctx context.Context, db store.Reader, group StoredGroup, now time.Time) (Overview, error) {
	var overview Overview
	var err error
	overview.GroupStatus, err = ReadGroupStatus(ctx, db, group.Group)
	if err != nil {
		return Overview{}, err
	}
	overview.Activity, err = ReadActivity(ctx, db, group, now)
	if err != nil {
		return Overview{}, err
	}
	overview.Reminders, err = Reminders(ctx, db, []config.Group{group.Group})
	if err != nil {
		return Overview{}, err
	}

	decisions, err := db.CallDecisions(ctx, group.ID, shownDecisions)
	if err != nil {
		return Overview{}, err
	}
	overview.Decisions = Explain(group.Group, decisions)
	slices.Reverse(overview.Decisions)

	failures, err := db.Failures(ctx, group.ID, shownFailures)
	if err != nil {
		return Overview{}, err
	}
	overview.Failures = Explain(group.Group, failures)
	slices.Reverse(overview.Failures)

	digests, err := db.Digests(ctx, group.ID, time.Time{}, store.Forever(), shownDigests)
	if err != nil {
		return Overview{}, err
	}
	for _, digest := range digests {
		overview.Digests = append(overview.Digests, group.Digest(digest))
	}

	polls, err := db.Polls(ctx, group.ID, shownPolls)
	if err != nil {
		return Overview{}, err
	}
	for _, message := range polls {
		overview.Polls = append(overview.Polls, Poll{
			Time:     message.Time.In(group.Bot.Location),
			Question: chat.ReadPoll(message.Text).Question,
			Results:  message.Results(),
		})
	}
	return overview, nil
}
