package control

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
)

// Status is how the bot stands. Its JSON is a public interface.
type Status struct {
	Running bool          `json:"running"`
	Started time.Time     `json:"started,omitzero"`
	Off     bool          `json:"off"`
	Link    LinkStatus    `json:"link"`
	Model   ModelStatus   `json:"model"`
	Groups  []GroupStatus `json:"groups"`
}

// LinkStatus is how the linked device stands.
type LinkStatus struct {
	Enabled   bool           `json:"enabled"`
	State     chat.LinkState `json:"state"`
	Since     time.Time      `json:"since,omitzero"`
	Cause     string         `json:"cause,omitempty"`
	Remedy    string         `json:"remedy,omitempty"`
	Number    string         `json:"number,omitempty"`
	PhoneSeen time.Time      `json:"phone_seen,omitzero"`
}

// ModelStatus is which model answers, and how its last call went.
type ModelStatus struct {
	Backend  config.Backend `json:"backend"`
	Name     string         `json:"name"`
	LastCall time.Time      `json:"last_call,omitzero"`
	Fault    model.Fault    `json:"fault,omitempty"`
	Cause    string         `json:"cause,omitempty"`
}

// GroupStatus is how one listed group stands.
type GroupStatus struct {
	Name     string       `json:"name"`
	ID       chat.Address `json:"id,omitempty"`
	Mode     config.Mode  `json:"mode"`
	Off      bool         `json:"off"`
	Messages int          `json:"messages"`
	// The replies count those that still wait, as the caps do.
	RepliesThisHour int `json:"replies_this_hour"`
	HourlyCap       int `json:"hourly_cap"`
	RepliesToday    int `json:"replies_today"`
	DailyCap        int `json:"daily_cap"`
	Waiting         int `json:"waiting"`
}

// ReadStatus needs to be told whether the bot runs, since a killed one leaves "connected" behind.
func ReadStatus(ctx context.Context, db store.Reader, settings *config.Settings, running bool) (Status, error) {
	link, err := db.Link(ctx)
	if err != nil {
		return Status{}, err
	}
	call, _, err := db.LastModelCall(ctx)
	if err != nil {
		return Status{}, err
	}
	status := Status{
		Running: running,
		Link:    linkStatus(link, settings, running),
		Model: ModelStatus{
			Backend: settings.Model.Backend, Name: settings.Model.Name,
			LastCall: call.Started.In(settings.Location), Fault: call.Failure.Fault, Cause: call.Failure.Detail,
		},
		Groups: make([]GroupStatus, len(settings.Groups)),
	}
	if running {
		status.Started = link.Started.In(settings.Location)
	}
	for i, listed := range settings.Groups {
		if status.Groups[i], err = groupStatus(ctx, db, listed); err != nil {
			return Status{}, err
		}
	}
	status.Off, err = db.IsOff(ctx, store.AllGroups)
	return status, err
}

func linkStatus(link store.Link, settings *config.Settings, running bool) LinkStatus {
	status := LinkStatus{
		Enabled: settings.WhatsApp.Enabled, State: link.State, Since: link.Changed.In(settings.Location),
		Cause: link.Cause, Remedy: link.Remedy, PhoneSeen: link.PhoneSeen.In(settings.Location),
	}
	if link.Account.Phone != "" {
		status.Number = "+" + link.Account.Phone
	}
	if !running && (link.State == chat.LinkConnected || link.State == chat.LinkConnecting) {
		status.State, status.Since, status.Cause, status.Remedy = chat.LinkStopped, time.Time{}, "", ""
	}
	switch {
	case !status.Enabled || status.Remedy != "":
	case status.State == chat.LinkUnlinked:
		status.Remedy = `Run "beckon login" to link a number.`
	case status.State == chat.LinkStopped:
		status.Remedy = `Run "beckon start".`
	}
	return status
}

func groupStatus(ctx context.Context, db store.Reader, listed config.Group) (GroupStatus, error) {
	group, _, err := db.FindGroup(ctx, listed.Name, listed.Address)
	if err != nil {
		return GroupStatus{}, err
	}
	usage, err := db.Usage(ctx, group.ID, 0, time.Now(), listed.Bot.Location)
	if err != nil {
		return GroupStatus{}, err
	}
	status := GroupStatus{
		Name: listed.Name, ID: listed.Address, Mode: listed.Bot.Mode, Waiting: usage.Open,
		RepliesThisHour: usage.ThisHour, HourlyCap: listed.Bot.HourlyCap, RepliesToday: usage.Today, DailyCap: listed.Bot.DailyCap,
	}
	if status.Messages, err = db.CountMessages(ctx, group.ID); err != nil {
		return GroupStatus{}, err
	}
	status.Off, err = db.IsOff(ctx, group.ID)
	return status, err
}
