package web

import (
	"context"
	"fmt"
	"net/http"

	"beckon/internal/config"
	"beckon/internal/setup"
)

// eraseField is the box that agrees to a shorter retention. Its value is the retention that was asked about, so that
// it can't agree to another.
const eraseField = "erase"

func privacyTopic() section { return section{Name: "Privacy", Path: "/setup/privacy"} }

// privacyPage shows the settings that say how long the history is kept, and where it may go.
type privacyPage struct {
	settingsPage
	// Meaning is the same for all groups, so one group's page doesn't show it.
	Meaning meaningForm
}

func (s *Server) newPrivacyPage(r *http.Request, f frame) (privacyPage, error) {
	query := r.URL.Query()
	f.Address = privacyTopic().Path
	if query.Get("for") != "" {
		if query.Get("group") == "" || !f.Group.Listed {
			return privacyPage{}, refusal{http.StatusNotFound, "That group isn't listed."}
		}
		f.Address = privacyTopic().Address(f.Group.Key)
	}
	settings, err := newSettingsPage(r, f, config.PrivacyFields(), privacyCards())
	if err != nil {
		return privacyPage{}, err
	}
	return privacyPage{settingsPage: settings, Meaning: s.readMeaningForm(nil, nil)}, nil
}

func (s *Server) handlePrivacy(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.newPrivacyPage(r, f)
	if err != nil {
		return err
	}
	p.read(s.Settings)
	return sendPage(w, http.StatusOK, "setup-privacy", p)
}

func (s *Server) handleSavePrivacy(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.newPrivacyPage(r, f)
	if err != nil {
		return err
	}
	form, err := readForm(w, r, maxSettingsFormBytes)
	if err != nil {
		return err
	}
	agreed := form.Get(eraseField)
	form.Del(eraseField)
	edits := readSettingEdits(form)
	cut, isShorter, err := s.findRetentionCut(r.Context(), p, edits)
	if err != nil {
		return err
	}
	if isShorter && agreed != config.FormatRetention(cut.Retention) {
		if err := p.fill(s.Settings, edits, nil); err != nil {
			return err
		}
		p.askToErase(cut)
		return sendPage(w, http.StatusUnprocessableEntity, "setup-privacy", p)
	}
	isSaved, err := p.save(s.Settings, edits)
	if err != nil {
		return err
	}
	if !isSaved {
		return sendPage(w, http.StatusUnprocessableEntity, "setup-privacy", p)
	}
	if err := s.finishChange(r); err != nil {
		return err
	}
	http.Redirect(w, r, p.Address, http.StatusSeeOther)
	return nil
}

func (s *Server) findRetentionCut(
	ctx context.Context, p privacyPage, edits []config.FieldEdit,
) (cut setup.RetentionCut, isShorter bool, err error) {
	before, after, err := s.Settings.PreviewFields(p.allowed, p.scope(), edits)
	if err != nil {
		return setup.RetentionCut{}, false, nothingSaved(err)
	}
	return setup.FindRetentionCut(ctx, s.DB, before, after)
}

// askToErase puts the question beside the retention's field.
func (p *privacyPage) askToErase(cut setup.RetentionCut) {
	p.Error = "Nothing is saved yet. Tick the box to agree, and save again."
	for _, card := range p.Cards {
		for i := range card.Fields {
			field := &card.Fields[i]
			if field.Key != "retention" {
				continue
			}
			retention := config.FormatRetention(cut.Retention)
			field.Error = describeCut(cut.Messages(), field.InWords(retention))
			field.Cut = &shownCut{RetentionCut: cut, Agreement: retention}
		}
	}
}

// shownCut is a shorter retention that waits for the visitor to agree.
type shownCut struct {
	setup.RetentionCut
	// Agreement is the value of eraseField.
	Agreement string
}

func describeCut(messages int, age string) string {
	const later = "From then on, every message is erased when it is %s old. That can't be undone."
	switch messages {
	case 0:
		return fmt.Sprintf("No message would be erased now. "+later, age)
	case 1:
		return fmt.Sprintf("1 message would be erased now. "+later, age)
	default:
		return fmt.Sprintf("%s messages would be erased now. "+later, formatCount(messages), age)
	}
}
