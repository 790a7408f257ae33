package control

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

// Status is how the bot stands. Its JSON is a public interface.
type Status struct {
	Running bool      `json:"running"`
	Started time.Time `json:"started,omitzero"`
	// SettingUp means that the process holds the link, but answers nobody until the set-up is done.
	SettingUp bool `json:"setting_up,omitempty"`
	// Off means that the bot is switched off or paused in every listed group.
	Off    bool          `json:"off"`
	Link   LinkStatus    `json:"link"`
	Phone  FeedStatus    `json:"phone"`
	Model  ModelStatus   `json:"model"`
	Groups []GroupStatus `json:"groups"`
	// Rebuild is nil unless the search index is outdated.
	Rebuild *RebuildStatus `json:"index_rebuild,omitempty"`
	// Backup is nil unless backups are scheduled.
	Backup *BackupStatus `json:"backup,omitempty"`
}

// BackupStatus is how the scheduled backups stand.
type BackupStatus struct {
	Dir string `json:"dir"`
	// Last and File are empty until a backup has been made in Dir.
	Last time.Time `json:"last,omitzero"`
	File string    `json:"file,omitempty"`
	Due  bool      `json:"due"`
	// Failure says why the last try failed, and is empty if it didn't.
	Failure string `json:"failure,omitempty"`
}

// RebuildStatus is how far the rebuild of the search index has come.
type RebuildStatus struct {
	Percent int `json:"percent"`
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
	Backend     config.Backend `json:"backend"`
	Name        string         `json:"name"`
	LastCall    time.Time      `json:"last_call,omitzero"`
	Fault       model.Fault    `json:"fault,omitempty"`
	Cause       string         `json:"cause,omitempty"`
	SpentToday  float64        `json:"spent_today_usd"`
	DailyBudget float64        `json:"daily_budget_usd"`
}

// ReadStatus reads how the bot stands. The caller says whether the bot runs, since the store can't: a bot that
// is killed leaves "connected" behind.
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
		if status.Groups[i], err = ReadGroupStatus(ctx, db, listed); err != nil {
			return Status{}, err
		}
		if !settings.WhatsApp.Enabled || listed.Address == "" {
			continue
		}
		if status.Groups[i].NotAMember, err = db.AccountIsNotIn(ctx, listed.Address); err != nil {
			return Status{}, err
		}
	}
	if status.Phone, err = ReadFeed(ctx, db, settings); err != nil {
		return Status{}, err
	}
	index, err := db.IndexState(ctx)
	if err != nil {
		return Status{}, err
	}
	if index.IsOutdated {
		status.Rebuild = &RebuildStatus{Percent: index.Percent()}
	}
	status.Model.DailyBudget = settings.Model.DailyBudgetUSD
	today := throttle.DayStart(db.Now(), settings.Location)
	if status.Model.SpentToday, err = db.Spent(ctx, store.AllGroups, today); err != nil {
		return Status{}, err
	}
	if len(status.Groups) > 0 {
		status.Off = status.GroupsOn() == 0
		return status, nil
	}
	// With no group listed yet, the switch for all groups says how the first one will start.
	if status.Off, err = db.IsOff(ctx, store.AllGroups); err != nil {
		return Status{}, err
	}
	return status, nil
}

// GroupsOn counts the listed groups in which the bot is neither switched off nor paused.
func (s Status) GroupsOn() int {
	on := 0
	for _, group := range s.Groups {
		if !group.Off {
			on++
		}
	}
	return on
}

// linkStatus converts the stored state of the link, and adds a remedy where none was stored.
func linkStatus(link store.Link, settings *config.Settings, running bool) LinkStatus {
	status := LinkStatus{
		Enabled: settings.WhatsApp.Enabled, State: link.State, Since: link.Changed.In(settings.Location),
		Cause: link.Cause, Remedy: link.Remedy, PhoneSeen: link.PhoneSeen.In(settings.Location),
	}
	if link.Account.Phone != "" {
		status.Number = "+" + link.Account.Phone
	}
	wasActive := link.State == chat.LinkConnected || link.State == chat.LinkConnecting
	if wasActive && !running {
		status.State = chat.LinkStopped
		status.Since = time.Time{}
		status.Cause = ""
		status.Remedy = ""
	}
	if status.Enabled && status.Remedy == "" {
		status.Remedy = defaultRemedy(status.State)
	}
	return status
}

func defaultRemedy(state chat.LinkState) string {
	switch state {
	case chat.LinkUnlinked:
		return `Run "beckon login" to link a number.`
	case chat.LinkStopped:
		return `Run "beckon start".`
	default:
		return ""
	}
}
