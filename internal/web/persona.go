package web

import (
	"errors"
	"net/http"

	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
)

// maxPersonaFormBytes has room for the largest persona, even if it is all line breaks, which are sent as six bytes.
const maxPersonaFormBytes = 512 << 10

// personaPage edits the persona file that the group uses.
type personaPage struct {
	frame
	Saved config.PersonaFile
	// Text is what the field holds, and Version that of the file which it started from.
	Text, Version string
	// Error is why the text was refused. If Saved is empty, it is why the file can't be read.
	Error string
	// IsConflict means that the file was changed meanwhile, so the page shows Saved too.
	IsConflict bool
	// Tokens is about how much of the model's Window the saved persona takes.
	Tokens, Window int
	// CrowdsWindow means that the persona takes over half of the room for a prompt.
	CrowdsWindow bool
}

func (s *Server) readPersonaPage(f frame) personaPage {
	p := personaPage{frame: f.onTopic(personaTopic())}
	saved, err := s.Settings.ReadPersona(f.Group.Group)
	if err != nil {
		p.Error = asSentence(err)
		return p
	}
	p.Saved, p.Text, p.Version = saved, saved.Text, saved.Version
	settings := s.Settings.Current().Model
	p.Tokens, p.Window = model.Tokens(saved.Text), settings.ContextTokens
	p.CrowdsWindow = p.Tokens > infer.PromptTokens(settings, model.Setup{})/2
	return p
}

// NeedsSetup reports whether this visitor may only read the persona.
func (p personaPage) NeedsSetup() bool { return p.Saved.NeedsSetup(p.signIn()) }

func personaTopic() section { return section{Name: "Persona", Path: "/settings/persona"} }

func (s *Server) handlePersona(w http.ResponseWriter, _ *http.Request, f frame) error {
	return sendPage(w, http.StatusOK, "persona", s.readPersonaPage(f))
}

func (s *Server) handleSavePersona(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxPersonaFormBytes)
	if err != nil {
		return err
	}
	refused := s.Settings.SavePersona(f.signIn(), f.Group.Group, form.Get("version"), form.Get("text"))
	if refused == nil {
		s.Log.Info("changed from the dashboard", "control", "persona")
		http.Redirect(w, r, personaTopic().Address(f.Group.Key), http.StatusSeeOther)
		return nil
	}
	if errors.Is(refused, config.ErrNeedsSetup) {
		return refusal{http.StatusForbidden, "Nothing was saved. " + asSentence(refused) + " " + setupLinkRemedy}
	}
	p := s.readPersonaPage(f)
	if p.Saved.Path == "" {
		// The browser says this and leaves the page as it is, with all that was typed.
		return refusal{http.StatusConflict, "Nothing was saved. " + p.Error}
	}
	p.Text = form.Get("text")
	p.IsConflict = errors.Is(refused, config.ErrChangedMeanwhile)
	if p.IsConflict {
		// The form now carries the version that is shown below it, so the next save may replace that one.
		p.Error = "Nothing was saved, because the file was changed meanwhile. Its text is below. " +
			"Take what you need from it, and save again to replace it."
	} else {
		p.Error = asSentence(refused)
		p.Version = form.Get("version")
	}
	return sendPage(w, http.StatusUnprocessableEntity, "persona", p)
}
