package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"beckon/internal/store"
	"beckon/internal/web"
)

func TestOnlyTheSignedInOwnersPageChangesAnything(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spoil  func(*http.Request)
		status int
	}{
		"no session":     {func(r *http.Request) { r.Header.Del(sessionHeader) }, http.StatusUnauthorized},
		"wrong session":  {func(r *http.Request) { r.Header[sessionHeader][0] += "0" }, http.StatusUnauthorized},
		"no origin":      {func(r *http.Request) { r.Header.Del("Origin") }, http.StatusForbidden},
		"hidden origin":  {func(r *http.Request) { r.Header.Set("Origin", "null") }, http.StatusForbidden},
		"another port":   {func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:3000") }, http.StatusForbidden},
		"a rebound name": {func(r *http.Request) { r.Host = "site.test"; r.Header.Set("Origin", "http://site.test") }, http.StatusForbidden},
		"GET":            {func(r *http.Request) { r.Method, r.URL.RawQuery = http.MethodGet, "do=off" }, http.StatusMethodNotAllowed},
		"nothing wrong":  {func(*http.Request) {}, http.StatusSeeOther},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			request := s.post(url.Values{"do": {"off"}})
			c.spoil(request)
			s.expect(request, c.status)
			off, err := s.DB.IsOff(t.Context(), store.AllGroups)
			if err != nil || off != (c.status == http.StatusSeeOther) {
				t.Errorf("off: %v, %v", off, err)
			}
		})
	}
}

func TestThePageNeedsTheTokenOrASession(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for name, c := range map[string]struct {
		path, header, value string
		status              int
	}{
		"the link":               {"/?token=" + s.token, "Accept", "*/*", http.StatusOK},
		"a session":              {"/", sessionHeader, s.session, http.StatusOK},
		"a bearer":               {"/", "Authorization", "Bearer " + s.token, http.StatusOK},
		"a program with nothing": {"/", "Accept", "*/*", http.StatusUnauthorized},
		"a browser with nothing": {"/", "Accept", "text/html", http.StatusUnauthorized},
		"an empty token":         {"/?token=", "Authorization", "Bearer ", http.StatusUnauthorized},
		"a part of the token":    {"/?token=" + s.token[1:], "Accept", "*/*", http.StatusUnauthorized},
		"a session as a link":    {"/?token=" + s.session, "Accept", "*/*", http.StatusUnauthorized},
		"a lengthened session":   {"/", sessionHeader, "9" + s.session, http.StatusUnauthorized},
		"a cookie":               {"/", "Cookie", "beckon=" + s.token, http.StatusUnauthorized},
	} {
		t.Run(name, func(t *testing.T) {
			request := httptest.NewRequest(http.MethodGet, origin+c.path, nil)
			request.Header.Set(c.header, c.value)
			response := s.send(request)
			if response.Code != c.status {
				t.Errorf("got %d, want %d", response.Code, c.status)
			}
			if shown := strings.Contains(response.Body.String(), groupName); shown != (c.status == http.StatusOK) {
				t.Errorf("the group is shown: %v", shown)
			}
			lacks(t, response.Body.String()+fmt.Sprint(response.Header()), s.token)
		})
	}
}

func TestASignedInPageCannotRenewItsSessionOrRunForeignCode(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.send(s.get("/"))
	lacks(t, page.Body.String(), `data-session="`)
	contains(t, page.Header().Get("Cache-Control"), "no-store")
	policy := page.Header().Get("Content-Security-Policy")
	contains(t, policy, "default-src 'none'", "frame-ancestors 'none'", "script-src 'sha256-")
	lacks(t, policy, "unsafe")
}

func TestANewTokenEndsEverySession(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.expect(s.get("/session"), http.StatusNoContent)
	must(t, os.Remove(s.Home.DashboardToken()))
	s.expect(s.get("/session"), http.StatusUnauthorized)
	_, err := web.Token(s.Home)
	must(t, err)
	s.expect(s.get("/"), http.StatusUnauthorized)
	info, err := os.Stat(s.Home.DashboardToken())
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the new token's file has the mode %v", info.Mode())
	}
}

func TestAnEmptiedTokenFileLetsNoOneIn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, os.WriteFile(s.Home.DashboardToken(), nil, 0o600))
	s.session = ""
	s.expect(s.get("/?token="), http.StatusUnauthorized)
}

func TestWhichNamesAreServed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		listen, host  string
		page, metrics int
	}{
		{"127.0.0.1:8199", "localhost:9000", http.StatusOK, http.StatusOK},
		{"127.0.0.1:8199", "[::1]:8199", http.StatusOK, http.StatusOK},
		{"127.0.0.1:8199", "127.0.0.1.site.test:8199", http.StatusForbidden, http.StatusForbidden},
		{"pi.test:8199", "PI.test:8199", http.StatusOK, http.StatusOK},
		{":8199", "beckon:8199", http.StatusForbidden, http.StatusOK},
	} {
		t.Run(c.host, func(t *testing.T) {
			s := newSite(t, "BECKON_DASHBOARD_LISTEN="+c.listen)
			page, metrics := s.get("/"), s.get("/metrics")
			page.Host, metrics.Host = c.host, c.host
			s.expect(page, c.page)
			s.expect(metrics, c.metrics)
		})
	}
}
