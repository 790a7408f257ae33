package control

import (
	"errors"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
)

// Health is whether the bot can do its work. It holds no names and no text. Its JSON is a public interface.
type Health struct {
	OK    bool      `json:"ok"`
	Bot   Condition `json:"bot"`
	Link  Condition `json:"link"`
	Phone Condition `json:"phone"`
	Model Condition `json:"model"`
	// Storage is set by WithStorage, since no stored status can tell of it.
	Storage Condition `json:"storage"`
}

// Condition is how one part stands.
type Condition struct {
	OK    bool   `json:"ok"`
	State string `json:"state"`
}

// Health judges each part of the status. What the owner chose is never a fault: not the kill switch, nor a
// spent budget.
func (s Status) Health() Health {
	h := Health{Bot: s.botCondition(), Link: s.linkCondition(), Phone: s.phoneCondition(), Model: s.Model.condition()}
	h.OK = h.Bot.OK && h.Link.OK && h.Phone.OK && h.Model.OK
	return h
}

// UnknownHealth is the health of a bot whose status can't be read.
func UnknownHealth() Health {
	unknown := Condition{false, "unknown"}
	return Health{Bot: unknown, Link: unknown, Phone: unknown, Model: unknown}
}

// WithStorage adds the result of the store's Probe.
func (h Health) WithStorage(probeErr error) Health {
	h.Storage = storageCondition(probeErr)
	h.OK = h.OK && h.Storage.OK
	return h
}

func storageCondition(probeErr error) Condition {
	switch {
	case probeErr == nil:
		return Condition{true, "working"}
	case errors.Is(probeErr, store.ErrDisplaced), errors.Is(probeErr, store.ErrFolderMoved):
		return Condition{false, "missing"}
	case errors.Is(probeErr, store.ErrOverwritten), errors.Is(probeErr, store.ErrDamaged):
		return Condition{false, "damaged"}
	case errors.Is(probeErr, store.ErrStuck):
		return Condition{false, "stuck"}
	}
	return Condition{false, "unwritable"}
}

func (s Status) botCondition() Condition {
	switch {
	case !s.Running:
		return Condition{false, "stopped"}
	case s.SettingUp:
		return Condition{false, "setting_up"}
	case s.Off:
		return Condition{true, "off"}
	}
	return Condition{true, "running"}
}

func (s Status) linkCondition() Condition {
	switch {
	case !s.Link.Enabled:
		return Condition{true, "unused"}
	case s.Link.State == chat.LinkConnected && s.Link.Since.Before(s.Started):
		// The state is older than this run of the bot, so a run that was killed left it behind.
		return Condition{false, string(chat.LinkConnecting)}
	}
	return Condition{s.Link.State == chat.LinkConnected, string(s.Link.State)}
}

func (s Status) phoneCondition() Condition {
	switch {
	case !s.Phone.Enabled:
		return Condition{true, "unused"}
	case !s.Running:
		return Condition{false, "stopped"}
	case s.Phone.Quiet:
		return Condition{false, "quiet"}
	case s.Phone.LastPost.IsZero():
		return Condition{true, "waiting"}
	}
	return Condition{true, "posting"}
}

func (m ModelStatus) condition() Condition {
	switch {
	case m.Backend == config.BackendNone:
		return Condition{true, "unused"}
	case m.DailyBudget > 0 && m.SpentToday >= m.DailyBudget:
		return Condition{true, "over_budget"}
	case m.LastCall.IsZero():
		return Condition{true, "untried"}
	}
	switch m.Fault {
	case "", model.FaultRefusal, model.FaultEmpty, model.FaultAttachment, model.FaultSecret, model.FaultBudget:
		// These faults concern one question, and the next may well be answered.
		return Condition{true, "working"}
	default:
		return Condition{false, string(m.Fault)}
	}
}
