package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	firstURL  = "http://127.0.0.1:1/v1"
	secondURL = "http://127.0.0.1:2/v1"
)

func liveWithKeyFile(t *testing.T, text string, environ ...string) (*Live, Home) {
	t.Helper()
	home := homeWith(t, text)
	must(t, os.WriteFile(home.join("first.key"), []byte("first-key"), 0o600))
	live, err := NewLive(home, environ, nil)
	must(t, err)
	return live, home
}

func refusedSetting(t *testing.T, err error) string {
	t.Helper()
	refused, ok := errors.AsType[*ChangeError](err)
	if !ok {
		t.Fatalf("got %v, want a refused setting", err)
	}
	return refused.Key
}

func TestEachServiceKeepsItsKeyOnlyAtTheSameAddress(t *testing.T) {
	for _, service := range []Service{ServiceModel, ServiceEmbeddings, ServiceTranscribe, ServiceSpeak} {
		text := "model.backend = 'openai'\n" + service.URLSetting() + " = '" + firstURL + "'\n" +
			service.KeySetting() + " = 'first.key'\n"
		live, _ := liveWithKeyFile(t, text, "OPENAI_API_KEY=from-the-environment")
		keyAfter := func(address, newKey string) string {
			change := ServerChange{Service: service, Backend: BackendOpenAI, URL: address, NewKey: newKey}
			preview, err := live.PreviewServer(change)
			must(t, err)
			must(t, live.SaveServer(change))
			_, previewed, _ := service.fields(&draft{Settings: *preview})
			_, saved, _ := service.fields(&draft{Settings: *live.Current()})
			equal(t, *previewed, *saved)
			return *saved
		}
		equal(t, keyAfter(firstURL+"/", ""), "first-key")
		equal(t, keyAfter(secondURL, ""), "")
		equal(t, keyAfter(secondURL, "second-key"), "second-key")
		equal(t, keyAfter(secondURL, ""), "second-key")
		equal(t, keyAfter("", ""), "")
		equal(t, keyAfter(firstURL, ""), "")
	}
}

func TestAKeyDoesNotFollowTheBackEndToAnotherProvider(t *testing.T) {
	for _, route := range [][]Backend{{BackendAnthropic}, {BackendNone, BackendAnthropic}, {BackendNone, BackendClaudeCLI}} {
		live, _ := liveWithKeyFile(t, "[model]\nbackend = 'openai'\napi_key_file = 'first.key'\n")
		for _, backend := range route {
			must(t, live.SaveServer(ServerChange{Service: ServiceModel, Backend: backend}))
		}
		equal(t, live.Current().Model.APIKey, "")
	}
	live, _ := liveWithKeyFile(t, "[model]\napi_key_file = 'first.key'\n")
	must(t, live.SaveServer(ServerChange{Service: ServiceModel, Backend: BackendAnthropic}))
	equal(t, live.Current().Model.APIKey, "first-key")
}

func TestClaudesLoginStaysWithItsServer(t *testing.T) {
	live, _ := liveWithKeyFile(t, "[model]\nurl = '"+firstURL+"'\n")
	claude := ServerChange{Service: ServiceModel, Backend: BackendClaudeCLI, URL: firstURL}
	must(t, live.SaveServer(claude))

	claude.URL = secondURL
	_, err := live.PreviewServer(claude)
	equal(t, refusedSetting(t, err), "model.api_key_file")
	equal(t, refusedSetting(t, live.SaveServer(claude)), "model.api_key_file")

	must(t, live.SaveServer(ServerChange{Service: ServiceModel, Backend: BackendAnthropic, URL: secondURL}))
	equal(t, refusedSetting(t, live.SaveServer(claude)), "model.api_key_file")

	claude.NewKey = "second-key"
	must(t, live.SaveServer(claude))
	claude.NewKey, claude.ForgetKey = "", true
	equal(t, refusedSetting(t, live.SaveServer(claude)), "model.api_key_file")
}

func TestAVariableThatWouldTakeASecretAlongStopsTheChange(t *testing.T) {
	for variable, setting := range map[string]string{
		"BECKON_MODEL_API_KEY_FILE=first.key":     "model.api_key_file",
		`BECKON_MODEL_EXTRA_BODY={"token":"abc"}`: "model.extra_body",
		"BECKON_MODEL_URL=" + firstURL:            "model.url",
	} {
		live, home := liveWithKeyFile(t, "[model]\nbackend = 'openai'\nurl = '"+firstURL+"'\n", variable)
		change := ServerChange{Service: ServiceModel, Backend: BackendOpenAI, URL: firstURL}
		must(t, live.SaveServer(change))
		change.URL, change.NewKey = secondURL, "second-key"
		equal(t, refusedSetting(t, live.SaveServer(change)), setting)
		equal(t, load(t, home).Model.URL, firstURL)
	}
}

func TestSecretsInTheAddressAndTheBodyStayWithTheirServer(t *testing.T) {
	const stored = "http://user:hunter2@127.0.0.1:1/v1?key=hunter2"
	live, home := liveWithKeyFile(t,
		"[model]\nbackend = 'openai'\nurl = '"+stored+"'\nextra_body = { token = 'hunter2' }\n")
	equal(t, ShownURL(stored), firstURL)
	change := ServerChange{Service: ServiceModel, Backend: BackendOpenAI, URL: firstURL}
	must(t, live.SaveServer(change))
	equal(t, live.Current().Model.URL, stored)

	change.URL = secondURL
	must(t, live.SaveServer(change))
	text, err := os.ReadFile(home.Settings())
	must(t, err)
	equal(t, strings.Contains(string(text), "hunter2"), false)
}

func TestANewKeyNeverGoesIntoTheOldServersFile(t *testing.T) {
	live, home := liveWithKeyFile(t, "[model]\nbackend = 'openai'\napi_key_file = 'first.key'\n")
	saveAndList := func(change ServerChange) []string {
		change.Service, change.Backend = ServiceModel, BackendOpenAI
		must(t, live.SaveServer(change))
		files, err := filepath.Glob(home.join("api-key*"))
		must(t, err)
		return files
	}
	first := saveAndList(ServerChange{URL: firstURL, NewKey: "one"})
	second := saveAndList(ServerChange{URL: secondURL, NewKey: "two"})
	equal(t, len(second), 1)
	equal(t, first[0] == second[0], false)
	equal(t, len(saveAndList(ServerChange{URL: secondURL, ForgetKey: true})), 0)
	_, err := os.Stat(home.join("first.key"))
	must(t, err)

	for _, bad := range []string{"two words", "line\nbreak", "מפתח", strings.Repeat("k", maxKeyBytes)} {
		err := live.SaveServer(ServerChange{Service: ServiceModel, Backend: BackendOpenAI, NewKey: bad})
		equal(t, refusedSetting(t, err), "model.api_key_file")
	}
}
