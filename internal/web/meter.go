package web

import (
	"beckon/internal/control"
	"beckon/internal/model"
	"beckon/internal/store"
)

// meter is a horizontal bar with a name and a value.
type meter struct {
	Name, Value, Class string
	Fill               percent
}

// askerMeters scales each bar to the first asker, who has the most answers.
func askerMeters(askers []control.Asker) []meter {
	meters := make([]meter, len(askers))
	for i, asker := range askers {
		fill := percentOf(float64(asker.Answers), float64(askers[0].Answers))
		meters[i] = meter{asker.Name, formatCount(asker.Answers), "teal", fill}
	}
	return meters
}

func pollMeters(results []store.Result) []meter {
	total, most := 0, 0
	for _, result := range results {
		total += result.Votes
		most = max(most, result.Votes)
	}
	meters := make([]meter, len(results))
	for i, result := range results {
		fill := percentOf(float64(result.Votes), float64(total))
		meters[i] = meter{result.Option, formatCount(result.Votes), "dim", fill}
		if result.Votes == most {
			meters[i].Class = "amber"
		}
	}
	return meters
}

func capMeters(group control.GroupStatus, spending control.ModelStatus) []meter {
	replies := func(n float64) string { return formatCount(int(n)) }
	return []meter{
		capMeter("Replies this hour", float64(group.RepliesThisHour), float64(group.HourlyCap), replies),
		capMeter("Replies today", float64(group.RepliesToday), float64(group.DailyCap), replies),
		capMeter("Spent today, all groups", spending.SpentToday, spending.DailyBudget, model.FormatDollars),
	}
}

func capMeter(name string, used, limit float64, write func(float64) string) meter {
	switch {
	case limit == 0:
		return meter{name, write(used) + ", no cap", "amber", 0}
	case used >= limit:
		return meter{name, write(used) + " of " + write(limit), "red", 100}
	}
	return meter{name, write(used) + " of " + write(limit), "amber", percentOf(used, limit)}
}
