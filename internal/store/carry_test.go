package store_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/document"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func newRigToBackUp(t *testing.T) *rig {
	t.Parallel()
	storetest.SQLiteOnly(t)
	return newRig(t)
}

// backUp returns a rig on a backup, with the same clock.
func (r *rig) backUp() *rig {
	r.t.Helper()
	backup := *r
	backup.location = filepath.Join(r.t.TempDir(), "backup.db")
	must(r.t, r.Backup(r.ctx, backup.location))
	backup.DB = storetest.OpenAt(r.t, backup.location, r.clock.Now)
	backup.raw = openRaw(r.t, backup.location)
	return &backup
}

// replace prepares a backup to take the place of the present database.
func (r *rig) replace(present *rig) *rig {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.CarryOver(r.ctx, present.Reader) })
	r.write(func(tx *store.Tx) error { return tx.ReadyForUse(r.ctx) })
	return r
}

// startAnew returns another database for the same group and members, in which all of them have other IDs.
func (r *rig) startAnew() *rig {
	r.t.Helper()
	fresh := *r
	fresh.location = storetest.Migrated(r.t)
	fresh.DB = storetest.OpenAt(r.t, fresh.location, r.clock.Now)
	fresh.raw = openRaw(r.t, fresh.location)
	fresh.addGroup("Another", "9@g.us")
	fresh.group = fresh.addGroup("Renamed club", clubAddress)
	fresh.omer = fresh.member(r.omer.Person)
	fresh.dana = fresh.member(r.dana.Person)
	fresh.sent += 100
	return &fresh
}

func (r *rig) expectTexts(table, column, want string) {
	r.t.Helper()
	expect(r.t, table, strings.Join(texts(r.t, r.raw, `SELECT `+column+` FROM `+table+` ORDER BY id`), "|"), want)
}

func (r *rig) addImported(name, text string) (sender store.Member) {
	r.t.Helper()
	r.write(func(tx *store.Tx) (err error) {
		sender, err = tx.EnsureNamedMember(r.ctx, r.group, name)
		must(r.t, err)
		_, err = tx.AddMessage(r.ctx, store.Message{
			Group: r.group, Sender: sender, Source: chat.SourceImport, Time: r.Now(), Kind: chat.KindText, Text: text,
		})
		return err
	})
	r.clock.Advance(time.Second)
	return sender
}

func TestARestoreErasesWhatWasErasedSinceFromEveryTable(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	for name, erase := range map[string]func(*rig, store.Message){
		"a delete":           func(r *rig, m store.Message) { r.delete(m) },
		"a forgotten member": func(r *rig, m store.Message) { r.forget(m.Sender.ID) },
		"a forgotten group":  func(r *rig, _ store.Message) { r.forget(store.Anyone) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, m := fillEveryTable(t)
			first, second := r.backUp(), r.backUp()
			erase(r, m)

			first.replace(r).expectOnlyKept(markedText, nil)
			second.replace(first).expectOnlyKept(markedText, nil)

			m.Sender = second.dana
			wasErased, err := second.WasErased(r.ctx, m)
			must(t, err)
			expect(t, "refused by an import", wasErased, true)
			expect(t, "ID on a second delivery", second.add(m).ID, 0)
		})
	}
}

func TestARestoreKeepsWhatANewDatabaseMerelyLacks(t *testing.T) {
	r := newRigToBackUp(t)
	request := r.say(r.dana, "remember the gate")
	r.teach(request, "gate", "4471")
	r.addReminder(request)
	fresh := r.startAnew()
	// These have the same numbers as the backup's.
	other := fresh.say(fresh.omer, "something else")
	fresh.teach(other, "other", "words")
	fresh.addReminder(other)
	fresh.delete(other)
	fresh.say(fresh.omer, "new")

	r.replace(fresh)

	r.expectTexts("messages", "text", "remember the gate")
	r.expectTexts("lessons", "text", "4471")
	r.expectTexts("reminders", "subject", "remember the gate")
	loss, err := r.LossFrom(r.ctx, fresh.Reader)
	must(t, err)
	expect(t, "loss", loss, store.Loss{Messages: 1})
}

func TestARestoreGoesByAddressAndAccount(t *testing.T) {
	r := newRigToBackUp(t)
	r.teach(r.say(r.dana, "forgotten"), "hers", "forgotten")
	deleted := r.say(r.omer, "deleted")
	r.teach(deleted, "his", "deleted")
	r.addReminder(deleted)
	edited := r.say(r.omer, "old words")
	r.teach(edited, "edited", "old words")
	r.addReminder(edited)
	r.say(r.omer, "stays")
	fresh := r.startAnew()
	fresh.forget(fresh.dana.ID)
	fresh.delete(store.Message{Group: fresh.group, ExternalID: deleted.ExternalID, Sender: fresh.omer})
	fresh.add(store.Message{Sender: fresh.omer, ExternalID: edited.ExternalID, Text: "new words", Edited: r.Now()})
	fresh.write(func(tx *store.Tx) error { return tx.OptOut(r.ctx, fresh.group, fresh.dana.ID, r.Now()) })

	r.replace(fresh)

	r.expectTexts("messages", "text", "new words|stays")
	r.expectTexts("lessons", "text", "")
	r.expectTexts("reminders", "subject", "")
	expect(t, "Dana's next message", r.say(r.dana, "opted out").ID, 0)
	expect(t, "Omer's is stored", r.say(r.omer, "hello").ID != 0, true)
}

func TestAGroupThatANewDatabaseForgotLosesItsLessonsInARestore(t *testing.T) {
	r := newRigToBackUp(t)
	r.teach(store.Message{}, "gate", "4471")
	r.addReminder(r.say(r.dana, "bake"))
	fresh := r.startAnew()
	fresh.forget(store.Anyone)

	r.replace(fresh)

	expect(t, "rows", r.count("messages")+r.count("lessons")+r.count("reminders"), 0)
}

func TestLessonsAndRemindersOutliveTimersAndRetentionInARestore(t *testing.T) {
	r := newRigToBackUp(t)
	old := r.say(r.dana, "old")
	cutoff := r.Now()
	expiring := r.add(store.Message{Sender: r.dana, Text: "expiring", Expires: r.Now().Add(time.Hour)})
	kept := r.add(store.Message{Sender: r.dana, Text: "kept", Expires: r.Now().Add(time.Hour)})
	unkept := r.add(store.Message{Sender: r.dana, Text: "unkept", Expires: r.Now().Add(time.Hour)})
	keep := func(m store.Message, isUndo bool) {
		r.clock.Advance(time.Second)
		target := store.Target{Group: r.group, ExternalID: m.ExternalID, Author: m.Sender.ID}
		keeping := store.Keeping{Time: r.Now(), IsUndo: isUndo}
		r.write(func(tx *store.Tx) error { return tx.AddKeeping(r.ctx, target, keeping) })
	}
	keep(unkept, false)
	for _, m := range []store.Message{old, expiring, unkept} {
		r.teach(m, m.Text, m.Text)
		r.addReminder(m)
	}
	backup := r.backUp()
	keep(kept, false)
	keep(unkept, true)
	r.clock.Advance(2 * time.Hour)
	r.write(func(tx *store.Tx) error { return tx.ForgetBefore(r.ctx, r.group, cutoff) })
	r.sweep()
	r.write(func(tx *store.Tx) error { return tx.EraseExpired(r.ctx, r.Now()) })

	backup.replace(r)

	backup.expectTexts("messages", "text", "kept")
	backup.expectTexts("lessons", "text", "old|expiring|unkept")
	backup.expectTexts("reminders", "subject", "old|expiring|unkept")
}

func TestADirectChatStaysErasedAfterItsRecordsArePruned(t *testing.T) {
	r := newRigToBackUp(t)
	var direct chat.GroupID
	r.write(func(tx *store.Tx) (err error) {
		direct, err = tx.EnsureDirectChat(r.ctx, "11@lid")
		return err
	})
	question := r.ask(store.Message{Group: direct, Sender: r.dana, Text: "private", Expires: r.Now().Add(time.Hour)})
	backup := r.backUp()
	r.delete(question)
	r.write(func(tx *store.Tx) error { return tx.ReadyForUse(r.ctx) })
	r.clock.Advance(48 * time.Hour)
	r.write(func(tx *store.Tx) error { return tx.PruneRecords(r.ctx, r.Now()) })
	expect(t, "records", r.count("deletions")+r.count("erased_digests"), 0)

	backup.replace(r).expectTexts("messages", "text", "")
}

func TestALaterBackupBringsBackWhatAnEarlierOneLostButNotWhatWasErased(t *testing.T) {
	r := newRigToBackUp(t)
	earlier := r.backUp()
	r.say(r.dana, "only lost")
	edited := r.say(r.dana, "old words")
	r.teach(store.Message{}, "lost", "only lost")
	removed := r.teach(store.Message{}, "removed", "removed")
	later := r.backUp()
	r.edit(edited, "new words")
	r.write(func(tx *store.Tx) error { return tx.RemoveLesson(r.ctx, removed) })

	later.replace(earlier.replace(r))

	later.expectTexts("messages", "text", "only lost")
	later.expectTexts("lessons", "text", "only lost")
}

func TestARestoreErasesADocumentThatWasRemovedSince(t *testing.T) {
	r := newRigToBackUp(t)
	upload, err := r.Upload(r.ctx, "Rules.md", []document.Passage{{Text: markedText}})
	must(t, err)
	var rules store.Lesson
	r.write(func(tx *store.Tx) (err error) {
		rules, err = tx.AddLesson(r.ctx, store.Lesson{Group: r.group, Kind: store.LessonDocument, Title: "Rules"}, nil)
		must(t, err)
		return tx.PublishUpload(r.ctx, upload, rules)
	})
	backup := r.backUp()
	r.write(func(tx *store.Tx) error { return tx.RemoveLesson(r.ctx, rules) })

	backup.replace(r).expectOnlyKept(markedText, nil)
}

func TestAnOwnersAnswerOutlivesItsQuestionInARestore(t *testing.T) {
	r := newRigToBackUp(t)
	question := r.say(r.dana, markedText)
	note := r.teach(store.Message{}, markedText, "twenty pounds")
	r.write(func(tx *store.Tx) error {
		gap, err := tx.AddGap(r.ctx, r.group)
		must(t, err)
		must(t, tx.AddGapQuestion(r.ctx, gap, store.GapQuestion{Message: question.ID, Wording: markedText}, nil))
		return tx.SetGapNote(r.ctx, gap, note, store.GapTitles{Own: "the fee"})
	})
	backup := r.backUp()
	r.delete(question)

	backup.replace(r).expectOnlyKept(markedText, nil)

	backup.expectTexts("lessons", "text", "twenty pounds")
}

func TestARestoreReachesImportedMessages(t *testing.T) {
	r := newRigToBackUp(t)
	auntie := r.addImported("Auntie", "under a name that was tied since")
	r.addImported("Omer", "the same words")
	r.addImported("Gil", "the same words")
	r.addImported("Omer", "a twin that was deleted")
	// An export in the wrong time zone dates a message in the future.
	r.clock.Advance(time.Hour)
	r.addImported("Auntie", "not yet swept")
	r.clock.Advance(-time.Hour)
	backup := r.backUp()
	r.merge(auntie, r.dana)
	r.write(func(tx *store.Tx) error { return tx.Forget(r.ctx, r.group, r.dana.ID, r.Now()) })
	for _, text := range []string{"a twin that was deleted", "the same words"} {
		live := r.say(r.omer, text)
		_, err := r.raw.ExecContext(r.ctx, `DELETE FROM messages WHERE source = 'import' AND text = $1
			AND member_id IN (SELECT id FROM members WHERE name = 'Omer')`, text)
		must(t, err)
		r.delete(live)
	}

	backup.replace(r).expectTexts("messages", "text", "the same words")
}

func TestARestoreFollowsAnImportedGroupThatLostItsName(t *testing.T) {
	r := newRigToBackUp(t)
	r.group = r.addGroup("Trip", "")
	r.addImported("Auntie", "forgotten")
	backup := r.backUp()
	r.addGroup("Trip", clubAddress)
	r.forget(store.Anyone)

	backup.replace(r).expectTexts("messages", "text", "")
}

func TestARestoreKeepsAnOptInAndWithdrawals(t *testing.T) {
	r := newRigToBackUp(t)
	poll := r.addPoll(r.omer)
	r.vote(r.omer, poll, "park")
	reaction := store.NewResponse{
		Group: r.group, Target: poll.ExternalID, Member: r.omer.ID, Kind: store.Reaction, Text: "👎",
		Time: r.Now(), Stated: r.Now(),
	}
	r.write(func(tx *store.Tx) error { return tx.SetResponse(r.ctx, reaction) })
	r.write(func(tx *store.Tx) error { return tx.OptOut(r.ctx, r.group, r.dana.ID, r.Now()) })
	earlier := r.backUp()
	r.clock.Advance(time.Minute)
	reaction.Stated = r.Now()
	r.write(func(tx *store.Tx) error {
		must(t, tx.WithdrawResponse(r.ctx, reaction))
		must(t, tx.WithdrawVote(r.ctx, r.group, poll.ExternalID, r.omer.ID, r.Now()))
		return tx.OptIn(r.ctx, r.group, r.dana.ID, r.Now())
	})
	welcome := r.say(r.dana, "back again")
	expect(t, "her message, under an older present database", r.backUp().replace(earlier).isStored(welcome), true)

	earlier.replace(r)

	earlier.expectVotes(poll, 0, 0)
	earlier.expectOnlyKept("👎", nil)
	expect(t, "Dana's message is stored", earlier.say(r.dana, "hello").ID != 0, true)
}

func TestNothingIsPostedAgainAfterARestore(t *testing.T) {
	r := newRigToBackUp(t)
	once := r.addReminder(r.say(r.dana, "once"))
	weekly := r.addReminder(r.say(r.dana, "weekly"))
	r.ask(store.Message{Sender: r.omer, Text: "an open question"})
	r.queue(store.Post{Cause: "waiting", Text: "a waiting post"})
	backup := r.backUp()
	nextWeek := r.Now().AddDate(0, 0, 7)
	r.write(func(tx *store.Tx) error {
		must(t, tx.AdvanceReminder(r.ctx, once.ID, time.Time{}))
		must(t, tx.AdvanceReminder(r.ctx, weekly.ID, nextWeek))
		return tx.SetDigestRun(r.ctx, r.group, store.DigestRun{Slot: nextWeek})
	})

	backup.replace(r)

	backup.expectTexts("reminders", "subject", "weekly")
	pending, _, err := backup.Reminder(r.ctx, weekly.ID)
	must(t, err)
	expect(t, "the next time is the present one", pending.Due.Equal(nextWeek), true)
	run, _, err := backup.DigestRun(r.ctx, r.group)
	must(t, err)
	expect(t, "the digest's slot is the present one", run.Slot.Equal(nextWeek), true)
	expect(t, "waiting post", backup.nextPost().Text, "")
	backup.expectTexts("questions", "state", "dropped")
}

func TestAReminderThatEndedBeforeTheUpgradeStaysEnded(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	location := storetest.Location(t)
	backupLocation := filepath.Join(t.TempDir(), "backup.db")
	raw := openRaw(t, location)
	formatUnderTest().migrate(t, raw, formatUnderTest().released)
	for _, statement := range []string{
		releasedRows, releasedReminders, `VACUUM INTO '` + backupLocation + `'`, `DELETE FROM reminders WHERE id = 1`,
	} {
		_, err := raw.ExecContext(t.Context(), statement)
		must(t, err)
	}
	now := storetest.NewClock().Now
	backup := &rig{t: t, ctx: t.Context(), DB: storetest.OpenAt(t, backupLocation, now), raw: openRaw(t, backupLocation)}

	backup.replace(&rig{DB: storetest.OpenAt(t, location, now)})

	backup.expectTexts("reminders", "subject", "bins")
}
