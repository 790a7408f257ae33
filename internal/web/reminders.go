package web

import (
	"errors"
	"net/http"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

const reminderIsGone = "That reminder has already been posted or cancelled."

func remindersSection() section { return section{"Reminders", "/reminders"} }

// remindersPage shows the pending reminders, the soonest first, and the form that adds one.
type remindersPage struct {
	frame
	Reminders []reminderView
	// At is the reminder that has the focus.
	At int64
	// CanPost is false for a group that is not listed, or is only observed.
	CanPost bool
	// Request is what was typed to add a reminder, and Error why it was refused.
	Request, Error string
}

type reminderView struct {
	control.Reminder
	Edit   control.ReminderEdit
	Errors formErrors
}

func (s *Server) handleReminders(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.readRemindersPage(r, f)
	if err != nil {
		return err
	}
	p.At = readID(r.URL.Query().Get("at"))
	return sendPage(w, http.StatusOK, "reminders.html", p)
}

func (s *Server) readRemindersPage(r *http.Request, f frame) (remindersPage, error) {
	reminders, err := control.Reminders(r.Context(), s.DB.Reader, []config.Group{f.Group.Group})
	if err != nil {
		return remindersPage{}, err
	}
	p := remindersPage{frame: f, CanPost: s.canPostIn(f.Group)}
	for _, reminder := range reminders {
		edit := control.ReminderEdit{ID: reminder.ID, Text: reminder.Text, OldText: reminder.Text}
		p.Reminders = append(p.Reminders, reminderView{Reminder: reminder, Edit: edit})
	}
	return p, nil
}

func (s *Server) canPostIn(group tab) bool {
	return group.Listed && s.Settings.Current().MaySend(group.Group)
}

func (s *Server) handleAddReminder(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	if !s.canPostIn(f.Group) {
		return refusal{http.StatusConflict, "The bot doesn't post in that group, so no reminder can be set there."}
	}
	group := f.Group.StoredGroup
	var id int64
	err = s.commitChange(r, func(tx *store.Tx) error {
		now := tx.Now().Truncate(time.Second).In(group.Bot.Location)
		reminder, err := control.ReadReminder(form.Get("request"), group.Bot, now)
		if err != nil {
			return err
		}
		id, err = control.AddReminderOnce(r.Context(), tx, s.Settings.Current(), group, reminder)
		return err
	})
	if reasons, isRefused := formErrorsOf(err); isRefused {
		p, err := s.readRemindersPage(r, f)
		if err != nil {
			return err
		}
		p.Request = form.Get("request")
		p.Error = reasons.Text
		return sendPage(w, http.StatusUnprocessableEntity, "reminders.html", p)
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, addressAt(remindersSection(), f.Group.Key, id), http.StatusSeeOther)
	return nil
}

func (s *Server) handleChangeReminder(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	edit := control.ReminderEdit{
		ID: readID(form.Get("id")), Text: form.Get("text"), OldText: form.Get("old-text"), When: form.Get("when"),
	}
	err = s.commitChange(r, func(tx *store.Tx) error {
		return control.ChangeReminder(r.Context(), tx, f.Group.StoredGroup, edit)
	})
	if reasons, isRefused := formErrorsOf(err); isRefused {
		return s.refuseReminderEdit(w, r, f, edit, reasons)
	}
	if errors.Is(err, control.ErrNoSuchReminder) {
		return refusal{http.StatusNotFound, reminderIsGone}
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, addressAt(remindersSection(), f.Group.Key, edit.ID), http.StatusSeeOther)
	return nil
}

func (s *Server) refuseReminderEdit(
	w http.ResponseWriter, r *http.Request, f frame, edit control.ReminderEdit, reasons formErrors,
) error {
	p, err := s.readRemindersPage(r, f)
	if err != nil {
		return err
	}
	for i, shown := range p.Reminders {
		if shown.ID == edit.ID {
			p.Reminders[i].Edit = edit
			p.Reminders[i].Errors = reasons
		}
	}
	return sendPage(w, http.StatusUnprocessableEntity, "reminders.html", p)
}

func (s *Server) handleCancelReminder(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	err = s.commitChange(r, func(tx *store.Tx) error {
		return control.CancelReminder(r.Context(), tx, f.Group.StoredGroup, readID(form.Get("id")))
	})
	if errors.Is(err, control.ErrNoSuchReminder) {
		return refusal{http.StatusNotFound, reminderIsGone}
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, remindersSection().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}
