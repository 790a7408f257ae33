package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/programtest"
	"beckon/internal/setup"
)

// newVoiceSite is a site whose PATH is one folder, which has these real programs. It returns that folder too.
func newVoiceSite(t *testing.T, hub string, programs ...string) (*site, string) {
	folder := t.TempDir()
	for _, name := range programs {
		must(t, os.Symlink(programtest.Find(t, name, "install "+name), filepath.Join(folder, name)))
	}
	environ := []string{"PATH=" + folder, "HF_ENDPOINT=" + hub}
	s := newSite(t, environ...).signInForSetup()
	s.Voice = setup.VoiceStep{Home: s.Home, Settings: s.Settings, Environ: environ}
	s.Downloader = &setup.Downloader{Home: s.Home, Environ: environ}
	t.Cleanup(s.Downloader.Stop)
	return s, folder
}

func (s *site) voicePage() string { return s.expect(s.get("/setup/voice"), http.StatusOK) }

// awaitVoicePage polls the page, as its script does, until it matches a pattern.
func (s *site) awaitVoicePage(pattern string) {
	s.t.Helper()
	timeout := time.After(30 * time.Second)
	for !regexp.MustCompile(pattern).MatchString(s.voicePage()) {
		select {
		case <-timeout:
			s.t.Fatalf("the page never showed %q", pattern)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestVoiceSaysWhatToInstallAndCanBeSwitched(t *testing.T) {
	t.Parallel()
	s, _ := newVoiceSite(t, "")
	contains(t, s.voicePage(), "apt install ffmpeg", "brew install whisper-cpp", "apt install espeak-ng")
	s.submit("/setup/voice/switch", url.Values{"voice": {"off"}}, http.StatusSeeOther)
	contains(t, s.voicePage(), "<h3>Voice is off", `href="/setup/voice"`)
	s.submit("/setup/voice/switch", url.Values{"voice": {"on"}}, http.StatusSeeOther)
	contains(t, s.voicePage(), "Turn voice off")
}

func TestOnlyAProgramThatWasFoundAndWorksIsSaved(t *testing.T) {
	t.Parallel()
	s, folder := newVoiceSite(t, "", "ffmpeg", "espeak-ng")
	must(t, os.WriteFile(filepath.Join(folder, "say"), []byte("#!/bin/sh\nexit 1\n"), 0o700))
	page := s.voicePage()
	choose := func(label string) url.Values {
		return url.Values{"speaker": regexp.MustCompile(`value="(\w+)"[^>]*><span>` + label).FindStringSubmatch(page)[1:]}
	}
	for _, typed := range []string{"espeak-ng", filepath.Join(folder, "espeak-ng")} {
		refused := s.submit("/setup/voice", url.Values{"speaker": {typed}}, http.StatusUnprocessableEntity)
		contains(t, refused, "no longer on this machine")
	}
	contains(t, s.submit("/setup/voice", choose("say"), http.StatusUnprocessableEntity), "say didn&#39;t speak")
	if s.Settings.Current().Speech.Speak.IsSet() {
		t.Fatal("an engine was saved")
	}
	contains(t, s.submit("/setup/voice", choose("espeak-ng"), http.StatusOK), "espeak-ng made a voice note")
	contains(t, s.Settings.Current().Speech.Speak.Command[0], filepath.Join(folder, "espeak-ng"))
	contains(t, s.voicePage(), " checked><span>espeak-ng (in use)")
	lacks(t, s.voicePage(), "Keep ")
}

func TestADownloadOutlivesItsRequestAndCanBeStopped(t *testing.T) {
	t.Parallel()
	hangUp := make(chan struct{})
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(make([]byte, 3<<20+64<<10))
		select {
		case <-hangUp:
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(hub.Close)
	s, folder := newVoiceSite(t, hub.URL)
	must(t, os.WriteFile(filepath.Join(folder, "whisper-cli"), []byte("#!/bin/sh\n"), 0o700))
	start := func(name string, status int) {
		request := s.post(url.Values{"model": {name}})
		request.URL.Path = "/setup/voice/download"
		ctx, leavePage := context.WithCancel(t.Context())
		defer leavePage()
		s.expect(request.WithContext(ctx), status)
	}
	start("../base", http.StatusConflict)
	start("base", http.StatusSeeOther)
	start("base", http.StatusSeeOther)
	start("small", http.StatusConflict)
	s.awaitVoicePage("Downloading base: 3 of 141 MiB")
	s.submit("/setup/voice/download/stop", nil, http.StatusSeeOther)
	lacks(t, s.voicePage(), "Downloading base", "was not saved")

	start("base", http.StatusSeeOther)
	close(hangUp)
	s.awaitVoicePage("The model was not saved: what came doesn.*t have the size")
	lacks(t, s.voicePage(), "was not saved")
}

func TestASecondSpeechServerNeverSeesTheFirstsKey(t *testing.T) {
	t.Parallel()
	s, _ := newVoiceSite(t, "", "ffmpeg")
	transcriber := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"text":"a tone"}`) })
	first, second := newWiretap(t, transcriber), newWiretap(t, transcriber)
	try := func(address, key string, status int) string {
		form := url.Values{"direction": {"hear"}, "url": {address}, "key": {key}, "model": {"whisper-1"}}
		return s.submit("/setup/voice/server", form, status)
	}
	must(t, config.Set(s.Home, "speech.transcribe_command", []string{"env", "TOKEN=" + firstKey, "hear"}))
	pages := s.voicePage() + try(first.URL, firstKey, http.StatusOK)
	contains(t, first.Seen(), firstKey)

	broken := newWiretap(t, http.NotFoundHandler())
	contains(t, try(broken.URL, "", http.StatusUnprocessableEntity), "HTTP 404")
	contains(t, s.Settings.Current().Speech.Transcribe.APIKey, firstKey)
	pages += try(second.URL, "", http.StatusOK) + try(second.URL, "", http.StatusOK)
	lacks(t, second.Seen()+broken.Seen()+pages, firstKey)

	s.submit("/setup/voice/server/remove", url.Values{"direction": {"hear"}}, http.StatusSeeOther)
	contains(t, s.voicePage(), "Voice is not set up")
}
