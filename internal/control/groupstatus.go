package control

import (
	"context"
	"strconv"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// GroupStatus is how one listed group stands.
type GroupStatus struct {
	Name string       `json:"name"`
	ID   chat.Address `json:"id,omitempty"`
	Mode config.Mode  `json:"mode"`
	Off  bool         `json:"off"`
	// AdminsOnly means that the bot posts nothing, because only admins may and its number is not one.
	AdminsOnly bool `json:"admins_only"`
	// NotAMember means that the linked number was not in the group when last connected. Only ReadStatus sets it.
	NotAMember bool `json:"not_a_member,omitempty"`
	// OffUntil is set for a pause that ends by itself.
	OffUntil time.Time `json:"off_until,omitzero"`
	// OffBy names the admin who switched the bot off or paused it, while that lasts.
	OffBy    string `json:"off_by,omitempty"`
	Sarcasm  int    `json:"sarcasm"`
	Muted    []Mute `json:"muted"`
	Messages int    `json:"messages"`
	// The counts of replies include the questions that still wait, as the caps do.
	RepliesThisHour int `json:"replies_this_hour"`
	HourlyCap       int `json:"hourly_cap"`
	RepliesToday    int `json:"replies_today"`
	DailyCap        int `json:"daily_cap"`
	Waiting         int `json:"waiting"`
}

// Mute is a member who gets no answer when they call the bot.
type Mute struct {
	Member chat.MemberID `json:"member"`
	Name   string        `json:"name"`
	// Until is set for a mute that ends by itself.
	Until time.Time `json:"until,omitzero"`
}

// ReadGroupStatus reads one group's part of the Status.
func ReadGroupStatus(ctx context.Context, db store.Reader, listed config.Group) (GroupStatus, error) {
	now := db.Now()
	zone := listed.Bot.Location
	group, err := StoredGroupID(ctx, db, listed)
	if err != nil {
		return GroupStatus{}, err
	}
	usage, err := db.Usage(ctx, group, 0, now, zone)
	if err != nil {
		return GroupStatus{}, err
	}
	offUntil, err := db.OffUntil(ctx, group)
	if err != nil {
		return GroupStatus{}, err
	}
	mutes, err := db.Mutes(ctx, group, now)
	if err != nil {
		return GroupStatus{}, err
	}
	status := GroupStatus{
		Name:            listed.Name,
		ID:              listed.Address,
		Mode:            listed.Bot.Mode,
		Off:             offUntil.After(now),
		Muted:           []Mute{},
		RepliesThisHour: usage.ThisHour,
		HourlyCap:       listed.Bot.HourlyCap,
		RepliesToday:    usage.Today,
		DailyCap:        listed.Bot.DailyCap,
		Waiting:         usage.Open,
	}
	if status.Off {
		status.OffUntil = endTime(offUntil, zone)
		if status.OffBy, err = adminWhoSwitchedOff(ctx, db, group); err != nil {
			return GroupStatus{}, err
		}
	}
	for _, mute := range mutes {
		status.Muted = append(status.Muted, Mute{Member: mute.ID, Name: mute.Label(), Until: endTime(mute.Until, zone)})
	}
	status.Sarcasm, err = db.Sarcasm(ctx, group)
	if err != nil {
		return GroupStatus{}, err
	}
	status.AdminsOnly, err = db.AccountMayNotPost(ctx, listed.Address)
	if err != nil {
		return GroupStatus{}, err
	}
	status.Messages, err = db.CountMessages(ctx, group)
	return status, err
}

// adminWhoSwitchedOff returns the name of the admin who has the bot off in a group. It is empty if none has.
func adminWhoSwitchedOff(ctx context.Context, db store.Reader, group chat.GroupID) (string, error) {
	position, err := db.AdminSwitch(ctx, group)
	if err != nil {
		return "", err
	}
	if !position.OffUntil.After(db.Now()) {
		return "", nil
	}
	admin, err := db.Member(ctx, position.Admin)
	if err != nil {
		return "", err
	}
	return admin.Label(), nil
}

// endTime is when a pause or a mute ends, in a zone. It is zero for one that doesn't end by itself.
func endTime(until time.Time, zone *time.Location) time.Time {
	if until.Equal(store.Forever()) {
		return time.Time{}
	}
	return until.In(zone)
}

// FormatAgainstCap writes a count against its cap, if there is one.
func FormatAgainstCap(used, limit int) string {
	if limit == 0 {
		return strconv.Itoa(used)
	}
	return strconv.Itoa(used) + "/" + strconv.Itoa(limit)
}
