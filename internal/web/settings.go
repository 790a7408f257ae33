package web

import (
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/config"
)

// maxSettingsFormBytes has room for the longest list of triggers, as it was and as it is wanted.
const maxSettingsFormBytes = 128 << 10

func settingsSection() section { return section{Name: "Settings", Path: "/settings"} }

// settingsPage shows the everyday settings for all groups, or those of one.
type settingsPage struct {
	frame
	Cards []settingsCard
	// Error is about the whole form. If there are no cards, it is why the settings can't be read.
	Error string
}

// newSettingsPage reads from the address whose settings are meant.
func newSettingsPage(r *http.Request, f frame) (settingsPage, error) {
	p := settingsPage{frame: f}
	p.Address = f.Section.Address(f.Group.Key)
	switch r.URL.Query().Get("for") {
	case "":
		return p, nil
	case "group":
		p.IsForGroup = true
		p.Address += "&for=group"
		return p, nil
	}
	return p, refusal{http.StatusBadRequest, "Settings are for all groups or for one group."}
}

// scope is the group whose own settings are meant, or nil for all groups.
func (p settingsPage) scope() *config.Group {
	if p.IsForGroup {
		return &p.Group.Group
	}
	return nil
}

func (s *Server) handleSettings(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := newSettingsPage(r, f)
	if err != nil {
		return err
	}
	saved, err := s.Settings.ReadEveryday(p.scope())
	if err != nil {
		p.Error = asSentence(err)
		return sendPage(w, http.StatusOK, "settings", p)
	}
	p.Cards = fillSettingsCards(saved, nil, nil)
	return sendPage(w, http.StatusOK, "settings", p)
}

func (s *Server) handleSaveSettings(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := newSettingsPage(r, f)
	if err != nil {
		return err
	}
	form, err := readForm(w, r, maxSettingsFormBytes)
	if err != nil {
		return err
	}
	edits := readSettingEdits(form)
	refusals, err := s.Settings.EditEveryday(p.scope(), edits)
	if err != nil {
		// The browser says this and leaves the page as it is, with all that was typed.
		return refusal{http.StatusConflict, "Nothing was saved. " + asSentence(err)}
	}
	if len(refusals) == 0 {
		s.Log.Info("changed from the dashboard", "control", "settings")
		http.Redirect(w, r, p.Address, http.StatusSeeOther)
		return nil
	}
	for _, refused := range refusals {
		if errors.Is(refused.Cause, config.ErrNotEveryday) {
			return refusal{http.StatusBadRequest, "Nothing was saved. Only the everyday settings can be changed here."}
		}
	}
	saved, err := s.Settings.ReadEveryday(p.scope())
	if err != nil {
		return err
	}
	p.Cards = fillSettingsCards(saved, edits, refusals)
	p.Error = "Nothing was saved. See the fields that are marked."
	return sendPage(w, http.StatusUnprocessableEntity, "settings", p)
}

// readSettingEdits takes every field for a setting, apart from the two that go with each: "was.KEY" and "inherit.KEY".
func readSettingEdits(form url.Values) []config.EverydayEdit {
	var edits []config.EverydayEdit
	for _, key := range slices.Sorted(maps.Keys(form)) {
		if strings.HasPrefix(key, "was.") || strings.HasPrefix(key, "inherit.") {
			continue
		}
		edits = append(edits, config.EverydayEdit{
			Key: key, Was: form.Get("was." + key), Text: form.Get(key), Inherit: form.Has("inherit." + key),
		})
	}
	return edits
}

// fillSettingsCards puts into each field what was sent for it, or else what is saved.
func fillSettingsCards(
	saved []config.Everyday, edits []config.EverydayEdit, refusals []config.EverydayRefusal,
) []settingsCard {
	cards := settingsCards()
	for _, card := range cards {
		for i := range card.Fields {
			card.Fields[i].fill(saved, edits)
			card.Fields[i].explain(refusals)
		}
	}
	return cards
}

func (f *settingField) fill(saved []config.Everyday, edits []config.EverydayEdit) {
	for _, setting := range saved {
		if setting.Key == f.Key {
			f.Saved = setting
			f.Shown = config.EverydayEdit{Was: setting.Text, Text: setting.Text}
		}
	}
	for _, edit := range edits {
		if edit.Key == f.Key {
			f.Shown = edit
		}
	}
}

func (f *settingField) explain(refusals []config.EverydayRefusal) {
	i := slices.IndexFunc(refusals, func(refused config.EverydayRefusal) bool { return refused.Key == f.Key })
	if i < 0 {
		return
	}
	if !errors.Is(refusals[i].Cause, config.ErrChangedMeanwhile) {
		f.Error = asSentence(refusals[i].Cause)
		return
	}
	f.Error = "This was changed meanwhile to “" + f.InWords(f.Saved.Text) + "”. Save again to use yours instead."
	// The visitor has now seen the other value, so the next save may replace it.
	f.Shown.Was = f.Saved.Text
}

// asSentence gives an error a capital letter and a full stop.
func asSentence(err error) string {
	text := err.Error()
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
