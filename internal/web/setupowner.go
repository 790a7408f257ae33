package web

import (
	"net/http"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/setup"
)

const (
	maxOwnerFormBytes = 4 << 10
	// maxUnfilteredChoices is the longest list of choices that has no field to search it.
	maxUnfilteredChoices = 8
	// maxMembersShown has room for two full groups. A typed number is checked against all members.
	maxMembersShown = 2048
)

// ownerPage shows the owners, and the members among whom to pick another.
type ownerPage struct {
	frame
	Candidates  setup.OwnerCandidates
	IsOwnNumber bool
	Owners      []chat.Person
	// Variable sets the owners, if it is not empty.
	Variable string
	// Members are the candidates who are not owners, apart from NotShown more.
	Members  []chat.Participant
	NotShown int
	// PickError is about the choice of a member.
	PickError string
	// Typed is a number that was refused, and Check says why.
	Typed string
	Check setup.OwnerCheck
}

// NeedsGroups reports whether no group is listed, so that there are no members.
func (p ownerPage) NeedsGroups() bool { return p.Setup.Progress.Lacks(setup.StepGroups) }

// NeedsFilter reports whether there are too many members to see at a glance.
func (p ownerPage) NeedsFilter() bool { return len(p.Members) > maxUnfilteredChoices }

// HasOwner reports whether anyone can command the bot.
func (p ownerPage) HasOwner() bool { return p.IsOwnNumber || len(p.Owners) > 0 }

// CanRemove reports whether an owner would be left after a removal.
func (p ownerPage) CanRemove() bool { return p.IsOwnNumber || len(p.Owners) > 1 }

// Problem says why the typed number was refused, or is empty.
func (p ownerPage) Problem() string {
	if p.Check.Problem == nil {
		return ""
	}
	return asSentence(p.Check.Problem)
}

func (s *Server) readOwnerPage(r *http.Request, f frame) (ownerPage, error) {
	settings := s.Settings.Current()
	candidates, err := setup.ReadOwnerCandidates(r.Context(), s.DB.Reader, settings)
	if err != nil {
		return ownerPage{}, err
	}
	p := ownerPage{
		frame: f, Candidates: candidates, IsOwnNumber: settings.WhatsApp.OwnNumber,
		Variable: s.Settings.OverridingVariable("owners"),
	}
	for _, phone := range settings.Owners {
		member, _ := candidates.Find(phone) // An owner who is no member has no name to show.
		p.Owners = append(p.Owners, chat.Person{Name: member.Name, Phone: phone})
	}
	for _, member := range candidates.Members {
		switch {
		case slices.Contains(settings.Owners, member.Phone):
		case len(p.Members) < maxMembersShown:
			p.Members = append(p.Members, member)
		default:
			p.NotShown++
		}
	}
	if candidates.MoreAreComing {
		p.pollAt(stepPath(setup.StepOwner))
	}
	return p, nil
}

func (s *Server) handleSetupOwner(w http.ResponseWriter, r *http.Request, f frame) error {
	if !s.Settings.Current().WhatsApp.Enabled {
		// The phone's notifications have no numbers, so nobody can be known for an owner.
		http.Redirect(w, r, setupSection().Path, http.StatusSeeOther)
		return nil
	}
	p, err := s.readOwnerPage(r, f)
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "setup-owner", p)
}

// handlePickOwner adds the member who was picked from the list, or from the suggestions for a typed number.
func (s *Server) handlePickOwner(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxOwnerFormBytes)
	if err != nil {
		return err
	}
	p, err := s.readOwnerPage(r, f)
	if err != nil {
		return err
	}
	member, isMember := p.Candidates.Find(form.Get("member"))
	if !isMember {
		p.PickError = "Pick one of the members, or type a number below."
		return sendPage(w, http.StatusUnprocessableEntity, "setup-owner", p)
	}
	return s.addOwnerAndGoOn(w, r, f, member.Phone)
}

// handleTypeOwner adds a typed number. One that no member has must be named in "confirmed" too, so that a
// confirmation doesn't hold for a number that was typed after it was asked for.
func (s *Server) handleTypeOwner(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxOwnerFormBytes)
	if err != nil {
		return err
	}
	p, err := s.readOwnerPage(r, f)
	if err != nil {
		return err
	}
	p.Typed = form.Get("number")
	p.Check = p.Candidates.Check(p.Typed)
	isConfirmed := p.Check.Phone != "" && p.Check.Phone == form.Get("confirmed")
	if p.Check.Problem != nil && !isConfirmed {
		return sendPage(w, http.StatusUnprocessableEntity, "setup-owner", p)
	}
	return s.addOwnerAndGoOn(w, r, f, p.Check.Phone)
}

// addOwnerAndGoOn leads to the next step if this is the first owner, and otherwise back to the owners.
func (s *Server) addOwnerAndGoOn(w http.ResponseWriter, r *http.Request, f frame, phone string) error {
	if err := s.Settings.AddOwner(phone); err != nil {
		return refusal{http.StatusConflict, "The owner was not added. " + asSentence(err)}
	}
	s.Log.Info("changed from the dashboard", "control", "add an owner")
	next := f.Address
	if f.Setup.Progress.Lacks(setup.StepOwner) {
		next = f.Setup.Next
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
	return nil
}

func (s *Server) handleRemoveOwner(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxOwnerFormBytes)
	if err != nil {
		return err
	}
	if err := s.Settings.RemoveOwner(form.Get("phone")); err != nil {
		return refusal{http.StatusConflict, "The owner was not removed. " + asSentence(err)}
	}
	s.Log.Info("changed from the dashboard", "control", "remove an owner")
	http.Redirect(w, r, f.Address, http.StatusSeeOther)
	return nil
}
