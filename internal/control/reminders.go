package control

import (
	"context"
	"time"

	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/when"
)

// Reminder is one that is yet to be posted. Its JSON is a public interface.
type Reminder struct {
	ID   int64     `json:"id,omitempty"`
	Due  time.Time `json:"due"`
	Text string    `json:"text"`
	// Repeat is an iCalendar rule, and Repeats the same in words.
	Repeat  string `json:"repeat,omitempty"`
	Repeats string `json:"repeats,omitempty"`
	Group   string `json:"group,omitempty"`
	Member  string `json:"member,omitempty"`
}

// NewReminder writes a stored reminder.
func NewReminder(group string, r store.Reminder, zone *time.Location) Reminder {
	written := Reminder{ID: r.ID, Due: r.Due.In(zone), Text: r.Subject, Repeat: r.Repeat, Group: group}
	if repeat, err := when.ParseRepeat(r.Repeat); err == nil && r.Repeat != "" {
		written.Repeats = repeat.Describe(phrase.LangEnglish)
	}
	if r.Member.ID != 0 {
		written.Member = r.Member.Label()
	}
	return written
}

// Reminders returns those of some groups.
func Reminders(ctx context.Context, db store.Reader, groups []config.Group) ([]Reminder, error) {
	written := []Reminder{}
	for _, listed := range groups {
		group, err := StoredGroupID(ctx, db, listed)
		if err != nil {
			return nil, err
		}
		reminders, err := db.Reminders(ctx, group)
		if err != nil {
			return nil, err
		}
		for _, r := range reminders {
			written = append(written, NewReminder(listed.Name, r, listed.Bot.Location))
		}
	}
	return written, nil
}
