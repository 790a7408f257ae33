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
	// hoursDays is how many days Activity.Hours covers. It is whole weeks, so that each weekday counts equally.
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
	sorted := slices.Sorted(slices.Values(w))
	rank := max(1, int(math.Ceil(share*float64(len(w)))))
	return sorted[rank-1]
}

// Count adds a question to the day.
func (d *Day) Count(o store.Outcome) {
	switch o.State {
	case store.QuestionAnswered:
		d.Answers++
		// A question that needed no worker was never queued, so it has no finishing time.
		if !o.Finished.IsZero() {
			d.Waits = append(d.Waits, max(0, o.Finished.Sub(o.Accepted)))
		}
	case store.QuestionFailed:
		d.Failures++
	default:
	}
}

// ReadActivity counts a group's last 30 days. It takes the same time however long the history is.
func ReadActivity(ctx context.Context, db store.Reader, group StoredGroup, now time.Time) (Activity, error) {
	zone := group.Bot.Location
	activity := newActivity(now.In(zone))
	since := activity.Total.Date

	quarterHours, err := db.Activity(ctx, group.ID, since)
	if err != nil {
		return Activity{}, err
	}
	for _, quarter := range quarterHours {
		activity.countMessages(quarter.Start.In(zone), quarter.Messages)
	}
	outcomes, err := db.Outcomes(ctx, group.ID, since)
	if err != nil {
		return Activity{}, err
	}
	for _, outcome := range outcomes {
		if day, found := activity.dayOf(outcome.Accepted); found {
			day.Count(outcome)
			activity.Total.Count(outcome)
		}
	}
	spending, err := db.Spending(ctx, group.ID, since)
	if err != nil {
		return Activity{}, err
	}
	for _, spent := range spending {
		if day, found := activity.dayOf(spent.Start); found {
			day.Cost += spent.Cost
			activity.Total.Cost += spent.Cost
		}
	}
	activity.Askers, err = TopAskers(ctx, db, group.ID, since)
	if err != nil {
		return Activity{}, err
	}
	return activity, nil
}

// newActivity returns an Activity whose days have their dates, in now's zone, and no figures yet.
func newActivity(now time.Time) Activity {
	activity := Activity{Days: make([]Day, activityDays)}
	for i := range activity.Days {
		activity.Days[i].Date = calendar.DayStart(now, i+1-activityDays)
	}
	activity.Total.Date = activity.Days[0].Date
	return activity
}

// dayOf finds the day that a time falls on. A time after today has none: an export that was read in the wrong
// time zone can have messages from tomorrow.
func (a *Activity) dayOf(t time.Time) (*Day, bool) {
	today := a.Days[len(a.Days)-1].Date
	tomorrow := calendar.DayStart(today, 1)
	if !t.Before(tomorrow) {
		return nil, false
	}
	for i := len(a.Days) - 1; i >= 0; i-- {
		if !t.Before(a.Days[i].Date) {
			return &a.Days[i], true
		}
	}
	return nil, false
}

// countMessages adds messages to their day, the total and their hour. The time must be in the group's zone.
func (a *Activity) countMessages(at time.Time, count int) {
	day, found := a.dayOf(at)
	if !found {
		return
	}
	day.Messages += count
	a.Total.Messages += count
	hoursSince := a.Days[activityDays-hoursDays].Date
	if !at.Before(hoursSince) {
		a.Hours[at.Weekday()][at.Hour()] += count
	}
}
