package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/anthropic"
	"beckon/internal/model/openai"
	"beckon/internal/modeltest"
	"beckon/internal/setup"
)

const (
	openAIForm    = "/setup/model?backend=openai"
	anthropicForm = "/setup/model?backend=anthropic"
	firstKey      = "first-servers-key"
	secondKey     = "second-servers-key"
)

// newModelSite is a site in the middle of its set-up, which can reach only models on loopback.
func newModelSite(t *testing.T, environ ...string) *site {
	s := newSite(t, environ...).signInForSetup()
	must(t, setup.ModelPending.Set(s.Home))
	open := func(settings config.Model) model.Backend {
		if !strings.Contains(settings.URL, "127.0.0.1") || settings.Backend == config.BackendClaudeCLI {
			t.Fatalf("the back end %s was opened at %q", settings.Backend, settings.URL)
		}
		if settings.Backend == config.BackendOpenAI {
			return openai.New(settings)
		}
		return anthropic.New(settings)
	}
	s.Model = setup.ModelStep{Home: s.Home, Settings: s.Settings, DB: s.DB, Log: s.Log, Open: open}
	return s
}

// wiretap stands before a server, and keeps all that any request carries.
type wiretap struct {
	URL  string
	mu   sync.Mutex
	seen strings.Builder
}

func newWiretap(t *testing.T, server http.Handler) *wiretap {
	tap := &wiretap{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := httputil.DumpRequest(r, true)
		_, password, _ := r.BasicAuth()
		tap.mu.Lock()
		fmt.Fprintln(&tap.seen, string(request), password)
		tap.mu.Unlock()
		server.ServeHTTP(w, r)
	}))
	t.Cleanup(listener.Close)
	tap.URL = listener.URL
	return tap
}

func newTappedModel(t *testing.T) (*wiretap, *modeltest.Server) {
	server := modeltest.NewServer(t)
	address, err := url.Parse(server.URL)
	must(t, err)
	return newWiretap(t, httputil.NewSingleHostReverseProxy(address)), server
}

func (w *wiretap) Seen() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.seen.String()
}

func modelFields(action, address, key string) url.Values {
	return url.Values{"action": {action}, "url": {address}, "key": {key}, "name": {modeltest.ListedModel}}
}

func TestASecondServerNeverSeesTheFirstsKey(t *testing.T) {
	t.Parallel()
	for name, store := range map[string]func(t *testing.T, address string) *site{
		"typed": func(t *testing.T, address string) *site {
			s := newModelSite(t)
			s.submit(openAIForm, modelFields("try", address, firstKey), http.StatusOK)
			return s
		},
		"in the environment": func(t *testing.T, address string) *site {
			s := newModelSite(t, "OPENAI_API_KEY="+firstKey, "ANTHROPIC_API_KEY="+firstKey)
			must(t, s.Settings.SaveChanges(config.To("model.backend", "openai"), config.To("model.url", address)))
			return s
		},
		"in the address": func(t *testing.T, address string) *site {
			s := newModelSite(t)
			withPassword := strings.Replace(address, "//", "//user:"+firstKey+"@", 1) + "?key=" + firstKey
			must(t, s.Settings.SaveChanges(config.To("model.backend", "openai"), config.To("model.url", withPassword)))
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			first, _ := newTappedModel(t)
			second, _ := newTappedModel(t)
			s := store(t, first.URL+"/v1")
			pages := s.expect(s.get("/setup/model"), http.StatusOK)
			pages += s.submit(openAIForm, modelFields("try", first.URL+"/v1", ""), http.StatusOK)
			contains(t, first.Seen(), firstKey)

			pages += s.submit(openAIForm, modelFields("list", second.URL+"/v1", ""), http.StatusUnprocessableEntity)
			pages += s.submit(openAIForm, modelFields("try", second.URL+"/v1", ""), http.StatusOK)
			pages += s.submit(openAIForm, modelFields("try", second.URL+"/v1", ""), http.StatusOK)
			pages += s.submit(anthropicForm, modelFields("save", second.URL, ""), http.StatusOK)
			pages += s.submit(anthropicForm, modelFields("try", second.URL, ""), http.StatusOK)
			pages += s.submit("/setup/model?backend=claude-cli", modelFields("try", second.URL, ""),
				http.StatusUnprocessableEntity)
			contains(t, pages, "claude would otherwise send its own login there")
			contains(t, second.Seen(), "GET /v1/models", "POST /v1/chat/completions", "POST /v1/messages")
			lacks(t, second.Seen()+pages, firstKey)
		})
	}
}

func TestARunningBotNeverReadsAnAddressWithAnotherServersKey(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	keys := map[string]string{"http://127.0.0.1:1": firstKey, "http://127.0.0.1:2": secondKey, "http://127.0.0.1:3": ""}
	bot, err := config.NewLive(s.Home, nil, nil)
	must(t, err)
	saved := make(chan struct{})
	var reading sync.WaitGroup
	defer reading.Wait()
	defer close(saved)
	reading.Go(func() {
		for {
			if read := bot.Current().Model; read.APIKey != keys[read.URL] {
				t.Errorf("%s would get the key %q", read.URL, read.APIKey)
				return
			}
			select {
			case <-saved:
				return
			default:
			}
		}
	})
	for range 7 {
		for address, key := range keys {
			s.submit(anthropicForm, modelFields("save", address, key), http.StatusOK)
		}
	}
}

func TestAModelThatFailsIsSavedOnlyOnRequest(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	failing := modeltest.NewServer(t)
	failing.Always(modeltest.Reply{Status: http.StatusUnauthorized, Text: "bad key " + secondKey})
	before := s.fileText(s.Home.Settings())

	page := s.submit(anthropicForm, modelFields("try", failing.URL, secondKey), http.StatusUnprocessableEntity)
	contains(t, page, "was not accepted", "Save it anyway", `value="`+failing.URL+`"`)
	lacks(t, page, secondKey)
	if s.fileText(s.Home.Settings()) != before || !setup.ModelPending.IsSet(s.Home) {
		t.Error("a failed trial changed the data folder")
	}

	page = s.submit(anthropicForm, modelFields("save", failing.URL, secondKey), http.StatusOK)
	contains(t, page, "Saved, without an answer", "on this machine or your own network")
	if s.Settings.Current().Model.APIKey != secondKey || setup.ModelPending.IsSet(s.Home) {
		t.Error("the model was not saved")
	}
}

func TestTheTrialHoldsNothingOfAGroup(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	must(t, os.WriteFile(s.Home.Persona(), []byte("The gate code is 4711."), 0o600))
	s.asks(s.dana, "hello, the plumber comes on Tuesday")
	tap, server := newTappedModel(t)
	server.Script(modeltest.Reply{Text: "<b>שלום</b>"})
	contains(t, s.submit(anthropicForm, modelFields("try", tap.URL, firstKey), http.StatusOK), "&lt;b&gt;שלום")
	lacks(t, tap.Seen(), "gate code", "plumber", "Dana", groupName, `"tools"`)
}

func TestAWorkspaceIsAskedForOnceTheServerWantsOne(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	server := modeltest.NewServer(t)
	server.Script(modeltest.Reply{Status: http.StatusBadRequest, Text: "anthropic-workspace-id is required"})
	form := modelFields("try", server.URL, firstKey)
	contains(t, s.submit(anthropicForm, form, http.StatusUnprocessableEntity), `id="model-more-needed" open`)
	form.Set("workspace", "wrkspc_01heron")
	s.submit(anthropicForm, form, http.StatusOK)
	contains(t, server.Requests()[1].Header.Get(model.WorkspaceHeader), "wrkspc_01heron")
}

func TestOllamaGetsItsWindowAndLeastEffortWhichClaudeThenLeavesBehind(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	server := modeltest.NewServer(t)
	server.ActAsOllama(32768)
	form := url.Values{"action": {"list"}, "url": {server.URL + "/v1"}}
	contains(t, s.submit(openAIForm, form, http.StatusUnprocessableEntity), `<option value="other-model"`)
	form.Set("action", "try")
	form.Set("listed", "other-model")
	contains(t, s.submit(openAIForm, form, http.StatusOK), "32,768 tokens", "“none”")
	contains(t, server.Next().Effort, "none")

	form.Set("effort", "low")
	form.Set("window", "20000")
	contains(t, s.submit(openAIForm, form, http.StatusOK), "20,000 tokens", "“low”")
	form.Set("effort", "none")
	s.submit(openAIForm, form, http.StatusOK)
	contains(t, s.submit(anthropicForm, modelFields("try", server.URL, firstKey), http.StatusOK), "131,072 tokens")
	contains(t, s.submit("/setup/model?backend=none", nil, http.StatusOK), "No model gets")
}

func TestABadValueForTheModelIsRefusedBesideItsField(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	server := modeltest.NewServer(t)
	before := s.fileText(s.Home.Settings())
	for _, bad := range []struct{ field, value, cause string }{
		{"url", "file:///bin/sh", "must be an http or https address"},
		{"key", "two words", "no spaces"},
		{"name", "x\"\ncommand = \"/bin/sh", "must be one line"},
		{"name", "", "is missing"},
		{"window", "many", "whole number"},
		{"window", "0", "1024"},
	} {
		form := modelFields("try", server.URL+"/v1", "")
		form.Set(bad.field, bad.value)
		contains(t, s.submit(openAIForm, form, http.StatusUnprocessableEntity), bad.cause, `aria-invalid="true">`)
	}
	s.submit("/setup/model?backend=/bin/sh", nil, http.StatusNotFound)
	s.submit(openAIForm, modelFields("try", server.URL, strings.Repeat("k", 70<<10)), http.StatusBadRequest)
	if s.fileText(s.Home.Settings()) != before {
		t.Error("the settings were changed")
	}
}

func TestAModelSettingFromAVariableIsNamed(t *testing.T) {
	t.Parallel()
	s := newModelSite(t, "BECKON_MODEL_URL=http://127.0.0.1:1")
	contains(t, s.expect(s.get(openAIForm), http.StatusOK), "set by the variable BECKON_MODEL_URL")
	page := s.submit(anthropicForm, modelFields("save", "http://127.0.0.1:2", firstKey), http.StatusUnprocessableEntity)
	contains(t, page, "unset that first")
}

func TestNoModelOrVoiceIsSavedBeforeThePurpose(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	must(t, os.Remove(s.Home.Settings()))
	form := url.Values{"voice": {"off"}, "direction": {"hear"}}
	for _, address := range []string{
		"/setup/model?backend=none", "/setup/voice", "/setup/voice/switch", "/setup/voice/server", "/setup/voice/server/remove",
	} {
		contains(t, s.submit(address, form, http.StatusConflict), "purpose first")
	}
}

func TestClaudeIsOfferedFirstOnlyIfItIsInstalledOrWasChosen(t *testing.T) {
	t.Parallel()
	s := newModelSite(t)
	folder := t.TempDir()
	s.Model.Environ = []string{"PATH=" + folder}
	wantFirst := func(backend string) {
		t.Helper()
		contains(t, s.expect(s.get("/setup/model"), http.StatusOK), `action="/setup/model?backend=`+backend+`"`)
	}
	wantFirst("anthropic")
	must(t, os.WriteFile(folder+"/claude", []byte("#!/bin/sh\n"), 0o700))
	wantFirst("claude-cli")
	s.Model.Environ = nil
	must(t, setup.ModelPending.Clear(s.Home))
	wantFirst("claude-cli")
}
