package answer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/store"
)

const noticeOfRemoval = "Notes: #"

// teaches sends a request, lets the bot confirm it, and returns the request.
func (r *rig) teaches(sender chat.Person, text string) chat.Message {
	r.t.Helper()
	request := r.saysAs(sender, text)
	r.onlyPost()
	return request
}

// replyToEdit returns the one post that an edit gets.
func (r *rig) replyToEdit(request chat.Message, text string) string {
	r.t.Helper()
	r.changesAs(request, chat.Edit, text)
	return r.onlyPost().Text
}

func (r *rig) mutes(person chat.Person) {
	r.write(func(tx *store.Tx) error {
		member, err := tx.EnsureMember(r.t.Context(), person)
		r.must(err)
		return tx.SetMute(r.t.Context(), r.group(), member.ID, store.Forever())
	})
}

func TestANoteFollowsAnEditOfItsOwnWords(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"typo", "the run is on Thrusday", "the run is on Thursday", "the run | the run is on Thursday"},
		{"subject", "the rnu is on Thursday", "the run is on Thursday", "the run | the run is on Thursday"},
		{"added word", "the run is on", "the run is not on", "the run | the run is not on"},
		{"title", "gaet: 4821", "gate: 4812", "gate | 4812"},
	} {
		for _, teach := range []string{"!remember ", "@claude remember: "} {
			t.Run(teach+c.name, func(t *testing.T) {
				r := newRig(t, anyoneTeaches, backendNone)
				request := r.teaches(teacher(), teach+c.before)
				r.replyFor(omer(), "!notes")
				contains(t, r.replyToEdit(request, teach+c.after), "Note saved.\n#2 [member]")
				equal(t, "notes", r.notesOf(r.group()), c.want)
				lacks(t, r.clubHistory(), c.before)

				r.changesAs(request, chat.Delete, "")
				r.hasNotes()
				lacks(t, r.clubHistory(), c.after)
			})
		}
	}
}

func TestTheModelsNoteFollowsAnEditOnlyIfItIsTheRequestsWords(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.modelSavesNote("Entry", "The gate code is 4821.")
	request := r.teaches(teacher(), "@claude remember that "+gateNote)
	r.replyToEdit(request, "@claude remember that the gate code is 4812")
	equal(t, "notes", r.notesOf(r.group()), "Entry | the gate code is 4812")

	r.modelSavesNote("Fee", "The fee is 50")
	request = r.teaches(teacher(), "@claude remember: the fee is 50, and tell Omer")
	contains(t, r.replyToEdit(request, "@claude remember: the fee is 60, and tell Omer"), noticeOfRemoval)
	r.hasNotes("the gate code is 4812")
}

func TestAnEditSavesNothingThatItsSenderCouldNotSaveNow(t *testing.T) {
	const mended = "!remember hall: 1111"
	for name, c := range map[string]struct {
		meanwhile func(*rig)
		after     string
	}{
		"no right":   {func(r *rig) { r.rewritesSettings(anyoneTeaches, `notes = "admins"`) }, mended},
		"muted":      {func(r *rig) { r.mutes(teacher()) }, mended},
		"secret":     {func(*rig) {}, "!remember hall: sk-ant-api03-" + strings.Repeat("aB3x", 12)},
		"protected":  {func(*rig) {}, "!remember the gate codes: 1111"},
		"no request": {func(*rig) {}, "never mind"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, anyoneTeaches)
			r.teaches(owner(), "!remember gate code: 4821")
			request := r.teaches(teacher(), "!remember hall: 2222")
			c.meanwhile(r)
			r.changesAs(request, chat.Edit, c.after)
			lacks(t, texts(r.run()), "Note saved")
			r.hasNotes("4821")
		})
	}
}

func TestAnEditReplacesNoOtherNoteAndIsFollowedThreeTimes(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.teaches(omer(), "!remember gate: 4821")
	request := r.teaches(teacher(), "!remember hall: 1")
	for i := range 3 {
		r.replyToEdit(request, fmt.Sprint("!remember gate: 100", i))
	}
	equal(t, "notes", r.notesOf(r.group()), "gate | 4821\ngate (2) | 1002")
	contains(t, r.replyToEdit(request, "!remember gate: 1003"), noticeOfRemoval)
}

func TestADeleteReachesWhatOutlivedItsMessage(t *testing.T) {
	for _, way := range []string{"timer", "retention"} {
		t.Run(way, func(t *testing.T) {
			r := newRig(t, anyoneTeaches, backendNone)
			var requests []chat.Message
			for _, text := range []string{
				"remember: " + gateNote, "add figs to the shopping list", "remind me in 3 days to pay",
			} {
				requests = append(requests, r.asksWithTimer(text))
			}
			waysToErase()[way](r, requests[2])
			stored := func() int { return len(r.notes()) + strings.Count(r.lists(), "figs") + len(r.reminders()) }
			for _, request := range requests {
				request.Sender = omer()
				r.changesAs(request, chat.Delete, "")
			}
			equal(t, "what is left after another member's deletes", stored(), 3)

			for _, request := range requests {
				r.changesAs(request, chat.Delete, "")
			}
			equal(t, "what is left", stored(), 0)
			equal(t, "notices", len(r.run()), 0)
		})
	}
}

func TestANoteThatReplacesAGapsAnswerLosesTheQuestionsWordsToo(t *testing.T) {
	const title = "locker, fee?"
	for name, replace := range map[string]func(*rig){
		"in the group": func(r *rig) {
			r.replyToAnswer(r.replyFor(owner(), "!remember "+title+": 25 pounds"), owner(), "yes")
		},
		"command line": func(r *rig) {
			groups, err := control.StoredGroups(r.t.Context(), r.DB.Reader, r.Outbox.Settings.Current())
			r.must(err)
			r.write(func(tx *store.Tx) error {
				_, _, err := control.AddNote(r.t.Context(), tx, groups[0], title, "25 pounds", nil)
				return err
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newGapRig(t)
			question := r.asksInVain(omer(), "what is the locker fee?")
			confirmation := r.repliesDirectly(r.report(), "20 pounds")
			r.clock.Advance(time.Minute)
			replace(r)
			equal(t, "notes", r.notesOf(r.group()), title+" | 25 pounds")
			r.changesAs(question, chat.Delete, "")
			equal(t, "notes", r.notesOf(r.group()), "25 pounds | 25 pounds")
			equal(t, "the first confirmation is retracted", r.isRetracted(confirmation), true)
		})
	}
}

func TestThePostsThatShowedAGapsEndedNoteGoWithTheQuestion(t *testing.T) {
	for _, way := range []string{"delete", "edit", "forget"} {
		t.Run("removed, then "+way, func(t *testing.T) {
			r := newGapRig(t)
			question := r.asksWithTimer("what is the locker fee?")
			r.repliesDirectly(r.report(), "20 pounds")
			r.clock.Advance(time.Minute)
			asksFirst := r.replyFor(owner(), fmt.Sprint("!unnote ", r.notes()[0].ID))
			r.answers(asksFirst, owner(), "yes")
			confirmation := r.onlyPost()
			equal(t, "notes", len(r.notes()), 0)
			contains(t, confirmation.Text, "locker, fee?")
			waysToErase()[way](r, question)
			equal(t, "the removal's confirmation is retracted", r.isRetracted(confirmation), true)
		})
		t.Run("replaced, then "+way, func(t *testing.T) {
			r := newGapRig(t)
			question := r.asksWithTimer("what is the locker fee?")
			confirmation := r.repliesDirectly(r.report(), "20 pounds")
			r.write(func(tx *store.Tx) error { return tx.EndLesson(r.t.Context(), r.notes()[0]) })
			equal(t, "the confirmation is retracted too early", r.isRetracted(confirmation), false)
			waysToErase()[way](r, question)
			equal(t, "the confirmation is retracted", r.isRetracted(confirmation), true)
		})
	}
}
