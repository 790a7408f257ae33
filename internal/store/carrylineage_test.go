package store_test

import (
	"testing"
	"time"

	"beckon/internal/store"
)

// restrict switches the bot off, mutes Omer and changes a reminder.
func (r *rig) restrict(reminder store.Reminder) {
	r.t.Helper()
	reminder.Subject = "changed"
	r.write(func(tx *store.Tx) error {
		must(r.t, tx.SetOffUntil(r.ctx, r.group, store.Forever()))
		must(r.t, tx.SetMute(r.ctx, r.group, r.omer.ID, store.Forever()))
		return tx.ChangeReminder(r.ctx, reminder)
	})
}

// allowAll is the state before restrict, with a row for each switch.
func (r *rig) allowAll() store.Reminder {
	r.t.Helper()
	r.write(func(tx *store.Tx) error {
		must(r.t, tx.SetOffUntil(r.ctx, r.group, time.Time{}))
		return tx.SetMute(r.ctx, r.group, r.omer.ID, time.Time{})
	})
	return r.addReminder(r.say(r.dana, "as first set"))
}

func (r *rig) expectRestricted() {
	r.t.Helper()
	isOff, err := r.IsOff(r.ctx, r.group)
	must(r.t, err)
	expect(r.t, "off", isOff, true)
	isMuted, err := r.IsMuted(r.ctx, r.group, r.omer.ID, r.Now())
	must(r.t, err)
	expect(r.t, "Omer is muted", isMuted, true)
	r.expectTexts("reminders", "subject", "changed")
}

func TestAnOlderPresentDatabaseUndoesNothingInALaterBackup(t *testing.T) {
	r := newRigToBackUp(t)
	reminder := r.allowAll()
	deleted := r.say(r.dana, "deleted in the older one")
	older := r.backUp()
	older.delete(deleted)
	r.say(r.dana, "later")
	r.restrict(reminder)

	r.replace(older)

	r.expectRestricted()
	r.expectTexts("messages", "text", "as first set|later")
}

func TestAnEditInAnOlderPresentDatabaseStillReachesItsReminder(t *testing.T) {
	r := newRigToBackUp(t)
	request := r.say(r.dana, markedText)
	reminder := r.addReminder(request)
	older := r.backUp()
	older.edit(request, "new words")
	reminder.Subject = "new words"
	older.write(func(tx *store.Tx) error { return tx.UpdateReminder(r.ctx, reminder) })
	r.say(r.dana, "later")

	r.replace(older).expectTexts("reminders", "subject", "new words")
}

func TestWhatOneRestoreCarriedOutlastsTheNext(t *testing.T) {
	r := newRigToBackUp(t)
	reminder := r.allowAll()
	first := r.backUp()
	r.say(r.dana, "later")
	second := r.backUp()
	r.restrict(reminder)

	second.replace(first.replace(r)).expectRestricted()
}

// startElsewhere is startAnew for a database that was made on another day.
func (r *rig) startElsewhere() *rig {
	r.t.Helper()
	other := r.startAnew()
	_, err := other.raw.ExecContext(r.ctx, `UPDATE goose_db_version SET tstamp = datetime('now', '+1 day')`)
	must(r.t, err)
	return other
}

func TestAnotherInstallationsRetentionErasesOnlyWhatThatHeld(t *testing.T) {
	r := newRigToBackUp(t)
	r.say(r.dana, "only in the backup")
	shared := r.say(r.dana, "in both")
	r.teach(shared, "taught", "outlives retention")
	other := r.startElsewhere()
	other.add(store.Message{Sender: other.dana, ExternalID: shared.ExternalID, Text: shared.Text, Time: shared.Time})
	r.clock.Advance(time.Hour)
	other.write(func(tx *store.Tx) error { return tx.ForgetBefore(r.ctx, other.group, r.Now()) })
	other.sweep()

	r.replace(other)

	r.expectTexts("messages", "text", "only in the backup")
	r.expectTexts("lessons", "text", "outlives retention")
}

func TestAGroupThatAnotherInstallationForgotStaysForgotten(t *testing.T) {
	r := newRigToBackUp(t)
	r.say(r.dana, "forgotten")
	other := r.startElsewhere()
	r.clock.Advance(time.Hour)
	other.forget(store.Anyone)
	r.say(r.dana, "written afterwards")
	r.clock.Advance(time.Hour)
	other.write(func(tx *store.Tx) error { return tx.ForgetBefore(r.ctx, other.group, r.Now()) })

	r.replace(other).expectTexts("messages", "text", "written afterwards")
}
