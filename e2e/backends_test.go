package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"beckon/internal/config"
	"beckon/internal/modeltest"
)

// useBackend points a back end at the scripted model.
func (in *install) useBackend(backend config.Backend) {
	set(in, "model.backend", string(backend))
	if backend == config.BackendOpenAI {
		in.Env = append(in.Env, "BECKON_MODEL_URL="+in.Model.URL+"/v1")
	}
}

func TestEachAPIAnswersInAGroupWithoutItsThinking(t *testing.T) {
	t.Parallel()
	for _, backend := range []config.Backend{config.BackendAnthropic, config.BackendOpenAI} {
		t.Run(string(backend), func(t *testing.T) {
			r := dedicatedNumber(t)
			r.useBackend(backend)
			r.Start()
			r.Model.Script(modeltest.Reply{Thinking: "Dana asks.", Text: "<think>It was Tuesday.</think>ביום שלישי"})
			r.Omer.Says(r.Group, "Tuesday, then")
			equal(t, "reply", r.ReplyTo(r.Dana.Says(r.Group, "@claude מתי נפגשים?")).Text, "ביום שלישי")
			contains(t, r.Prompt(), "Tuesday, then")
		})
	}
}

func TestALocalServerGetsTheExtraBodyAndNoOneElsesKey(t *testing.T) {
	in := newInstall(t)
	must(t, config.Init(in.Home, config.PresetObserver, nil))
	in.useBackend(config.BackendOpenAI)
	equal(t, "answer", in.Run("ask", "anyone there?"), "OK\n")
	sent := in.Model.Next()
	contains(t, sent.Body, `"chat_template_kwargs":{"enable_thinking":false}`)
	equal(t, "authorization", sent.Header.Get("Authorization"), "")
}

func TestTheWalkThroughSwitchesToAServerAndLeavesTheOldKeyBehind(t *testing.T) {
	r := dedicatedNumber(t)
	r.Env = slices.DeleteFunc(r.Env, func(pair string) bool { return strings.HasPrefix(pair, "BECKON_MODEL_URL=") })
	must(t, os.WriteFile(filepath.Join(string(r.Home), "api-key"), []byte(apiKey), 0o600))
	must(t, os.WriteFile(filepath.Join(string(r.Home), "setup-unfinished"), nil, 0o600))
	set(r.install, "model.api_key_file", "api-key")
	set(r.install, "model.url", r.Model.URL)

	terminal := r.StartWithoutSpeechPrograms()
	terminal.Answer(`(?s)3\. openai.*Number \[1\]: `, "3")
	terminal.Answer(`address \[.*\]: `, r.Model.URL+"/v1")
	terminal.Answer(`\(hidden\): `, "")
	terminal.Answer(`(?s)2\. `+modeltest.ListedModel+`.*number \[1\]: `, "2")
	terminal.Answer(`tokens \[8192\]: `, "")
	terminal.Await(`(?s)It answers: OK.*settings are saved`)

	sent := r.Model.Next()
	equal(t, "model", sent.Model, modeltest.ListedModel)
	equal(t, "authorization", sent.Header.Get("Authorization"), "")
	settings, err := config.Load(r.Home, nil)
	must(t, err)
	equal(t, "window", settings.Model.ContextTokens, modeltest.ListedWindow)
}

func TestTheWalkThroughStartsFromThePresetsBackEnd(t *testing.T) {
	in := newInstall(t)
	in.Env = append(in.Env, "BECKON_MODEL_URL="+in.Model.URL+"/v1")
	must(t, config.Init(in.Home, config.PresetObserver, nil))
	set(in, "phone.enabled", false)

	terminal := in.StartWithoutSpeechPrograms()
	terminal.Answer(`(?s)1\. openai.*Number \[1\]: `, "")
	terminal.Answer(`address \[.*\]: `, "")
	terminal.Answer(`\(hidden\): `, "")
	terminal.Answer(`number \[1\]: `, "7")
	terminal.Answer(`(?s)no model has that number.*number \[1\]: `, "")
	terminal.Answer(`tokens \[4096\]: `, "")
	terminal.Await(`It answers: OK`)
	equal(t, "model", in.Model.Next().Model, "other-model")
}

func TestTheWalkThroughTakesNoKeyToAChangedAddress(t *testing.T) {
	in := newInstall(t)
	in.Env = slices.DeleteFunc(in.Env, func(pair string) bool { return strings.HasPrefix(pair, "BECKON_MODEL_URL=") })
	in.Env = append(in.Env, "OPENAI_API_KEY="+apiKey)
	must(t, config.Init(in.Home, config.PresetObserver, nil))
	set(in, "phone.enabled", false)
	set(in, "model.url", in.Model.URL+"/v1")
	second := modeltest.NewServer(t)
	in.Model.Always(modeltest.Reply{Status: 401})

	terminal := in.StartWithoutSpeechPrograms()
	try := func(server *modeltest.Server, key string) (sentKey string) {
		terminal.Answer(`(?s)1\. openai.*Number \[1\]: `, "")
		terminal.Answer(`address \[.*\]: `, server.URL+"/v1")
		terminal.Answer(`\(hidden\): `, key)
		terminal.Answer(`or number \[.*\]: `, "")
		terminal.Answer(`tokens \[.*\]: `, "")
		return server.Next().Header.Get("Authorization")
	}
	equal(t, "the stored key", try(in.Model, ""), "Bearer "+apiKey)
	terminal.Answer(`(?s)try again.*Number \[1\]: `, "")
	equal(t, "the typed key", try(in.Model, "typed-key"), "Bearer typed-key")
	terminal.Answer(`(?s)try again.*Number \[1\]: `, "")
	equal(t, "the trial's key", try(second, ""), "")
	terminal.Await(`settings are saved`)
	in.Run("ask", "hello")
	equal(t, "the bot's key", second.Next().Header.Get("Authorization"), "")
}
