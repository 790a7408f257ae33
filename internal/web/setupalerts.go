package web

import (
	"errors"
	"net/http"
	"strings"

	"beckon/internal/config"
)

// alertsPage takes the URLs that tell the owner of trouble. It never holds one.
type alertsPage struct {
	frame
	Fields []secretURLField
}

type secretURLField struct {
	serverField
	IsSet bool
}

func (s *Server) handleAlerts(w http.ResponseWriter, _ *http.Request, f frame) error {
	return sendPage(w, http.StatusOK, "setup-alerts", s.newAlertsPage(f, nil))
}

func (s *Server) handleSaveAlerts(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxServerFormBytes)
	if err != nil {
		return err
	}
	var changes []config.Change
	for _, key := range []string{config.KeyAlertURL, config.KeyHeartbeatURL} {
		typed := strings.TrimSpace(form.Get(key))
		if typed != "" || form.Has("remove-"+key) {
			changes = append(changes, config.To(key, typed))
		}
	}
	err = s.Settings.SaveChanges(changes...)
	if _, isAboutField := errors.AsType[*config.ChangeError](err); isAboutField {
		return sendPage(w, http.StatusUnprocessableEntity, "setup-alerts", s.newAlertsPage(f, err))
	}
	if err != nil {
		return nothingSaved(err)
	}
	s.Log.Info("changed from the dashboard", "control", "alerts")
	http.Redirect(w, r, f.Address, http.StatusSeeOther)
	return nil
}

// newAlertsPage shows whether each URL is set. refused is why the form was not saved, or nil.
func (s *Server) newAlertsPage(f frame, refused error) alertsPage {
	settings := s.Settings.Current()
	alert := serverField{
		Setting: config.KeyAlertURL, Name: config.KeyAlertURL, Label: "Where to send alerts", IsKey: true,
		Hint: "An address that takes plain text, such as a topic at ntfy. An alert may name a group, " +
			"but never holds a message.",
	}
	heartbeat := serverField{
		Setting: config.KeyHeartbeatURL, Name: config.KeyHeartbeatURL, Label: "Where to say that all is well",
		IsKey: true,
		Hint: "Beckon fetches it each minute while it is well. A service such as Healthchecks or Uptime Kuma " +
			"tells you when that stops.",
	}
	return alertsPage{frame: f, Fields: []secretURLField{
		{s.newServerField(alert, refused), settings.AlertURL != ""},
		{s.newServerField(heartbeat, refused), settings.HeartbeatURL != ""},
	}}
}
