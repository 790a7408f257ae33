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

// settingsPage has the form for one allow-list of settings, for all groups or for one.
type settingsPage struct {
	frame
	allowed config.AllowList
	Cards   []settingsCard
	// Error is about the whole form. If there are no cards, it is why the settings can't be read.
	Error string
}

// newSettingsPage reads from the request's address whose settings are meant.
func newSettingsPage(r *http.Request, f frame, allowed config.AllowList, cards []settingsCard) (settingsPage, error) {
	p := settingsPage{frame: f, allowed: allowed, Cards: cards}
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

// read fills the form with what is saved, or else says why it can't.
func (p *settingsPage) read(settings *config.Live) {
	if err := p.fill(settings, nil, nil); err != nil {
		p.Cards = nil
		p.Error = asSentence(err)
	}
}

// save saves every edit or none. If it reports false, the page holds what was typed and why it was refused.
func (p *settingsPage) save(settings *config.Live, edits []config.FieldEdit) (isSaved bool, err error) {
	refusals, err := settings.EditFields(p.allowed, p.scope(), edits)
	if err != nil {
		return false, nothingSaved(err)
	}
	if len(refusals) == 0 {
		return true, nil
	}
	for _, refused := range refusals {
		if errors.Is(refused.Cause, config.ErrNotAllowed) {
			return false, refusal{http.StatusBadRequest, "Nothing was saved. This page sets only what it shows."}
		}
	}
	p.Error = "Nothing was saved. See the fields that are marked."
	return false, p.fill(settings, edits, refusals)
}

// nothingSaved is a refusal that the browser says while it leaves the page as it is, with all that was typed.
func nothingSaved(cause error) error {
	return refusal{http.StatusConflict, "Nothing was saved. " + asSentence(cause)}
}

// fill puts into each field what was sent for it, or else what is saved.
func (p *settingsPage) fill(settings *config.Live, edits []config.FieldEdit, refusals []config.FieldRefusal) error {
	saved, err := settings.ReadFields(p.allowed, p.scope())
	if err != nil {
		return err
	}
	for _, card := range p.Cards {
		for i := range card.Fields {
			card.Fields[i].IsForGroup = p.IsForGroup
			card.Fields[i].fill(saved, edits)
			card.Fields[i].explain(refusals)
		}
	}
	return nil
}

// readSettingEdits takes every field for a setting, apart from the two that go with each: "was.KEY" and "inherit.KEY".
func readSettingEdits(form url.Values) []config.FieldEdit {
	var edits []config.FieldEdit
	for _, key := range slices.Sorted(maps.Keys(form)) {
		if strings.HasPrefix(key, "was.") || strings.HasPrefix(key, "inherit.") {
			continue
		}
		edits = append(edits, config.FieldEdit{
			Key:     key,
			Was:     readLines(form.Get("was." + key)),
			Text:    readLines(form.Get(key)),
			Inherit: form.Has("inherit." + key),
		})
	}
	return edits
}

func (f *settingField) fill(saved []config.Field, edits []config.FieldEdit) {
	for _, setting := range saved {
		if setting.Key == f.Key {
			f.Saved = setting
			f.Shown = config.FieldEdit{Was: setting.Text, Text: setting.Text}
		}
	}
	for _, edit := range edits {
		if edit.Key == f.Key {
			f.Shown = edit
		}
	}
}

func (f *settingField) explain(refusals []config.FieldRefusal) {
	i := slices.IndexFunc(refusals, func(refused config.FieldRefusal) bool { return refused.Key == f.Key })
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
