package web_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/chatexport"
	"beckon/internal/config"
	"beckon/internal/forget"
	"beckon/internal/store"
)

const (
	importAddress = "/setup/import?group=" + groupAddress
	twoMessages   = "14/03/2024, 08:05 - אמא: המפתח מתחת לעציץ\n14/03/2024, 08:06 - Ben: thanks for the <b>key</b>\n"
)

// newImportingSite is a site with a set-up session, that can import and erase.
func newImportingSite(t testing.TB) *teachingSite {
	s := newTeachingSite(t)
	s.signInForSetup()
	s.LockImport = func(context.Context) (func(), error) { return func() {}, nil }
	s.Tidy = func(ctx context.Context) error {
		retract := func(context.Context, []string) (bool, error) { return true, nil }
		return (&forget.Janitor{DB: s.DB, Settings: s.Settings, Log: s.Log, Retract: retract}).Finish(ctx)
	}
	return s
}

// exportRequest also returns the part of the body that is still unread.
func (s *teachingSite) exportRequest(name, content, zone string) (*http.Request, *bytes.Buffer) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", name)
	must(s.t, err)
	_, err = io.WriteString(file, content)
	must(s.t, err)
	must(s.t, form.WriteField("zone", zone))
	must(s.t, form.Close())
	r := s.formRequest(importAddress, nil)
	r.Header.Set("Content-Type", form.FormDataContentType())
	r.Body = io.NopCloser(&body)
	r.ContentLength = int64(body.Len())
	return r, &body
}

// importsFile uploads an export, and returns the page once the import has ended or asks something.
func (s *teachingSite) importsFile(name, content string) string {
	s.t.Helper()
	r, _ := s.exportRequest(name, content, "")
	s.follows(r)
	return s.awaitImport()
}

func (s *teachingSite) awaitImport() string {
	s.t.Helper()
	return s.pollImport(func(page string) bool { return !strings.Contains(page, "<progress") })
}

// pollImport asks for the page again and again, as a browser does.
func (s *teachingSite) pollImport(isAwaited func(page string) bool) string {
	s.t.Helper()
	timeout := time.After(time.Minute)
	for {
		page := s.shows(importAddress)
		if isAwaited(page) {
			return page
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-timeout:
			s.t.Fatalf("the import stays at: %s", page)
		}
	}
}

func (s *teachingSite) answersImport(page, field, value string) string {
	s.t.Helper()
	form := hiddenFieldsOf(page)
	form.Set(field, value)
	s.accepts("/setup/import/answer", form)
	return s.awaitImport()
}

func (s *teachingSite) hasMessages(wanted int) {
	s.t.Helper()
	stored, err := s.DB.CountMessages(s.t.Context(), s.group)
	must(s.t, err)
	if stored != wanted {
		s.t.Errorf("the group has %d messages, want %d", stored, wanted)
	}
}

// holdsUploads checks how many uploads this process has open, and that none of them has a name.
func (s *teachingSite) holdsUploads(wanted int) {
	s.t.Helper()
	prefix := filepath.Join(string(s.Home), ".beckon-upload-")
	named, err := filepath.Glob(prefix + "*")
	must(s.t, err)
	if len(named) > 0 {
		s.t.Errorf("the data folder shows %q", named)
	}
	descriptors, err := filepath.Glob("/proc/self/fd/*")
	must(s.t, err)
	open := 0
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor) // One that has been closed meanwhile is no upload.
		if strings.HasPrefix(target, prefix) {
			open++
		}
	}
	// Only Linux lists a process's files there.
	if len(descriptors) > 0 && open != wanted {
		s.t.Errorf("%d uploads are open, want %d", open, wanted)
	}
}

func TestAnExportIsImportedOnceFromThePage(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	const doneStep = `href="/setup/import" class="done"`
	lacks(t, s.expect(s.get(importAddress), http.StatusOK), doneStep)
	contains(t, s.importsFile("השיחה שלנו.txt", twoMessages), "The import is done", "השיחה שלנו.txt", "Added 2 of 2")
	contains(t, s.expect(s.get(importAddress), http.StatusOK), doneStep)
	contains(t, s.importsFile("../../again.txt", twoMessages), "Added 0 of 2", "2 were there already")
	s.hasMessages(2)
	s.holdsUploads(0)
}

func TestAZipIsImportedWithoutItsAttachments(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	var zipped strings.Builder
	archive := zip.NewWriter(&zipped)
	for name, content := range map[string]string{
		"WhatsApp Chat with Book club.txt": twoMessages,
		"minutes.txt":                      "15/03/2024, 09:00 - Ben: pasted into a document\n",
	} {
		member, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(member, content)
		must(t, err)
	}
	must(t, archive.Close())
	contains(t, s.importsFile("WhatsApp Chat with Book club.zip", zipped.String()), "Added 2 of 2")
	s.hasMessages(2)
	s.holdsUploads(0)
}

func TestAnExportsTimesAreReadInTheTypedZone(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	r, _ := s.exportRequest("chat.txt", twoMessages, " Asia/Tokyo ")
	s.follows(r)
	s.awaitImport()
	first, _, err := s.DB.Span(t.Context(), s.group)
	must(t, err)
	if wanted := time.Date(2024, 3, 13, 23, 5, 0, 0, time.UTC); !first.Equal(wanted) {
		t.Errorf("the first message is of %s, want %s", first.UTC(), wanted)
	}
}

func TestThePageAsksForTheDateOrderAndAboutAnotherChat(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	page := s.importsFile("WhatsApp Chat with Dr Levi.txt", "01/02/2024, 08:05 - Ben: hello\n")
	contains(t, page, `value="dmy">1 February 2024`, `value="mdy">2 January 2024`)
	lacks(t, page, "--date-order", `type="file"`)
	s.holdsUploads(1)

	contains(t, s.answersImport(page, "order", "ymd"), "Which date is this?")
	contains(t, s.answersImport(page, "is-this-chat", "yes"), "Which date is this?")
	contains(t, s.answersImport("", "order", "mdy"), "Which date is this?")
	contains(t, s.answersImport("", "stop", "yes"), "Which date is this?")
	second, unread := s.exportRequest("chat.txt", twoMessages, "")
	contains(t, s.expect(second, http.StatusConflict), "Another import is under way")
	if unread.Len() == 0 {
		t.Error("an upload was read while another was under way")
	}

	contains(t, s.answersImport(page, "order", "mdy"), "Is this the right chat?", "Dr Levi")
	contains(t, s.answersImport(page, "order", "mdy"), "Is this the right chat?")
	contains(t, s.answersImport("", "is-this-chat", "yes"), "Is this the right chat?")
	s.hasMessages(0)
	contains(t, s.answersImport(page, "is-this-chat", "yes"), "Added 1 of 1 messages, from 2024-01-02")
	s.holdsUploads(0)
}

func TestAnImportThatIsStoppedHalfwayAddsNothing(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	var long strings.Builder
	start := time.Date(2024, 3, 14, 0, 0, 0, 0, time.UTC)
	for i := range 50_000 {
		fmt.Fprintf(&long, "%s - Ben: message %d\n", start.Add(time.Duration(i)*time.Minute).Format("02/01/2006, 15:04"), i)
	}
	r, _ := s.exportRequest("long.txt", long.String(), "")
	s.follows(r)
	page := s.pollImport(func(page string) bool {
		return strings.Contains(page, "of 50,000 messages") && !strings.Contains(page, `<p>0 of`)
	})
	s.hasMessages(0)
	contains(t, s.answersImport(page, "stop", "yes"), "Stopped. Nothing was imported")
	s.hasMessages(0)
	s.holdsUploads(0)
	hidden, err := s.DB.AbandonedImport(t.Context(), store.Forever())
	must(t, err)
	if hidden != 0 {
		t.Error("the import's hidden messages are still stored")
	}
}

func TestAServerThatStopsEndsItsImport(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	contains(t, s.importsFile("chat.txt", "01/02/2024, 08:05 - Ben: hello\n"), "Which date is this?")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stop()
	must(t, s.Serve(ctx, listener))
	s.holdsUploads(0)
}

func TestAWrongExportIsExplained(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	for _, c := range []struct{ content, reason string }{
		{"", "Export chat"},
		{"%PDF-1.4\x00\x01", "Export chat"},
		{"PK and no zip", "damaged or cut short"},
	} {
		contains(t, s.importsFile("wrong.txt", c.content), "Nothing was imported", c.reason, `type="file"`)
	}
	s.LockImport = func(context.Context) (func(), error) { return nil, errors.New("another import is running") }
	contains(t, s.importsFile("chat.txt", twoMessages), "Another import is running")
	s.hasMessages(0)
	s.holdsUploads(0)
}

func TestARefusedExportIsExplainedBesideItsField(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	const refused = http.StatusUnprocessableEntity
	for _, c := range []struct{ name, zone, reason string }{
		{"", "", "No whole file arrived"},
		{strings.Repeat("א", 256), "", "name is too long"},
		{"chat.txt", "Mars/Olympus", `value="Mars/Olympus"`},
		{"chat.txt", "../zoneinfo/UTC", "not a time zone"},
	} {
		r, _ := s.exportRequest(c.name, twoMessages, c.zone)
		contains(t, mainOf(s.expect(r, refused)), `aria-invalid="true"`, c.reason)
	}
	cut, body := s.exportRequest("chat.txt", strings.Repeat(twoMessages, 20), "")
	body.Truncate(body.Len() / 2)
	contains(t, s.expect(cut, refused), "No whole file arrived")

	large, unread := s.exportRequest("chat.txt", twoMessages, "")
	large.ContentLength = chatexport.MaxFileSize + 1<<20
	contains(t, s.expect(large, refused), `class="error">The file is larger`, "Up to 1,024 MiB")
	if unread.Len() == 0 {
		t.Error("a body that is too large has been read")
	}
	s.hasMessages(0)
	s.holdsUploads(0)
}

func TestAnExportOfUnknownLengthIsCutOffAtTheLimit(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	mebibyte := strings.Repeat(strings.Repeat("x", 1023)+"\n", 1024)
	r, form := s.exportRequest("chat.txt", mebibyte, "")
	// Lines before a form's first part count towards the limit, and spare the test's disk.
	var body []io.Reader
	for range chatexport.MaxFileSize >> 20 {
		body = append(body, strings.NewReader(mebibyte))
	}
	r.Body = io.NopCloser(io.MultiReader(append(body, form)...))
	r.ContentLength = -1
	contains(t, s.expect(r, http.StatusUnprocessableEntity), `class="error">The file is larger`)
	s.holdsUploads(0)
}

func TestThePagesAboutAGroupNeedOne(t *testing.T) {
	t.Parallel()
	s := newImportingSite(t)
	s.importsChoir()
	for _, path := range []string{"/setup/import", "/setup/facts", "/setup/try"} {
		contains(t, s.shows(path+"?group=Choir"), "This page needs a group", groupName)
		s.expect(s.formRequest(path+"?group=Choir", nil), http.StatusNotFound)
		s.expect(s.formRequest(path+"?group=", nil), http.StatusNotFound)
	}
	contains(t, s.shows("/setup/forget?group=Choir"), "Dana")

	empty := newImportingSite(t)
	must(t, os.Remove(empty.Home.Settings()))
	must(t, config.Init(empty.Home, config.PresetCommunity, []string{"Beckon"}))
	contains(t, empty.shows("/setup/import"), "No group is listed yet")
	empty.expect(empty.formRequest("/setup/forget", url.Values{"member": {"1"}}), http.StatusNotFound)
}
