package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/config"
	"beckon/internal/modeltest"
)

func TestAModelAndAVoiceAreChosenInABrowserBesideARunningBot(t *testing.T) {
	r := dedicatedNumber(t)
	r.Env = slices.DeleteFunc(r.Env, func(pair string) bool { return strings.HasPrefix(pair, "BECKON_MODEL_URL=") })
	r.useBackend(config.BackendAnthropic)
	set(r.install, "model.url", r.Model.URL)
	set(r.install, "bot.cooldown", "0s")
	folder := r.onlyOnPath("ffmpeg", "espeak-ng")
	must(t, os.WriteFile(filepath.Join(folder, "whisper-cli"), []byte("#!/bin/sh\n"), 0o700))
	r.Env = append(r.Env, "HF_ENDPOINT="+r.Model.URL)
	second := modeltest.NewServer(t)
	bot, link := r.StartSetup()
	bot.Await(`the bot is running`)

	b := newBrowser(t)
	press := func(selector string) {
		b.Until(fmt.Sprintf("!!document.querySelector(%q)", selector))
		b.Eval(fmt.Sprintf("document.querySelector(%q).focus()", selector))
		b.Do(chromedp.KeyEvent(kb.Enter))
	}
	typeInto := func(id, text string) {
		b.Eval(fmt.Sprintf("document.getElementById(%q).focus(), document.activeElement.select()", id))
		b.Do(chromedp.KeyEvent(text))
	}
	b.Do(chromedp.EmulateViewport(390, 1500), chromedp.Navigate(link))
	press(`#steps a[href="/setup/model"]`)
	press("#backend-openai")
	b.Shows("#model-form h3", "OpenAI-compatible")
	typeInto("model.url", second.URL+"/v1")
	press("#list-models")
	b.Shows("#listed", modeltest.ListedModel)

	second.Script(modeltest.Reply{Status: http.StatusUnauthorized}, modeltest.Reply{Text: "שלום לכולם!"})
	typeInto("model.name", modeltest.ListedModel+kb.Enter)
	b.Shows("#model-failure", "was not accepted")
	b.Screenshot("setup-model-failure")
	equal(t, "the second server's key", second.Next().Header.Get("Authorization"), "")
	r.Model.Script(modeltest.Reply{Text: "Still the first."})
	equal(t, "reply", r.ReplyTo(r.Dana.Says(r.Group, "@claude who are you?")).Text, "Still the first.")

	const secondKey = "second-servers-key"
	typeInto("model.api_key_file", secondKey+kb.Enter)
	b.Shows("#model-result", "שלום לכולם!")
	b.Screenshot("setup-model-answers")
	equal(t, "the key's field", b.Eval(`document.getElementById("model.api_key_file").value`), "")
	lacks(t, b.Source()+bot.Output(), secondKey, apiKey)
	second.Script(modeltest.Reply{Text: "Now the second."})
	equal(t, "reply", r.ReplyTo(r.Omer.Says(r.Group, "@claude and now?")).Text, "Now the second.")
	equal(t, "the bot's key", second.Requests()[2].Header.Get("Authorization"), "Bearer "+secondKey)

	press("#model-continue")
	press("#try-voice")
	b.Shows("#voice-result", "espeak-ng made a voice note")
	b.Screenshot("setup-voice")
	equal(t, "fits the screen", b.Eval("document.documentElement.scrollWidth <= innerWidth"), "true")
}

func TestTheModelStepSaysThatClaudeIsMissingAndFindsItOnceInstalled(t *testing.T) {
	claude := modeltest.Claude(t)
	in := newInstall(t)
	folder := in.onlyOnPath()
	in.Run("init")
	_, link := in.StartSetup()
	b := newBrowser(t)
	b.Do(chromedp.Navigate(link))
	b.keysIn(`#steps a[href="/setup/model"]`, kb.Enter)
	b.Until(`document.querySelector("#backend-anthropic")?.ariaCurrent === "true"`)
	b.keysIn("#backend-claude-cli", kb.Enter)
	b.Until(`document.querySelector("#backend-claude-cli")?.ariaCurrent === "true"`)
	b.keysIn("#try-model", kb.Enter)
	b.Shows("#model-failure", "The claude program was not found")

	must(t, os.Symlink(claude, filepath.Join(folder, "claude")))
	in.Model.Script(modeltest.Reply{Text: "Hello!"})
	b.keysIn("#try-model", kb.Enter)
	b.Shows("#model-result", "Hello!")
}
