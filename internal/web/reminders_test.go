package web_test

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"beckon/internal/store"
)

func (s *teachingSite) onlyReminder() store.Reminder {
	s.t.Helper()
	pending, err := s.DB.Reminders(s.t.Context(), store.AllGroups)
	must(s.t, err)
	if len(pending) != 1 {
		s.t.Fatalf("%d reminders are pending, want 1", len(pending))
	}
	return pending[0]
}

func reminderEdit(oldText, text, when string) url.Values {
	return url.Values{"id": {"1"}, "old-text": {oldText}, "text": {text}, "when": {when}}
}

func TestAReminderIsSetChangedAndCancelled(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	for range 2 {
		request := url.Values{"request": {"remind us in 2 hours to book the <court>"}}
		contains(t, s.accepts("/reminders", request), "book the &lt;court&gt;", "set by an owner")
	}
	first := s.onlyReminder()
	s.accepts("/reminders/change", reminderEdit(first.Subject, "pay", ""))
	if got := s.onlyReminder(); got.Subject != "pay" || !got.Due.Equal(first.Due) {
		t.Errorf("a new text gave %+v", got)
	}
	// This form was opened before the text changed.
	page := s.accepts("/reminders/change", reminderEdit(first.Subject, first.Subject, "every Monday at 9:00"))
	contains(t, page, "every Monday", "09:00", `value="pay"`)
	contains(t, s.accepts("/reminders/cancel", formWithID(first.ID)), "No reminder is pending")
	if s.wakes != 5 {
		t.Errorf("the workers were woken after %d of 5 changes", s.wakes)
	}
}

func TestARefusedReminderIsKeptInItsForm(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	for request, reason := range map[string]string{
		"book the court":                     "ask for a reminder",
		"remind us sometime to pay":          "say when clearly enough",
		"remind us every 2 minutes to pay":   "at most",
		"remind me privately at 9pm to call": "be private",
	} {
		contains(t, s.refuses("/reminders", url.Values{"request": {request}}), `value="`+request+`"`, reason)
	}
	s.accepts("/reminders", url.Values{"request": {"remind us on 5 March at 8pm to pay"}})
	before := s.onlyReminder()
	contains(t, s.refuses("/reminders/change", reminderEdit("pay", "call", "soonish")), "soonish", `value="call"`)
	contains(t, s.refuses("/reminders/change", reminderEdit("pay", "pay", "every 2 minutes")), "at most")
	contains(t, s.refuses("/reminders/change", reminderEdit("pay", strings.Repeat("x", 501), "")), "500")
	contains(t, s.refuses("/reminders/change", reminderEdit("pay", "\xff", "")), "UTF-8")
	if s.onlyReminder() != before {
		t.Error("a refused change was stored")
	}
}

func TestRemindersKeepToTheirGroup(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	choir := s.importsChoir()
	s.write(func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.AddReminder(ctx, store.Reminder{
			Group: choir, Member: s.dana, Subject: "rehearse", Due: time.Now().Add(time.Hour),
		})
		return err
	})
	s.expect(s.formRequest("/reminders/cancel", formWithID(1)), http.StatusNotFound)
	s.expect(s.formRequest("/reminders/change", reminderEdit("", "sing", "")), http.StatusNotFound)
	request := url.Values{"request": {"remind us in 2 hours to sing"}}
	s.expect(s.formRequest("/reminders?group=Choir", request), http.StatusConflict)
	lacks(t, s.shows("/reminders"), "rehearse")
	contains(t, s.shows("/reminders?group=Choir"), "rehearse", "Dana", "isn't listed")
}
