package web

import (
	"net/http"
	"net/url"
	"slices"

	"beckon/internal/setup"
	"beckon/internal/store"
)

// groupQuestionsPage asks what has to be decided about the ticked groups. None of them is listed before that.
type groupQuestionsPage struct {
	frame
	Groups []questionedGroup
	Error  string
}

type questionedGroup struct {
	setup.GroupAnswer
	Offer setup.GroupOffer
}

func groupQuestionsAddress(ids []string) string {
	return stepPath(setup.StepGroups) + "/questions?" + url.Values{"add": ids}.Encode()
}

func newGroupQuestionsPage(f frame, rooms []store.Room, answers []setup.GroupAnswer) groupQuestionsPage {
	p := groupQuestionsPage{frame: f}
	p.Setup.Onward = ""
	offers := setup.DescribeGroups(rooms)
	var ids []string
	for _, answer := range answers {
		p.Groups = append(p.Groups, questionedGroup{answer, offers[slices.Index(rooms, answer.Room)]})
		ids = append(ids, string(answer.Room.Address))
	}
	p.Address = groupQuestionsAddress(ids)
	return p
}

func (s *Server) handleGroupQuestions(w http.ResponseWriter, r *http.Request, f frame) error {
	rooms, err := s.DB.Rooms(r.Context())
	if err != nil {
		return err
	}
	ticked, err := findTickedRooms(rooms, r.URL.Query()["add"])
	if err != nil {
		// The address is an old one, and the list shows what there is to tick now.
		http.Redirect(w, r, stepPath(setup.StepGroups), http.StatusSeeOther)
		return nil
	}
	plans, err := s.groupList().PlanAll(r.Context(), rooms, ticked)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(plans, setup.GroupPlan.HasQuestions) {
		// They have been answered, and the visitor has come back with Back.
		http.Redirect(w, r, stepPath(setup.StepGroups), http.StatusSeeOther)
		return nil
	}
	p := newGroupQuestionsPage(f, rooms, readGroupAnswers(plans, url.Values{}))
	return sendPage(w, http.StatusOK, "setup-group-questions", p)
}

func (s *Server) handleAnswerGroupQuestions(w http.ResponseWriter, r *http.Request, f frame) error {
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
		return refusal{http.StatusConflict, asSentence(err)}
	}
	plans, err := s.groupList().PlanAll(r.Context(), rooms, ticked)
	if err != nil {
		return err
	}
	answers := readGroupAnswers(plans, form)
	if err := setup.CheckGroupAnswers(answers); err != nil {
		p := newGroupQuestionsPage(f, rooms, answers)
		p.Error = asSentence(err)
		return sendPage(w, http.StatusUnprocessableEntity, "setup-group-questions", p)
	}
	return s.addGroupsAndGoOn(w, r, f, answers)
}

// readGroupAnswers reads a yes only where it names what is on offer now, so that it can't agree to something that
// the visitor hasn't seen.
func readGroupAnswers(plans []setup.GroupPlan, form url.Values) []setup.GroupAnswer {
	answers := make([]setup.GroupAnswer, len(plans))
	for i, plan := range plans {
		id := string(plan.Room.Address)
		answers[i] = setup.GroupAnswer{
			GroupPlan:    plan,
			AdoptsImport: plan.Import != "" && form.Get("past."+id) == plan.Import,
			ReadsAnnouncements: plan.OffersAnnouncements() &&
				form.Get("announcements."+id) == string(plan.Announcements.Address),
			AcceptsLoss: plan.Loss.Messages > 0 && form.Get("erase."+id) == plan.Loss.Retention,
		}
	}
	return answers
}
