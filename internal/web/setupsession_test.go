package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beckon/internal/web"
)

const setupStateHeader = "Beckon-Setup-State"

// letTimePass makes the set-up's link and sessions older.
func (s *site) letTimePass(d time.Duration) {
	for _, path := range s.signInFiles() {
		info, err := os.Stat(path)
		must(s.t, err)
		must(s.t, os.Chtimes(path, time.Time{}, info.ModTime().Add(-d)))
	}
}

func (s *site) signInFiles() []string {
	paths, err := filepath.Glob(filepath.Join(s.Home.SetupSignIns(), "*"))
	must(s.t, err)
	return paths
}

// requestFor makes a request that matches a route's pattern, with the visitor's sessions.
func (s *site) requestFor(pattern string) *http.Request {
	method, path, _ := strings.Cut(pattern, " ")
	r := s.post(url.Values{"group": {groupAddress}})
	r.Method = method
	r.URL.Path = regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "1")
	return r
}

func TestEveryRouteOfTheSetUpNeedsItsSessionAndItsOwnPage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	longSession := s.session
	s.signInForSetup()
	timedOutSession := s.setupSession
	s.letTimePass(time.Hour)
	s.signInForSetup()
	unusedLink := s.newSetupLink()
	settingsBefore := s.fileText(s.Home.Settings())

	instead := func(header, value string) func(*http.Request) {
		return func(r *http.Request) {
			r.Header.Del(setupSessionHeader)
			r.Header.Set(header, value)
		}
	}
	for name, c := range map[string]struct {
		spoil  func(*http.Request)
		status int
	}{
		"no sign-in":                      {instead("Accept", "*/*"), http.StatusUnauthorized},
		"a browser with no sign-in":       {instead("Accept", "text/html"), http.StatusUnauthorized},
		"the 30-day session":              {instead(sessionHeader, longSession), http.StatusForbidden},
		"the 30-day session as a set-up":  {instead(setupSessionHeader, longSession), http.StatusUnauthorized},
		"the bearer token":                {instead("Authorization", "Bearer "+s.token), http.StatusForbidden},
		"the token as a set-up session":   {instead(setupSessionHeader, s.token), http.StatusUnauthorized},
		"an unused link as a session":     {instead(setupSessionHeader, unusedLink), http.StatusUnauthorized},
		"a set-up session that timed out": {instead(setupSessionHeader, timedOutSession), http.StatusUnauthorized},
		"a foreign origin": {
			func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:3000") }, http.StatusForbidden,
		},
		"a foreign host": {
			func(r *http.Request) {
				r.Host = "site.test"
				r.Header.Set("Origin", "http://site.test")
			}, http.StatusForbidden,
		},
	} {
		for _, pattern := range s.SetupPatterns() {
			request := s.requestFor(pattern)
			c.spoil(request)
			response := s.send(request)
			if response.Code != c.status {
				t.Errorf("%s with %s: got %d, want %d", pattern, name, response.Code, c.status)
			}
			lacks(t, response.Body.String(), `id="steps"`, `data-session="`)
		}
	}
	if s.fileText(s.Home.Settings()) != settingsBefore {
		t.Error("a refused request changed the settings")
	}
}

func TestNoRouteUnderSetUpHasTheEverydayGuard(t *testing.T) {
	t.Parallel()
	for _, pattern := range newSite(t).SignedInPatterns() {
		lacks(t, pattern, " /setup")
	}
}

func TestASetUpLinkWorksOnceEvenIfRequestsRace(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	handler := s.Handler()
	for range 50 {
		link := s.newSetupLink()
		var sessions atomic.Int32
		var requests sync.WaitGroup
		start := make(chan struct{})
		for range 8 {
			request := s.useSetupLink(link)
			requests.Go(func() {
				response := httptest.NewRecorder()
				<-start
				handler.ServeHTTP(response, request)
				if response.Code == http.StatusOK {
					sessions.Add(1)
				} else if response.Code != http.StatusUnauthorized {
					t.Errorf("a loser of the race got %d", response.Code)
				}
			})
		}
		close(start)
		requests.Wait()
		if sessions.Load() != 1 {
			t.Fatalf("one link gave %d sessions", sessions.Load())
		}
	}
}

func TestWhichSetUpLinksAreRefused(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		meanwhile func(s *site, link string)
		status    int
	}{
		"59 minutes old": {func(s *site, _ string) { s.letTimePass(59 * time.Minute) }, http.StatusOK},
		"an hour old":    {func(s *site, _ string) { s.letTimePass(time.Hour) }, http.StatusUnauthorized},
		"from tomorrow":  {func(s *site, _ string) { s.letTimePass(-24 * time.Hour) }, http.StatusUnauthorized},
		"replaced":       {func(s *site, _ string) { s.newSetupLink() }, http.StatusUnauthorized},
		"used":           {func(s *site, link string) { s.send(s.useSetupLink(link)) }, http.StatusUnauthorized},
		"after a wrong guess": {
			func(s *site, link string) { s.expect(s.useSetupLink(link[1:]), http.StatusUnauthorized) }, http.StatusOK,
		},
		"after another site sent it": {
			func(s *site, link string) {
				request := s.useSetupLink(link)
				request.Header.Set("Origin", "http://127.0.0.1:3000")
				s.expect(request, http.StatusForbidden)
			}, http.StatusOK,
		},
		"after the token was deleted": {
			func(s *site, _ string) { must(s.t, os.Remove(s.Home.DashboardToken())) }, http.StatusUnauthorized,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			link := s.newSetupLink()
			c.meanwhile(s, link)
			answer := s.expect(s.useSetupLink(link), c.status)
			if c.status != http.StatusOK {
				contains(t, answer, "beckon setup")
			}
		})
	}
}

func TestTheDataFolderHoldsNeitherTheLinkNorTheSession(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	link := s.newSetupLink()
	files := s.signInFiles()
	if len(files) != 2 {
		t.Fatalf("got the files %v, want one for the session and one for the link", files)
	}
	for _, path := range files {
		lacks(t, path+s.fileText(path), link, s.setupSession)
	}

	s.letTimePass(8 * 24 * time.Hour)
	s.newSetupLink()
	if files := s.signInFiles(); len(files) != 1 {
		t.Errorf("old files are left: %v", files)
	}
}

func TestOnlyTheVisitorsOwnRequestsKeepASetUpSessionGoing(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	for range 3 {
		s.letTimePass(29 * time.Minute)
		s.expect(s.get("/setup"), http.StatusSeeOther)
	}

	s.letTimePass(29 * time.Minute)
	refresh := s.get("/setup")
	refresh.Header.Set("Beckon-Automatic", "1")
	s.expect(refresh, http.StatusSeeOther)
	s.letTimePass(time.Minute)
	for range 2 {
		response := s.send(s.get("/setup"))
		state := response.Header().Get(setupStateHeader)
		if response.Code != http.StatusUnauthorized || state != "timed-out" {
			t.Errorf("after 30 idle minutes: got %d and the state %q", response.Code, state)
		}
	}
}

func TestASessionsIdleTimeBeginsWhenItsLinkIsUsed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	link := s.newSetupLink()
	s.letTimePass(45 * time.Minute)
	s.setupSession = s.expect(s.useSetupLink(link), http.StatusOK)
	s.expect(s.get("/setup"), http.StatusSeeOther)
}

func TestANewTokenEndsASetUpSessionWithoutCallingItATimeOut(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	must(t, os.Remove(s.Home.DashboardToken()))
	s.expect(s.get("/setup"), http.StatusUnauthorized)
	_, err := web.Token(s.Home)
	must(t, err)
	response := s.send(s.get("/setup"))
	if state := response.Header().Get(setupStateHeader); response.Code != http.StatusUnauthorized || state != "absent" {
		t.Errorf("got %d and the state %q", response.Code, state)
	}
}

func TestASetUpSessionCanLeaveAThirtyDayOneThatOutlastsIt(t *testing.T) {
	t.Parallel()
	s := newSite(t).signInForSetup()
	contains(t, s.expect(s.get("/"), http.StatusOK), groupName)
	s.submit("/control", url.Values{"do": {"off"}}, http.StatusSeeOther)
	s.session = s.submit("/setup/stay-signed-in", nil, http.StatusOK)

	s.letTimePass(30 * time.Minute)
	contains(t, s.expect(s.get("/"), http.StatusOK), groupName, `href="/setup?group=`)
	contains(t, s.expect(s.get("/setup"), http.StatusForbidden), `id="setup-locked"`, "beckon setup")
	contains(t, s.submit("/setup/stay-signed-in", nil, http.StatusForbidden), "beckon setup")
}
