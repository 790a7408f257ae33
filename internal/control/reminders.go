package control

import (
	"context"
	"time"

	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/when"
)

// Reminder is a reminder that is yet to be posted. Its JSON is a public interface.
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

// NewReminder converts a stored reminder for the owner to read, with its time in a zone.
func NewReminder(group string, r store.Reminder, zone *time.Location) Reminder {
	converted := Reminder{ID: r.ID, Due: r.Due.In(zone), Text: r.Subject, Repeat: r.Repeat, Group: group}
	converted.Repeats = describeRepeat(r.Repeat)
	if r.Member.ID != 0 {
		converted.Member = r.Member.Label()
	}
	return converted
}

// describeRepeat puts an iCalendar rule in words. It is empty if there is no rule, or it can't be read.
func describeRepeat(rule string) string {
	if rule == "" {
		return ""
	}
	repeat, err := when.ParseRepeat(rule)
	if err != nil {
		return ""
	}
	return repeat.Describe(phrase.LangEnglish)
}

// Reminders returns the reminders that are yet to be posted in some groups.
func Reminders(ctx context.Context, db store.Reader, groups []config.Group) ([]Reminder, error) {
	converted := []Reminder{}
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
			converted = append(converted, NewReminder(listed.Name, r, listed.Bot.Location))
		}
	}
	return converted, nil
}
