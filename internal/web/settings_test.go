package web_test

import (
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"beckon/internal/config"
	"beckon/internal/phrase"
)

const (
	settingsAddress = "/settings?group=" + groupAddress
	personaAddress  = "/settings/persona?group=" + groupAddress
)

func (s *site) submit(address string, form url.Values, status int) string {
	s.t.Helper()
	request := s.post(form)
	request.URL.Path, request.URL.RawQuery, _ = strings.Cut(address, "?")
	return s.expect(request, status)
}

func (s *site) fileText(path string) string {
	text, err := os.ReadFile(path)
	must(s.t, err)
	return string(text)
}

func TestTheFrameKeepsTheSection(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, config.AddGroup(s.Home, "Choir", ""))
	page := s.expect(s.get(personaAddress), http.StatusOK)
	contains(t, page, "<title>Persona · Beckon", `href="/settings/persona?group=Choir"`, `name="back" value="/settings/persona?group=`)
	lacks(t, s.expect(s.get("/history?token="+s.token), http.StatusOK), s.token)
	if back := s.send(s.post(url.Values{"do": {"off"}, "back": {personaAddress}})).Header().Get("Location"); back != personaAddress {
		t.Errorf("Switch all led to %q", back)
	}
	for _, back := range []string{"//site.test", "http://site.test/", `/\site.test`, "/settings/../metrics"} {
		s.expect(s.post(url.Values{"do": {"on"}, "back": {back}}), http.StatusBadRequest)
	}
	s.submit("/settings", nil, http.StatusNotFound)
	s.submit("/settings?group=Chess", nil, http.StatusNotFound)
}

func TestAnotherGroupsTabOpensTheSameKindOfPage(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	must(t, config.AddGroup(s.Home, "Chess", ""))
	s.importsChoir()
	for _, path := range []string{"/settings", "/teaching/notes", "/teaching/lists", "/teaching/documents", "/questions/ask"} {
		contains(t, s.expect(s.get(path), http.StatusOK), `href="`+path+`?group=Chess"`)
	}
	page := s.expect(s.get(settingsAddress+"&for=group"), http.StatusOK)
	contains(t, page, `href="/settings?group=Chess&amp;for=group"`, `href="/settings?group=Choir"`)
}

func TestEveryEverydaySettingAndLanguageIsOffered(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.expect(s.get(settingsAddress), http.StatusOK)
	settings, err := s.Settings.ReadFields(config.EverydayFields(config.SignInEveryday), nil)
	must(t, err)
	for _, setting := range settings {
		contains(t, page, `name="`+setting.Key+`"`)
	}
	for _, lang := range phrase.Langs() {
		contains(t, page, `<option value="`+string(lang)+`"`)
	}
}

func TestSavingWritesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, config.Set(s.Home, "bot.daily_cap", 7))
	before := s.fileText(s.Home.Settings())
	form := url.Values{
		"cooldown": {"60s"}, "was.cooldown": {"20s"}, "daily_cap": {"0"}, "was.daily_cap": {"0"},
		"triggers": {"@claude\r\n@קלוד"}, "was.triggers": {"@claude\n@קלוד"},
	}
	s.submit(settingsAddress, form, http.StatusSeeOther)
	s.submit(settingsAddress, form, http.StatusSeeOther)
	if want := strings.Replace(before, `cooldown = "20s"`, `cooldown = "60s"`, 1); s.fileText(s.Home.Settings()) != want {
		t.Errorf("the file is now:\n%s", s.fileText(s.Home.Settings()))
	}
}

func TestARefusedSettingSavesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_BOT_POLLS=off")
	must(t, config.Set(s.Home, "bot.daily_cap", 7))
	before := s.fileText(s.Home.Settings())
	contains(t, s.expect(s.get(settingsAddress), http.StatusOK), "BECKON_BOT_POLLS", `"about-polls" disabled`)
	for _, c := range []struct {
		key, was, text string
		status         int
		shows          []string
	}{
		{"hourly_cap", "30", "many", 422, []string{`"about-hourly_cap" aria-invalid="true" value="many"`, "0 to 100000."}},
		{"daily_cap", "0", "9", 422, []string{"meanwhile to “7”", `value="9"`, `name="was.daily_cap" value="7"`}},
		{"polls", "off", "anyone", 422, []string{"Is set by BECKON_BOT_POLLS"}},
		{"prefix", "", strings.Repeat("x", 200_000), 400, []string{"too large"}},
		{"persona", "", "beckon.toml", 400, []string{"only what it shows"}},
		{"digest_to", "", "owner", 400, nil},
		{"web_fetch", "", "true", 400, nil},
		{"model.command", "", "true", 400, nil},
	} {
		form := url.Values{"name": {"Bo"}, "was.name": {"Claude"}, c.key: {c.text}, "was." + c.key: {c.was}}
		contains(t, s.submit(settingsAddress, form, c.status), c.shows...)
		if s.fileText(s.Home.Settings()) != before {
			t.Fatalf("%s: the file was changed", c.key)
		}
	}
}

func TestABrokenSettingsFileIsNotEdited(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, os.WriteFile(s.Home.Settings(), []byte("[bot"), 0o600))
	contains(t, s.expect(s.get(settingsAddress), http.StatusOK), "can't be edited now", "line 1")
	contains(t, s.expect(s.get(personaAddress), http.StatusOK), "can't be edited now")
	s.submit(settingsAddress, url.Values{"name": {"Bo"}}, http.StatusConflict)
	s.submit(personaAddress, url.Values{"text": {"Be kind."}}, http.StatusConflict)
}

func TestEditingThePersona(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_MODEL_CONTEXT_TOKENS=4096")
	must(t, config.AddGroup(s.Home, "Choir", ""))
	save := func(page, text string, status int) string {
		version := regexp.MustCompile(`name="version" value="(\w+)"`).FindStringSubmatch(page)[1]
		return s.submit(personaAddress, url.Values{"version": {version}, "text": {text}}, status)
	}
	page := s.expect(s.get(personaAddress), http.StatusOK)
	contains(t, page, "also changes the bot in <bdi>Choir")
	lacks(t, page, "Shorten it")

	must(t, os.WriteFile(s.Home.Persona(), []byte("From the editor.\n"), 0o600))
	page = save(page, " \r\n", http.StatusUnprocessableEntity)
	contains(t, page, "be empty")
	page = save(page, "</textarea>Mine.", http.StatusUnprocessableEntity)
	contains(t, page, "changed meanwhile", "From the editor.", "&lt;/textarea&gt;Mine.")
	contains(t, save(page, strings.Repeat("x", 64<<10), http.StatusUnprocessableEntity), "larger than 64 KiB")
	contains(t, save(page, "a\x00b", http.StatusUnprocessableEntity), "plain text")
	contains(t, s.fileText(s.Home.Persona()), "From the editor.")

	save(page, strings.Repeat("Be kind.\r\n", 1000), http.StatusSeeOther)
	if s.fileText(s.Home.Persona()) != strings.Repeat("Be kind.\n", 1000) {
		t.Error("the file doesn't hold the text with plain line endings")
	}
	contains(t, s.expect(s.get(personaAddress), http.StatusOK), "Shorten it")
}

func TestWithWebFetchTheModelsInstructionsNeedTheSetupLink(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_BOT_WEB_FETCH=true")
	before := s.fileText(s.Home.Settings()) + s.fileText(s.Home.Persona())
	page := mainOf(s.expect(s.get(personaAddress), http.StatusOK))
	contains(t, page, "readonly", "beckon setup")
	lacks(t, page, "save-persona")
	contains(t, s.expect(s.get(settingsAddress), http.StatusOK), `"about-name" disabled`)
	persona := hiddenFieldsOf(page)
	persona.Set("text", "Be kind.")
	name := url.Values{"name": {"Bo"}, "was.name": {"Claude"}}
	contains(t, s.submit(personaAddress, persona, http.StatusForbidden), "beckon setup")
	contains(t, s.submit(settingsAddress, name, http.StatusUnprocessableEntity), "Needs the set-up link")
	if s.fileText(s.Home.Settings())+s.fileText(s.Home.Persona()) != before {
		t.Fatal("a file was changed")
	}

	s.signInForSetup()
	lacks(t, mainOf(s.expect(s.get(personaAddress), http.StatusOK)), "readonly")
	s.submit(personaAddress, persona, http.StatusSeeOther)
	s.submit(settingsAddress, name, http.StatusSeeOther)
	if bot := s.Settings.Current().Bot; bot.Name != "Bo" || bot.Persona != "Be kind." {
		t.Errorf("the bot is %q, with the persona %q", bot.Name, bot.Persona)
	}
}

func TestTheEverydayFormSetsNothingThatNeedsTheSetupLink(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	before := s.fileText(s.Home.Settings())
	wanted := map[string]string{
		"mode": "observe", "retention": "1d", "recall": "false", "read_announcements": "true", "web_search": "false",
		"web_fetch": "true", "embeddings.url": "http://127.0.0.1:1/v1",
	}
	privacy, err := s.Settings.ReadFields(config.PrivacyFields(), nil)
	must(t, err)
	for _, field := range append(privacy, config.Field{Key: "embeddings.url"}) {
		form := url.Values{field.Key: {wanted[field.Key]}, "was." + field.Key: {field.Text}}
		s.submit(settingsAddress, form, http.StatusBadRequest)
		s.submit(settingsAddress+"&for=group", form, http.StatusBadRequest)
		form.Set("inherit."+field.Key, "on")
		s.submit(settingsAddress+"&for=group", form, http.StatusBadRequest)
	}
	if s.fileText(s.Home.Settings()) != before {
		t.Error("the file was changed")
	}
}
