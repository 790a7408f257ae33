package web

import (
	"net/http"

	"beckon/internal/config"
	"beckon/internal/setup"
)

func settingsSection() section { return section{Name: "Settings", Path: "/settings"} }

// signIn is the kind of sign-in that the visitor has.
func (f frame) signIn() config.SignIn {
	if f.IsSetupSession {
		return config.SignInSetup
	}
	return config.SignInEveryday
}

func newEverydayPage(r *http.Request, f frame) (settingsPage, error) {
	f.Address = f.Section.Address(f.Group.Key)
	return newSettingsPage(r, f, config.EverydayFields(f.signIn()), everydayCards())
}

func (s *Server) handleSettings(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := newEverydayPage(r, f)
	if err != nil {
		return err
	}
	p.read(s.Settings)
	return sendPage(w, http.StatusOK, "settings", p)
}

func (s *Server) handleSaveSettings(w http.ResponseWriter, r *http.Request, f frame) error {
	// Saving would make the settings file, and the set-up would take that for the choice of a purpose.
	if f.Status.SettingUp && !setup.HasSettingsFile(s.Home) {
		return refusal{http.StatusConflict, purposeComesFirst}
	}
	p, err := newEverydayPage(r, f)
	if err != nil {
		return err
	}
	form, err := readForm(w, r, maxSettingsFormBytes)
	if err != nil {
		return err
	}
	isSaved, err := p.save(s.Settings, readSettingEdits(form))
	if err != nil {
		return err
	}
	if !isSaved {
		return sendPage(w, http.StatusUnprocessableEntity, "settings", p)
	}
	s.Log.Info("changed from the dashboard", "control", "settings")
	http.Redirect(w, r, p.Address, http.StatusSeeOther)
	return nil
}
