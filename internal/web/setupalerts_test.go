package web_test

import (
	"net/http"
	"net/url"
	"testing"
)

func TestTheAlertsAddressesAreSavedAndNeverShown(t *testing.T) {
	t.Parallel()
	const alert, heartbeat = "http://127.0.0.1/made-up-topic", "http://127.0.0.1/made-up-check"
	s := newSite(t).signInForSetup()
	wantURLs := func(alert, heartbeat string) {
		t.Helper()
		if saved := s.Settings.Current(); saved.AlertURL != alert || saved.HeartbeatURL != heartbeat {
			t.Errorf("got %q and %q", saved.AlertURL, saved.HeartbeatURL)
		}
	}
	mistyped := url.Values{"alert_url": {alert}, "heartbeat_url": {"made-up-check"}}
	refused := s.submit("/setup/alerts", mistyped, http.StatusUnprocessableEntity)
	contains(t, refused, "must be an address")
	wantURLs("", "")

	s.submit("/setup/alerts", url.Values{"alert_url": {" " + alert}}, http.StatusSeeOther)
	s.submit("/setup/alerts", url.Values{"alert_url": {""}, "heartbeat_url": {heartbeat}}, http.StatusSeeOther)
	wantURLs(alert, heartbeat)
	page := s.expect(s.get("/setup/alerts"), http.StatusOK)
	contains(t, page, "An address is stored", `name="remove-alert_url"`)
	lacks(t, page+refused+s.expect(s.get("/settings"), http.StatusOK), "made-up")

	s.submit("/setup/alerts", url.Values{"remove-alert_url": {"on"}}, http.StatusSeeOther)
	wantURLs("", heartbeat)
}

func TestAnAlertsAddressFromAVariableStays(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_ALERT_URL=http://127.0.0.1/made-up-topic").signInForSetup()
	page := s.submit("/setup/alerts", url.Values{"alert_url": {"http://127.0.0.1/other"}}, http.StatusUnprocessableEntity)
	contains(t, page, "BECKON_ALERT_URL")
	lacks(t, page, "made-up")
}
