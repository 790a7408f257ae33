package web

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

// eraseTimeout is how long a request waits for an erasure. A running bot finishes one that takes longer.
const eraseTimeout = 30 * time.Minute

// forgetPage lists the members who can be forgotten.
type forgetPage struct {
	groupTabsFrame
	List memberList
	// IsErased means that a member has just been forgotten. Namesake is then the ID of an imported name that is the
	// same as theirs, or zero, and UntiedNames counts the imported names that could be theirs.
	IsErased    bool
	Namesake    int64
	UntiedNames int64
	// IsGone means that the address names a member who has no messages in the group.
	IsGone bool
}

// confirmForgetPage names a member, and what would go.
type confirmForgetPage struct {
	groupTabsFrame
	Member  control.Member
	Lessons control.LessonCounts
}

func (s *Server) handleForgetPage(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	// Counting members' messages is too much work to repeat every few seconds.
	f.Refresh = 0
	query := r.URL.Query()
	speaker, found, err := findSpeakerByID(r.Context(), s.DB.Reader, f.Group.ID, query.Get("member"))
	if err != nil {
		return err
	}
	if found {
		return s.sendForgetConfirmation(w, r, f, speaker)
	}
	speakers, err := s.DB.Speakers(r.Context(), f.Group.ID)
	if err != nil {
		return err
	}
	list, err := s.readMemberList(r, f, speakers)
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "setupforget.html", forgetPage{
		groupTabsFrame: f, List: list, IsGone: query.Has("member"), IsErased: query.Has("erased"),
		Namesake: readID(query.Get("namesake")), UntiedNames: readID(query.Get("untied")),
	})
}

func (s *Server) sendForgetConfirmation(
	w http.ResponseWriter, r *http.Request, f groupTabsFrame, speaker store.Speaker,
) error {
	member, err := s.describeSpeaker(r.Context(), f.Group.ID, speaker)
	if err != nil {
		return err
	}
	lessons, err := control.CountLessonsToForget(r.Context(), s.DB.Reader, f.Group.ID, speaker.ID)
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "confirm-forget", confirmForgetPage{f, member, lessons})
}

func (s *Server) handleForget(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	form, err := readForm(w, r, maxMemberFormBytes)
	if err != nil {
		return err
	}
	if err := allowSlowRequest(w, eraseTimeout); err != nil {
		return err
	}
	ctx := r.Context()
	var speaker store.Speaker
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		speaker, err = findShownSpeaker(ctx, tx.Reader, f.Group.ID, form)
		if err != nil {
			return err
		}
		return control.Forget(ctx, tx, f.Group.Group, speaker.ID)
	})
	if err != nil {
		return err
	}
	if err := s.finishErasing(r); err != nil {
		return err
	}
	outcome := url.Values{"erased": {"1"}}
	if speaker.HasAccount() {
		remains, err := control.FindRemains(ctx, s.DB.Reader, f.Group.ID, speaker.Member)
		if err != nil {
			return err
		}
		outcome.Set("namesake", formatID(remains.Namesake.ID))
		outcome.Set("untied", strconv.Itoa(remains.UntiedNames))
	}
	http.Redirect(w, r, f.addressWith(outcome), http.StatusSeeOther)
	return nil
}
