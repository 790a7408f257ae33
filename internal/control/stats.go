package control

import (
	"context"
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

// ReadStats counts one listed group.
func ReadStats(ctx context.Context, db store.Reader, listed config.Group) (Stats, error) {
	id, err := StoredGroupID(ctx, db, listed)
	if err != nil {
		return Stats{}, err
	}
	return ReadStoredGroupStats(ctx, db, StoredGroup{Group: listed, ID: id})
}

// ReadStoredGroupStats counts one group, whether it is listed or only has a history.
func ReadStoredGroupStats(ctx context.Context, db store.Reader, group StoredGroup) (Stats, error) {
	stats := Stats{Name: group.Name, ID: group.Address}
	var err error
	if stats.Messages, err = db.CountMessages(ctx, group.ID); err != nil {
		return Stats{}, err
	}
	if stats.Members, err = db.CountSpeakers(ctx, group.ID); err != nil {
		return Stats{}, err
	}
	if stats.Answers, err = db.CountAnswers(ctx, group.ID); err != nil {
		return Stats{}, err
	}
	if stats.Failures, err = db.CountQuestions(ctx, group.ID, store.QuestionFailed); err != nil {
		return Stats{}, err
	}
	if stats.Cost, err = db.Spent(ctx, group.ID, time.Time{}); err != nil {
		return Stats{}, err
	}
	today := throttle.DayStart(db.Now(), group.Bot.Location)
	if stats.CostToday, err = db.Spent(ctx, group.ID, today); err != nil {
		return Stats{}, err
	}
	if stats.TopAskers, err = TopAskers(ctx, db, group.ID, time.Time{}); err != nil {
		return Stats{}, err
	}
	return stats, nil
}

// TopAskers returns the few members who were answered most often since a time.
func TopAskers(ctx context.Context, db store.Reader, group chat.GroupID, since time.Time) ([]Asker, error) {
	found, err := db.TopAskers(ctx, group, since, topAskers)
	if err != nil {
		return nil, err
	}
	askers := make([]Asker, len(found))
	for i, asker := range found {
		askers[i] = Asker{asker.Label(), asker.Answers}
	}
	return askers, nil
}
