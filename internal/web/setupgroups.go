package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/setup"
	"beckon/internal/store"
)

const (
	// maxTickedGroups keeps the address of the page with their questions short enough for any browser.
	maxTickedGroups = 100
	// maxGroupsFormBytes has room for that many groups, each with the name of an imported chat.
	maxGroupsFormBytes = 512 << 10
)

// groupsPage shows the listed groups, and the account's other groups to tick.
type groupsPage struct {
	frame
	Listed listedGroups
	Offers []tickableGroup
	// Advice says what to do if the account is in no group.
	Advice string
	Error  string
}

type tickableGroup struct {
	setup.GroupOffer
	IsTicked bool
}

// NeedsLink reports whether no number is linked, so that there are no groups to offer.
func (p groupsPage) NeedsLink() bool { return p.Setup.Progress.Lacks(setup.StepLink) }

// NeedsFilter reports whether there are too many offers to see at a glance.
func (p groupsPage) NeedsFilter() bool { return len(p.Offers) > maxUnfilteredChoices }

// HasNamesakes reports whether the name of an offer is another group's too.
func (p groupsPage) HasNamesakes() bool {
	return slices.ContainsFunc(p.Offers, func(offer tickableGroup) bool { return offer.SharesName })
}

func (s *Server) groupList() setup.GroupList {
	return setup.GroupList{Home: s.Home, DB: s.DB, Settings: s.Settings}
}

func (s *Server) newGroupsPage(f frame, rooms []store.Room, ticked []string) groupsPage {
	settings := s.Settings.Current()
	p := groupsPage{frame: f, Listed: describeListedGroups(rooms, settings, setup.StepGroups)}
	for _, offer := range setup.OfferGroups(rooms, settings) {
		p.Offers = append(p.Offers, tickableGroup{offer, slices.Contains(ticked, string(offer.Address))})
	}
	if len(rooms) == 0 {
		p.Advice = setup.NoGroupAdvice
		p.pollAt(stepPath(setup.StepGroups))
	}
	return p
}

func (s *Server) handleSetupGroups(w http.ResponseWriter, r *http.Request, f frame) error {
	if settings := s.Settings.Current(); !settings.WhatsApp.Enabled && settings.Phone.Enabled {
		http.Redirect(w, r, stepPath(setup.StepPhone), http.StatusSeeOther)
		return nil
	}
	rooms, err := s.DB.Rooms(r.Context())
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "setup-groups", s.newGroupsPage(f, rooms, nil))
}

// handleTickGroups lists the ticked groups, unless there is something to ask about them first. The form names only
// groups to add, so an old one can't remove a group that has been listed since.
func (s *Server) handleTickGroups(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxGroupsFormBytes)
	if err != nil {
		return err
	}
	rooms, err := s.DB.Rooms(r.Context())
	if err != nil {
		return err
	}
	ticked, err := findTickedRooms(rooms, form["add"])
	if err != nil {
		p := s.newGroupsPage(f, rooms, form["add"])
		p.Error = asSentence(err)
		return sendPage(w, http.StatusUnprocessableEntity, "setup-groups", p)
	}
	plans, err := s.groupList().PlanAll(r.Context(), rooms, ticked)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(plans, setup.GroupPlan.HasQuestions) {
		http.Redirect(w, r, groupQuestionsAddress(form["add"]), http.StatusSeeOther)
		return nil
	}
	return s.addGroupsAndGoOn(w, r, f, readGroupAnswers(plans, url.Values{}))
}

// findTickedRooms returns each room that the ids name, once. Its error is for the visitor.
func findTickedRooms(rooms []store.Room, ids []string) ([]store.Room, error) {
	if len(ids) == 0 {
		return nil, errors.New("tick at least one group")
	}
	if len(ids) > maxTickedGroups {
		return nil, fmt.Errorf("tick at most %d groups at a time", maxTickedGroups)
	}
	var ticked []store.Room
	for _, id := range ids {
		i := slices.IndexFunc(rooms, func(room store.Room) bool { return room.Address == chat.Address(id) })
		if i < 0 {
			return nil, errors.New("the number is no longer in one of those groups, so nothing was added. " +
				"Check the list, and try again")
		}
		if !slices.Contains(ticked, rooms[i]) {
			ticked = append(ticked, rooms[i])
		}
	}
	return ticked, nil
}

// addGroupsAndGoOn leads to the next step if these are the first groups, and otherwise back to the list.
func (s *Server) addGroupsAndGoOn(w http.ResponseWriter, r *http.Request, f frame, answers []setup.GroupAnswer) error {
	if err := s.groupList().AddAll(r.Context(), answers); err != nil {
		return refusal{http.StatusConflict, "Not all of those groups were added. " + asSentence(err)}
	}
	s.Log.Info("changed from the dashboard", "control", "add groups", "count", len(answers))
	next := stepPath(setup.StepGroups)
	if f.Setup.Progress.Lacks(setup.StepGroups) {
		next = f.Setup.Next
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
	return nil
}
