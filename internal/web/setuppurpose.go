package web

import (
	"errors"
	"net/http"
	"strings"

	"beckon/internal/config"
	"beckon/internal/setup"
)

const purposeComesFirst = "Nothing was saved. Choose the bot's purpose first."

// purposePage chooses the preset and the bot's name.
type purposePage struct {
	frame
	// Choices is empty once the settings have been changed, since another preset would undo that.
	Choices []purposeChoice
	Names   string
	// Bot is how the bot is called now.
	Bot                      config.Bot
	PurposeError, NamesError string
}

type purposeChoice struct {
	setup.Purpose
	IsChosen bool
	// IsClosed means that it is too late to switch between the link and the phone's notifications.
	IsClosed bool
}

func (s *Server) readPurposePage(f frame) purposePage {
	p := purposePage{frame: f, Bot: s.Settings.Current().Bot}
	// Without a file, the defaults are those of the first purpose.
	current := setup.Purposes()[0]
	if setup.HasSettingsFile(s.Home) {
		untouched, isUntouched := config.ReadUntouched(s.Home)
		if !isUntouched {
			return p
		}
		current, _ = setup.FindPurpose(untouched.Preset) // Every preset has a purpose.
		// A name that was only suggested must not stick to another purpose.
		if names := strings.Join(untouched.Names, ", "); names != current.Names {
			p.Names = names
		}
	}
	p.Setup.Onward = ""
	// A bot that runs, or has connected, has settled on its way to hear the groups.
	canSwitch := f.Status.SettingUp && !setup.IsLinked(f.Status.Link.State)
	for _, purpose := range setup.Purposes() {
		p.Choices = append(p.Choices, purposeChoice{
			Purpose:  purpose,
			IsChosen: purpose == current,
			IsClosed: !canSwitch && purpose.UsesLink() != current.UsesLink(),
		})
	}
	return p
}

func (s *Server) handlePurpose(w http.ResponseWriter, _ *http.Request, f frame) error {
	return sendPage(w, http.StatusOK, "setup-purpose", s.readPurposePage(f))
}

func (s *Server) handleSavePurpose(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxFormBytes)
	if err != nil {
		return err
	}
	tooLate := refusal{
		http.StatusConflict, "Nothing was saved, because the settings were changed meanwhile. Open this step again.",
	}
	p := s.readPurposePage(f)
	if len(p.Choices) == 0 {
		return tooLate
	}
	p.Names = form.Get("names")
	purpose, isOpen := p.choose(config.Preset(form.Get("preset")))
	if !isOpen {
		p.PurposeError = "Choose one of the purposes that are on offer."
		return sendPage(w, http.StatusUnprocessableEntity, "setup-purpose", p)
	}
	err = purpose.Save(s.Home, p.Names)
	if errors.Is(err, config.ErrChangedMeanwhile) || errors.Is(err, config.ErrExists) {
		return tooLate
	}
	if err != nil {
		p.NamesError = asSentence(err)
		return sendPage(w, http.StatusUnprocessableEntity, "setup-purpose", p)
	}
	if s.Pairer != nil && !purpose.UsesLink() {
		s.Pairer.Stop()
	}
	s.Log.Info("changed from the dashboard", "control", "purpose")
	http.Redirect(w, r, f.Setup.Next, http.StatusSeeOther)
	return nil
}

// afterPurpose holds a page back until there is a settings file. Saving would make one, and with it pass over the
// choice of a preset and of a model.
func afterPurpose(handle pageHandler) pageHandler {
	return func(w http.ResponseWriter, r *http.Request, f frame) error {
		if !f.Setup.Progress.Lacks(setup.StepPurpose) {
			return handle(w, r, f)
		}
		if r.Method == http.MethodPost {
			return refusal{http.StatusConflict, purposeComesFirst}
		}
		http.Redirect(w, r, stepPath(setup.StepPurpose), http.StatusSeeOther)
		return nil
	}
}

// choose marks a preset as the chosen one, and reports whether it is on offer.
func (p purposePage) choose(preset config.Preset) (chosen setup.Purpose, isOpen bool) {
	for i, choice := range p.Choices {
		p.Choices[i].IsChosen = choice.Preset == preset && !choice.IsClosed
		if p.Choices[i].IsChosen {
			chosen = choice.Purpose
			isOpen = true
		}
	}
	return chosen, isOpen
}
