package web_test

import (
	"net/http"
	"net/url"
	"os"
	"testing"

	"beckon/internal/store"
)

func TestOnlyTheSignedInOwnersPageChangesAnything(t *testing.T) {
	for name, c := range map[string]struct {
		spoil  func(*http.Request)
		status int
	}{
		"no cookie":      {func(r *http.Request) { r.Header.Del("Cookie") }, http.StatusUnauthorized},
		"wrong cookie":   {func(r *http.Request) { r.Header.Set("Cookie", r.Header.Get("Cookie")+"A") }, http.StatusUnauthorized},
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

func TestThePageNeedsTheToken(t *testing.T) {
	s := newSite(t)
	if !s.cookie.HttpOnly || s.cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %+v", s.cookie)
	}
	for _, path := range []string{"/", "/?token=", "/?token=" + s.cookie.Value[1:]} {
		request := s.get(path)
		request.Header.Del("Cookie")
		lacks(t, s.expect(request, http.StatusUnauthorized), groupName)
	}
	page := s.send(s.get("/"))
	contains(t, page.Body.String(), groupName)
	lacks(t, page.Body.String(), s.cookie.Value)
	contains(t, page.Header().Get("Cache-Control"), "no-store")
	contains(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'", "script-src 'sha256-")
	lacks(t, page.Header().Get("Content-Security-Policy"), "unsafe")

	must(t, os.Remove(s.Home.DashboardToken()))
	s.expect(s.get("/"), http.StatusUnauthorized)
	if info, err := os.Stat(s.Home.DashboardToken()); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the new token's file: %v, %v", info, err)
	}
}

func TestAnEmptiedTokenFileLetsNoOneIn(t *testing.T) {
	s := newSite(t)
	must(t, os.WriteFile(s.Home.DashboardToken(), nil, 0o600))
	s.cookie.Value = ""
	s.expect(s.get("/"), http.StatusUnauthorized)
}

func TestWhichNamesAreServed(t *testing.T) {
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
