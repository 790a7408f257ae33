package web_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/recall"
	"beckon/internal/setup"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/web"
)

const (
	origin        = "http://127.0.0.1:8199"
	sessionHeader = "Beckon-Session"
	groupName     = "Book club"
	groupAddress  = "120363000000000001@g.us"
)

// site is a data folder with one group and one member, and a visitor who has signed in.
type site struct {
	*web.Server
	t       testing.TB
	group   chat.GroupID
	dana    store.Member
	token   string
	session string
	// setupSession is empty until signInForSetup.
	setupSession string
}

func newSite(t testing.TB, environ ...string) *site {
	home := config.Home(storetest.QuickDir(t))
	must(t, config.Init(home, config.PresetAssistant, []string{"Claude"}))
	must(t, config.AddGroup(home, groupName, groupAddress))
	settings, err := config.NewLive(home, environ, nil)
	must(t, err)
	storetest.CopyTemplate(t, home.Database())
	db, err := store.Open(t.Context(), home.Database(), time.Now)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	s := &site{t: t, Server: &web.Server{
		Home: home, DB: db, Settings: settings, Recall: &recall.Recaller{DB: db},
		Log:           slog.New(slog.NewTextHandler(t.Output(), nil)),
		Running:       func() (bool, error) { return true, nil },
		Model:         setup.ModelStep{Home: home, Settings: settings},
		SettingsError: func() error { return nil },
		// Probes are spaced out, so with db.Probe each page would wait a tenth of a second.
		ProbeStorage: func(context.Context) error { return db.Check() },
	}}
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		if s.group, err = tx.EnsureGroup(ctx, groupName, groupAddress); err == nil {
			s.dana, err = tx.EnsureMember(ctx, chat.Person{Name: "Dana", Phone: "15550100002"})
		}
		return err
	})
	link, err := web.Link(home, ":8199")
	must(t, err)
	_, s.token, _ = strings.Cut(link, "token=")
	page := s.expect(httptest.NewRequest(http.MethodGet, link, nil), http.StatusOK)
	s.session = regexp.MustCompile(`data-session="(.+?)"`).FindStringSubmatch(page)[1]
	return s
}

func (s *site) write(change func(context.Context, *store.Tx) error) {
	s.t.Helper()
	must(s.t, s.DB.Write(s.t.Context(), func(tx *store.Tx) error { return change(s.t.Context(), tx) }))
}

// asks stores a question that was answered just now.
func (s *site) asks(member store.Member, text string) {
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		m := store.Message{Group: s.group, Sender: member, Time: time.Now(), Kind: chat.KindText, Text: text}
		m.ID, err = tx.AddMessage(ctx, m)
		must(s.t, err)
		decision, err := tx.AddDecision(ctx, m, chat.Answered, m.Time)
		must(s.t, err)
		return tx.AddQuestion(ctx, store.Question{Group: s.group, Message: m.ID, Decision: decision}, member.ID,
			store.QuestionAnswered, m.Time)
	})
}

func (s *site) get(path string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, origin+path, nil)
	r.Header.Set(sessionHeader, s.session)
	r.Header.Set(setupSessionHeader, s.setupSession)
	return r
}

func (s *site) post(form url.Values) *http.Request {
	r := httptest.NewRequest(http.MethodPost, origin+"/control", strings.NewReader(form.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Origin", origin)
	r.Header.Set(sessionHeader, s.session)
	r.Header.Set(setupSessionHeader, s.setupSession)
	return r
}

func (s *site) send(r *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	s.Handler().ServeHTTP(response, r)
	return response
}

// expect returns the body of a response that must have a status.
func (s *site) expect(r *http.Request, status int) string {
	s.t.Helper()
	response := s.send(r)
	if response.Code != status {
		s.t.Errorf("%s %s: got %d, want %d: %.200s", r.Method, r.URL, response.Code, status, response.Body)
	}
	return response.Body.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing", part)
		}
	}
}

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be there", part)
		}
	}
}
