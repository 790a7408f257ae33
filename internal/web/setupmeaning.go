package web

import (
	"errors"
	"net/http"

	"beckon/internal/config"
	"beckon/internal/setup"
)

// maxMeaningFormBytes has room for the longest key, and the longest address as it was and as it is wanted.
const maxMeaningFormBytes = 96 << 10

// meaningForm names the server that lets the bot search by meaning. It never holds a key.
type meaningForm struct {
	// Fields are always shown, and Prefixes on request.
	Fields, Prefixes []settingField
	IsOn, HasKey     bool
	KeyError         string
}

// readMeaningForm fills the form with what was sent for it, or else with what is saved.
func (s *Server) readMeaningForm(edits []config.FieldEdit, refusals []config.FieldRefusal) meaningForm {
	server := s.Settings.Current().Embeddings
	form := meaningForm{IsOn: server.URL != "", HasKey: server.APIKey != ""}
	form.Fields = []settingField{
		{Key: setup.MeaningURL, Label: "The server's address",
			Hint: "Such as http://127.0.0.1:11434/v1 for Ollama on Beckon's computer. Empty turns this off."},
		{Key: setup.MeaningName, Label: "Its embedding model",
			Hint: "Such as paraphrase-multilingual. If you change it, every message is sent again."},
	}
	form.Prefixes = []settingField{
		{Key: setup.MeaningQuestionPrefix, Label: "Put before a question", Rows: 1,
			Hint: "Such as “query: ” for an E5 model. A space at its end counts."},
		{Key: setup.MeaningMessagePrefix, Label: "Put before a message", Rows: 1,
			Hint: "Such as “passage: ”. If you change it, every message is sent again."},
	}
	saved := setup.ReadMeaning(s.Settings)
	for _, fields := range [][]settingField{form.Fields, form.Prefixes} {
		for i := range fields {
			fields[i].fill(saved, edits)
			fields[i].explain(refusals)
		}
	}
	for _, refused := range refusals {
		if refused.Key == setup.MeaningKey {
			form.KeyError = asSentence(refused.Cause)
		}
	}
	return form
}

func (s *Server) handleSaveMeaning(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.newPrivacyPage(r, f)
	if err != nil {
		return err
	}
	form, err := readForm(w, r, maxMeaningFormBytes)
	if err != nil {
		return err
	}
	if err := allowSlowRequest(w, setup.MeaningTrialTimeout+stopTimeout); err != nil {
		return err
	}
	sent := setup.MeaningForm{Edits: readSettingEdits(form), NewKey: form.Get("key"), ForgetKey: form.Has("forget-key")}
	err = setup.SaveMeaning(r.Context(), s.Settings, sent)
	if refused, isAboutField := errors.AsType[*config.ChangeError](err); isAboutField {
		p.read(s.Settings)
		p.Meaning = s.readMeaningForm(sent.Edits, []config.FieldRefusal{{Key: refused.Key, Cause: refused.Cause}})
		return sendPage(w, http.StatusUnprocessableEntity, "setup-privacy", p)
	}
	if err != nil {
		return nothingSaved(err)
	}
	if err := s.finishChange(r); err != nil {
		return err
	}
	http.Redirect(w, r, p.Address, http.StatusSeeOther)
	return nil
}
