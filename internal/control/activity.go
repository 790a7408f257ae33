package control

import (
	"context"
	"math"
	"slices"
	"time"

	"beckon/internal/calendar"
	"beckon/internal/store"
)

const (
	activityDays = 30
	// Whole weeks, so that no weekday counts once more than another.
	hoursDays = 28
)

// Activity is what a group and the bot did in the last 30 days, by the group's clock.
type Activity struct {
	// Days are oldest first, and end with today.
	Days []Day
	// Total has the first day's date.
	Total Day
	// Hours counts the last four weeks' messages by weekday and hour.
	Hours  [7][24]int
	Askers []Asker
}

// Day is one day's figures.
type Day struct {
	Date                        time.Time
	Messages, Answers, Failures int
	Cost                        float64
	Waits                       Waits
}

// Waits are how long questions took from being accepted to having an answer.
type Waits []time.Duration

// Quantile is the shortest wait that a share of them didn't exceed, or zero if there are none.
func (w Waits) Quantile(share float64) time.Duration {
	if len(w) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(w))[max(1, int(math.Ceil(share*float64(len(w)))))-1]
}

// Count adds a question to the day.
func (d *Day) Count(o store.Outcome) {
	switch o.State {
	case store.QuestionAnswered:
		d.Answers++
		// One that needed no worker was never open, so it has no end.
		if !o.Finished.IsZero() {
			d.Waits = append(d.Waits, max(0, o.Finished.Sub(o.Accepted)))
		}
	case store.QuestionFailed:
		d.Failures++
	default:
	}
}

// ReadActivity costs the same however long the history is.
func ReadActivity(ctx context.Context, db store.Reader, h StoredGroup, now time.Time) (Activity, error) {
	zone := h.Bot.Location
	now = now.In(zone)
	a := Activity{Days: make([]Day, activityDays)}
	for i := range a.Days {
		a.Days[i].Date = calendar.DayStart(now, i+1-activityDays)
	}
	since, until := a.Days[0].Date, calendar.DayStart(now, 1)
	a.Total.Date = since
	// An export that was read in the wrong time zone can have messages from tomorrow.
	daysOf := func(t time.Time) []*Day {
		if t.Before(since) || !t.Before(until) {
			return nil
		}
		next, _ := slices.BinarySearchFunc(a.Days, t.Add(time.Nanosecond), func(d Day, t time.Time) int {
			return d.Date.Compare(t)
		})
		return []*Day{&a.Days[next-1], &a.Total}
	}

	quarters, err := db.Activity(ctx, h.ID, since)
	if err != nil {
		return Activity{}, err
	}
	for _, q := range quarters {
		days := daysOf(q.Start)
		for _, day := range days {
			day.Messages += q.Messages
		}
		if local := q.Start.In(zone); days != nil && !local.Before(a.Days[activityDays-hoursDays].Date) {
			a.Hours[local.Weekday()][local.Hour()] += q.Messages
		}
	}
	outcomes, err := db.Outcomes(ctx, h.ID, since)
	if err != nil {
		return Activity{}, err
	}
	for _, o := range outcomes {
		for _, day := range daysOf(o.Accepted) {
			day.Count(o)
		}
	}
	spending, err := db.Spending(ctx, h.ID, since)
	if err != nil {
		return Activity{}, err
	}
	for _, s := range spending {
		for _, day := range daysOf(s.Start) {
			day.Cost += s.Cost
		}
	}
	a.Askers, err = TopAskers(ctx, db, h.ID, since)
	return a, err
}
