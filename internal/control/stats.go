package control

import (
	"context"
	"errors"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

const topAskers = 5

// Stats are one group's counts since it was first heard. Their JSON is a public interface.
type Stats struct {
	Name      string       `json:"name"`
	ID        chat.Address `json:"id,omitempty"`
	Messages  int          `json:"messages"`
	Members   int          `json:"members"`
	Answers   int          `json:"answers"`
	Failures  int          `json:"failures"`
	Cost      float64      `json:"cost_usd"`
	CostToday float64      `json:"cost_today_usd"`
	TopAskers []Asker      `json:"top_askers"`
}

// Asker is a member and how often they were answered.
type Asker struct {
	Name    string `json:"name"`
	Answers int    `json:"answers"`
}

// ReadStats counts one group.
func ReadStats(ctx context.Context, db store.Reader, listed config.Group) (Stats, error) {
	group, err := HistoryID(ctx, db, listed)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{Name: listed.Name, ID: listed.Address}
	var errs [7]error
	stats.Messages, errs[0] = db.CountMessages(ctx, group)
	stats.Members, errs[1] = db.CountSpeakers(ctx, group)
	stats.Answers, errs[2] = db.CountQuestions(ctx, group, store.QuestionAnswered)
	stats.Failures, errs[3] = db.CountQuestions(ctx, group, store.QuestionFailed)
	stats.Cost, errs[4] = db.Spent(ctx, group, time.Time{})
	stats.CostToday, errs[5] = db.Spent(ctx, group, throttle.DayStart(time.Now(), listed.Bot.Location))
	stats.TopAskers, errs[6] = TopAskers(ctx, db, group, time.Time{})
	return stats, errors.Join(errs[:]...)
}

// TopAskers are the few who were answered most since a time.
func TopAskers(ctx context.Context, db store.Reader, group chat.GroupID, since time.Time) ([]Asker, error) {
	found, err := db.TopAskers(ctx, group, since, topAskers)
	askers := make([]Asker, len(found))
	for i, asker := range found {
		askers[i] = Asker{asker.Label(), asker.Answers}
	}
	return askers, err
}
