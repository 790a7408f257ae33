package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"beckon/internal/web"
)

const setupSessionHeader = "Beckon-Setup-Session"

// signInForSetup swaps the visitor's 30-day session for a set-up session, which get, post and submit then send.
func (s *site) signInForSetup() *site {
	s.t.Helper()
	s.setupSession = s.expect(s.useSetupLink(s.newSetupLink()), http.StatusOK)
	s.session = ""
	return s
}

// newSetupLink returns the secret of a new link.
func (s *site) newSetupLink() string {
	link, err := web.SetupLink(s.Home, ":8199")
	must(s.t, err)
	return strings.TrimPrefix(link, origin+"/setup#link=")
}

// useSetupLink is the request that the page's script makes of a link.
func (s *site) useSetupLink(secret string) *http.Request {
	form := url.Values{"link": {secret}}
	r := httptest.NewRequest(http.MethodPost, origin+"/session", strings.NewReader(form.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Origin", origin)
	return r
}
