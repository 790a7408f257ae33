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
	ctx := r.Context()
	form, err := readForm(w, r, maxFormBytes)
	if err != nil {
		return err
	}
	back, err := returnAddress(form)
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
	http.Redirect(w, r, back, http.StatusSeeOther)
	return nil
}

// returnAddress is the page in the form's "back" field, or else the overview that the form describes.
func returnAddress(form url.Values) (string, error) {
	if back := form.Get("back"); back != "" {
		if !isPageAddress(back) {
			return "", refusal{http.StatusBadRequest, "That form doesn't lead back to a page of the dashboard."}
		}
		return back, nil
	}
	overview, err := readView(form.Get("view"), form)
	if err != nil {
		return "", err
	}
	return overview.Address(), nil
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
