package web_test

import (
	"context"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/docreader"
	"beckon/internal/library"
	"beckon/internal/store"
)

const ownKey = "made-up-key-of-the-bot-1234"

// teachingSite is a site that can be taught, and that counts how often it has woken the workers.
type teachingSite struct {
	*site
	wakes int
}

func newTeachingSite(t testing.TB) *teachingSite {
	s := &teachingSite{site: newSite(t)}
	s.Library = func() library.Library {
		return library.Library{DB: s.DB, Reader: docreader.Reader{}, Secrets: []string{ownKey}}
	}
	s.WakeWorkers = func() { s.wakes++ }
	return s
}

// formRequest posts a form to a path, which is about the site's group unless it names another.
func (s *teachingSite) formRequest(path string, form url.Values) *http.Request {
	if !strings.Contains(path, "?") {
		path += "?group=" + groupAddress
	}
	r := s.post(form)
	address, err := url.Parse(origin + path)
	must(s.t, err)
	r.URL = address
	return r
}

// accepts returns the page that an accepted form leads to.
func (s *teachingSite) accepts(path string, form url.Values) string {
	s.t.Helper()
	return s.follows(s.formRequest(path, form))
}

func (s *teachingSite) follows(r *http.Request) string {
	s.t.Helper()
	response := s.send(r)
	if response.Code != http.StatusSeeOther {
		reasons := regexp.MustCompile(`class="error">.*`).FindAllString(response.Body.String(), -1)
		s.t.Fatalf("%s: got %d: %q %.100s", r.URL, response.Code, reasons, response.Body)
	}
	return s.shows(response.Header().Get("Location"))
}

func (s *teachingSite) shows(path string) string {
	s.t.Helper()
	return mainOf(s.expect(s.get(path), http.StatusOK))
}

// refuses returns the page that shows why a form was refused.
func (s *teachingSite) refuses(path string, form url.Values) string {
	s.t.Helper()
	page := mainOf(s.expect(s.formRequest(path, form), http.StatusUnprocessableEntity))
	contains(s.t, page, `aria-invalid="true"`)
	return page
}

// mainOf leaves out the frame, whose style and script may have any word.
func mainOf(page string) string {
	_, main, _ := strings.Cut(page, "<main")
	main, _, _ = strings.Cut(main, "</main>")
	return main
}

// hiddenFieldsOf are those that a browser would send with the only form of a page that has any.
func hiddenFieldsOf(page string) url.Values {
	fields := url.Values{}
	for _, field := range regexp.MustCompile(`type="hidden" name="(.+?)" value="(.*?)"`).FindAllStringSubmatch(page, -1) {
		fields.Add(field[1], html.UnescapeString(field[2]))
	}
	return fields
}

func formWithID(id int64) url.Values { return url.Values{"id": {strconv.FormatInt(id, 10)}} }

// danaWrites stores a message of Dana's.
func (s *teachingSite) danaWrites(group chat.GroupID, text string) store.Message {
	m := store.Message{Group: group, Sender: s.dana, Time: time.Now().Add(-time.Minute), Kind: chat.KindText, Text: text}
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		m.ID, err = tx.AddMessage(ctx, m)
		return err
	})
	return m
}

func (s *teachingSite) danaTeaches(group chat.GroupID, kind store.LessonKind, title, text string) store.Lesson {
	taught := store.Lesson{Group: group, Kind: kind, Title: title, Text: text, Author: s.dana}
	taught.Request = s.danaWrites(group, title+": "+text).ID
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		taught, err = tx.AddLesson(ctx, taught, nil)
		return err
	})
	return taught
}

// importsChoir adds a group that isn't listed.
func (s *teachingSite) importsChoir() chat.GroupID {
	var choir chat.GroupID
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		choir, err = tx.EnsureGroup(ctx, "Choir", "")
		return err
	})
	s.danaWrites(choir, "hello")
	return choir
}

// hasLessons checks the titles and texts of a kind in the site's group, oldest first.
func (s *teachingSite) hasLessons(kind store.LessonKind, wanted ...string) {
	s.t.Helper()
	lessons, err := s.DB.Lessons(s.t.Context(), s.group, kind)
	must(s.t, err)
	var stored []string
	for _, l := range lessons {
		stored = append(stored, l.Title+": "+l.Text)
	}
	if strings.Join(stored, "|") != strings.Join(wanted, "|") {
		s.t.Errorf("stored are %q, want %q", stored, wanted)
	}
}
