package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
)

const maxFormBytes = 8 << 10

// handleControl applies a form to the group that it names, or else to all, and returns to the form's page.
func (s *Server) handleControl(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if err := r.ParseForm(); err != nil {
		return refusal{http.StatusBadRequest, "That form can't be read."}
	}
	ctx := r.Context()
	form := r.PostForm
	back, err := readView(form.Get("view"), form)
	if err != nil {
		return err
	}
	var scope control.Scope
	if name := form.Get("group"); name != "" {
		group, err := s.Settings.Current().FindGroup(name)
		if err != nil {
			return refusal{http.StatusNotFound, "That group isn't listed."}
		}
		scope = &group
	}
	if err := s.DB.Write(ctx, func(tx *store.Tx) error { return applyControl(ctx, tx, scope, form) }); err != nil {
		return err
	}
	s.Log.Info("changed from the dashboard", "control", form.Get("do"))
	http.Redirect(w, r, back.Address(), http.StatusSeeOther)
	return nil
}

func applyControl(ctx context.Context, tx *store.Tx, scope control.Scope, form url.Values) error {
	switch form.Get("do") {
	case "on":
		return control.Switch(ctx, tx, scope, time.Time{})
	case "off":
		return control.Switch(ctx, tx, scope, store.Forever())
	case "reset-cap":
		return control.ResetCap(ctx, tx, scope)
	case "unmute":
		return unmute(ctx, tx, scope, form.Get("member"))
	}
	return refusal{http.StatusBadRequest, "There is no such control."}
}

func unmute(ctx context.Context, tx *store.Tx, scope control.Scope, memberID string) error {
	incomplete := refusal{http.StatusBadRequest, "Unmuting needs a group and one of its members."}
	id, err := strconv.ParseInt(memberID, 10, 64)
	if err != nil {
		return incomplete
	}
	member, err := tx.Member(ctx, chat.MemberID(id))
	if err != nil {
		return err
	}
	if scope == nil || member.ID == 0 {
		return incomplete
	}
	return control.SetMute(ctx, tx, *scope, member.ID, time.Time{})
}
