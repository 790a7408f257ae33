package web

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
)

const maxFormBytes = 8 << 10

// control applies a form to the group that it names, or else to all, and returns to the group in "view".
func (s *Server) control(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if r.ParseForm() != nil {
		return refusal{http.StatusBadRequest, "That form can't be read."}
	}
	ctx, form := r.Context(), r.PostForm
	var scope control.Scope
	if name := form.Get("group"); name != "" {
		group, err := s.Settings.Current().FindGroup(name)
		if err != nil {
			return refusal{http.StatusNotFound, "That group isn't listed."}
		}
		scope = &group
	}
	err := s.DB.Write(ctx, func(tx *store.Tx) error {
		switch form.Get("do") {
		case "on":
			return control.Switch(ctx, tx, scope, time.Time{})
		case "off":
			return control.Switch(ctx, tx, scope, store.Forever())
		case "reset-cap":
			return control.ResetCap(ctx, tx, scope)
		case "unmute":
			id, _ := strconv.ParseInt(form.Get("member"), 10, 64) // No member has what a failure gives.
			member, err := tx.Member(ctx, chat.MemberID(id))
			if err != nil {
				return err
			}
			if scope == nil || member.ID == 0 {
				return refusal{http.StatusBadRequest, "Unmuting needs a group and one of its members."}
			}
			return control.SetMute(ctx, tx, *scope, member.ID, time.Time{})
		}
		return refusal{http.StatusBadRequest, "There is no such control."}
	})
	if err != nil {
		return err
	}
	s.Log.Info("changed from the dashboard", "control", form.Get("do"))
	http.Redirect(w, r, "/?group="+url.QueryEscape(form.Get("view")), http.StatusSeeOther)
	return nil
}
