package web_test

import (
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/setup"
)

// newFolderSite is a folder with no settings, in which "beckon setup" waits until endSetup is called.
func newFolderSite(t *testing.T) (s *site, endSetup func()) {
	s = newSite(t).signInForSetup()
	must(t, os.Remove(s.Home.Settings()))
	must(t, os.Remove(s.Home.Persona()))
	var err error
	s.Settings, err = config.NewLive(s.Home, nil, nil)
	must(t, err)
	endSetup, err = setup.Begin(s.Home, s.Settings.Current())
	must(t, err)
	t.Cleanup(endSetup)
	return s, endSetup
}

func (s *site) choosesPurpose(preset, names string, status int) string {
	s.t.Helper()
	return s.submit("/setup/purpose", url.Values{"preset": {preset}, "names": {names}}, status)
}

func TestThePurposeCanBeChosenAgainUntilTheSettingsChange(t *testing.T) {
	t.Parallel()
	s, _ := newFolderSite(t)
	s.choosesPurpose("observer", "", http.StatusSeeOther)
	observersPersona := s.fileText(s.Home.Persona())
	s.choosesPurpose("community", `Bo "az", בועז`, http.StatusSeeOther)
	contains(t, s.expect(s.get("/setup/purpose"), http.StatusOK), `value="community" checked`, "בועז")
	settings := s.Settings.Current()
	if settings.Phone.Enabled || !settings.WhatsApp.Enabled || settings.Bot.Name != `Bo "az"` {
		t.Errorf("got %+v, %+v and %q", settings.Phone, settings.WhatsApp, settings.Bot.Name)
	}
	lacks(t, s.fileText(s.Home.Persona()), observersPersona)

	must(t, os.WriteFile(s.Home.Persona(), []byte("Be brief."), 0o600))
	s.choosesPurpose("assistant", "", http.StatusSeeOther)
	contains(t, s.fileText(s.Home.Persona()), "Be brief.")

	must(t, config.Set(s.Home, "bot.hourly_cap", 7))
	s.choosesPurpose("community", "", http.StatusConflict)
	contains(t, s.fileText(s.Home.Settings()), "hourly_cap = 7")
	contains(t, s.expect(s.get("/setup/purpose"), http.StatusOK), "@קלוד")
	if config.Reinit(s.Home, config.PresetCommunity, nil) == nil {
		t.Error("changed settings were replaced")
	}
}

func TestABadPurposeOrNameWritesNothing(t *testing.T) {
	t.Parallel()
	s, endSetup := newFolderSite(t)
	long := strings.Repeat("x", 500)
	contains(t, s.choosesPurpose("community", long, http.StatusUnprocessableEntity),
		`value="`+long+`"`, `aria-invalid="true"`, `value="community" checked`)
	contains(t, s.choosesPurpose("community", strings.Repeat("a,", 11), http.StatusUnprocessableEntity), "at most 10")
	s.choosesPurpose("other", "", http.StatusUnprocessableEntity)
	// A bot that runs has read whether it uses the link or the phone.
	endSetup()
	s.choosesPurpose("observer", "", http.StatusUnprocessableEntity)
	if setup.HasSettingsFile(s.Home) {
		t.Error("settings were written")
	}
}

func TestTheDashboardDoesNotSayRunningDuringTheSetUp(t *testing.T) {
	t.Parallel()
	s, endSetup := newFolderSite(t)
	contains(t, s.expect(s.get("/"), http.StatusOK), "<b>setting up</b>", "nobody is answered yet")
	contains(t, s.expect(s.get("/healthz"), http.StatusServiceUnavailable), `"setting_up"`)
	endSetup()
	contains(t, s.expect(s.get("/"), http.StatusOK), "<b>running</b>")
}

func TestLinkingNeedsAPurposeAndTheProcessThatHasTheLink(t *testing.T) {
	t.Parallel()
	s, _ := newFolderSite(t)
	contains(t, s.submit("/setup/link/start", nil, http.StatusConflict), "beckon setup")
	s.Pairer = setup.NewPairer(nil)
	contains(t, s.submit("/setup/link/start", nil, http.StatusConflict), "purpose")
	s.choosesPurpose("assistant", "", http.StatusSeeOther)
	local := url.Values{"by": {"code"}, "phone": {"050-123-4567"}}
	contains(t, s.submit("/setup/link/start", local, http.StatusUnprocessableEntity), `value="050-123-4567"`, "local number")
}

func TestNoOtherPagePassesOverThePurpose(t *testing.T) {
	t.Parallel()
	for path, form := range map[string]url.Values{
		"/settings":               {"hourly_cap": {"7"}, "was.hourly_cap": {"30"}},
		"/setup/groups":           {"add": {"1@g.us"}},
		"/setup/groups/questions": {"add": {"1@g.us"}},
		"/setup/owner":            {"number": {"+15550100002"}},
		"/setup/owner/member":     nil,
		"/setup/phone":            nil,
	} {
		t.Run(path, func(t *testing.T) {
			s, _ := newFolderSite(t)
			s.asks(s.dana, "when?")
			s.isInRooms(chat.Room{Address: "1@g.us", Name: "Parents"})
			contains(t, s.submit(path+"?group="+groupAddress, form, http.StatusConflict), "purpose first")
			if setup.HasSettingsFile(s.Home) {
				t.Error("there is a settings file, so the first step counts as done")
			}
		})
	}
}

func TestAGroupThatAVariableListsStillWaitsForItsModel(t *testing.T) {
	home := config.Home(t.TempDir())
	endSetup, err := setup.Begin(home, &config.Settings{Groups: []config.Group{{Name: groupName}}})
	must(t, err)
	defer endSetup()
	if !setup.ModelPending.IsSet(home) {
		t.Error("the preset's model would count as chosen")
	}
}
