package store_test

import (
	"testing"

	"beckon/internal/document"
	"beckon/internal/store"
)

func (r *rig) endLesson(l store.Lesson) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.EndLesson(r.ctx, l) })
}

func TestAReplacedNoteComesBackWithItsPresentText(t *testing.T) {
	r := newRigToBackUp(t)
	old := r.teach(r.say(r.dana, "remember the gate"), "gate", markedText)
	backups := []*rig{r.backUp(), r.backUp(), r.backUp()}
	r.say(r.dana, "only lost")
	request := r.say(r.omer, "the gate is 9902 now")
	r.teach(request, "Gate", "9902")
	r.endLesson(old)
	later := r.backUp()

	for _, backup := range backups {
		backup.replace(r).expectTexts("lessons", "text", "9902")
	}

	backups[0].expectOnlyKept(markedText, nil)
	loss, err := backups[0].LossFrom(r.ctx, r.Reader)
	must(t, err)
	expect(t, "loss", loss, store.Loss{Messages: 1})
	backups[1].delete(request)
	backups[1].expectTexts("lessons", "text", "")
	backups[2].forget(r.omer.ID)
	backups[2].expectTexts("lessons", "text", "")
	backups[0].endLesson(backups[0].onlyNote())
	later.replace(backups[0]).expectTexts("lessons", "text", "")
}

func (r *rig) onlyNote() store.Lesson {
	r.t.Helper()
	notes, err := r.Lessons(r.ctx, r.group, store.LessonNote)
	must(r.t, err)
	if len(notes) != 1 {
		r.t.Fatalf("%d notes", len(notes))
	}
	return notes[0]
}

func TestAReplacedAnswerToAGapStillGoesWithTheQuestion(t *testing.T) {
	r := newRigToBackUp(t)
	old := r.teach(store.Message{}, markedText, "twenty pounds")
	question := r.say(r.dana, markedText)
	backup := r.backUp()
	newer := r.teach(store.Message{}, markedText, "thirty pounds")
	r.endLesson(old)
	r.write(func(tx *store.Tx) error {
		gap, err := tx.AddGap(r.ctx, r.group)
		must(t, err)
		must(t, tx.AddGapQuestion(r.ctx, gap, store.GapQuestion{Message: question.ID, Wording: markedText}, nil))
		return tx.SetGapNote(r.ctx, gap, newer, store.GapTitles{Own: "the fee"})
	})

	backup.replace(r).expectTexts("lessons", "text", "thirty pounds")

	backup.delete(question)
	backup.expectOnlyKept(markedText, nil)
}

func TestAReplacedDocumentComesBackAsItsPresentVersion(t *testing.T) {
	r := newRigToBackUp(t)
	publish := func(text string) (rules store.Lesson) {
		upload, err := r.Upload(r.ctx, "Rules.md", []document.Passage{{Text: text}})
		must(t, err)
		r.write(func(tx *store.Tx) (err error) {
			wanted := store.Lesson{Group: r.group, Kind: store.LessonDocument, Title: "Rules.md"}
			rules, err = tx.AddLesson(r.ctx, wanted, nil)
			must(t, err)
			return tx.PublishUpload(r.ctx, upload, rules)
		})
		return rules
	}
	old := publish(markedText)
	backup := r.backUp()
	publish("no dogs")
	r.endLesson(old)

	backup.replace(r).expectTexts("passages", "text", "no dogs")

	backup.expectTexts("lessons", "title", "Rules.md")
}

func TestAChangedReminderStillGoesWithWhoeverChangedIt(t *testing.T) {
	r := newRigToBackUp(t)
	reminder := r.addReminder(r.say(r.dana, "bake"))
	backup := r.backUp()
	change := r.say(r.omer, markedText)
	reminder.Subject = markedText
	r.write(func(tx *store.Tx) error {
		must(t, tx.ChangeReminder(r.ctx, reminder))
		return tx.AddReminderSources(r.ctx, reminder, []store.Message{change})
	})
	backup.replace(r).expectTexts("reminders", "subject", markedText)

	backup.forget(r.omer.ID)

	backup.expectTexts("reminders", "subject", "")
}
