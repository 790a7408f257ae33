package answer

import (
	"testing"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

func TestAMemberWhoMayNoLongerTeachCannotRemoveTheirNote(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.teaches(omer(), "!remember "+gateNote)
	r.rewritesSettings(anyoneTeaches, `notes = "admins"`)
	r.modelUses("DONE", round{"delete_note", `{"id": 1}`})
	for _, text := range []string{"@claude delete the gate code", "!unnote 1", "!remember"} {
		contains(t, r.replyFor(omer(), text).Text, "only admins")
	}
	r.hasNotes(gateNote)
}

func TestAForwardedRequestSavesNoNote(t *testing.T) {
	for name, settings := range map[string]string{"tools": "", "no model": backendNone} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, anyoneTeaches, settings)
			r.modelSavesNote("gate", gateNote)
			forward := func(text string) chat.Message {
				message := r.message(text)
				message.Forwarded = true
				return r.receive(message)
			}
			forward("!remember " + gateNote)
			forward("@claude remember: " + gateNote)
			equal(t, "posts", len(r.run()), 0)

			// An edit that adds the trigger makes a question of it, but the words are still someone else's.
			r.replyToEdit(forward("remember: "+gateNote), "@claude remember: "+gateNote)
			r.hasNotes()
		})
	}
}

func TestANameInANotificationDoesNotOwnAnAccountsNote(t *testing.T) {
	r := newRig(t, anyoneTeaches, backendNone)
	r.teaches(teacher(), "!remember "+gateNote)
	fromPhone := r.message("@claude forget the gate code")
	fromPhone.Source = chat.SourcePhone
	r.receive(fromPhone)
	contains(t, r.onlyPost().Text, asksForYes)
	r.hasNotes(gateNote)
}

func TestRememberSavesNothingDuringAnErasure(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	source := r.storedIn(r.saysAs(omer(), gateNote))
	r.write(func(tx *store.Tx) error { return tx.Forget(t.Context(), source.Group, source.Sender.ID, tx.Now()) })
	contains(t, r.replyFor(teacher(), "!remember hall: 1111").Text, phrase.English().Apology)
	r.hasNotes()
}

func TestAYesToRemovingANoteThatWasReplacedRemovesNothing(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.teaches(teacher(), "!remember gate: 4821")
	question := r.replyFor(omer(), "!unnote gate")
	r.teaches(teacher(), "!remember gate: 2222")
	contains(t, r.replyToAnswer(question, omer(), "yes"), "changed since I asked")
	r.hasNotes("2222")
}

func TestRememberRefusesTheBotsOwnSecret(t *testing.T) {
	const ownSecret = "quietly-purple-walrus"
	r := newRig(t, anyoneTeaches)
	r.inbox.Secrets = func() []string { return []string{ownSecret} }
	contains(t, r.replyFor(teacher(), "!remember the word is "+ownSecret).Text, "credential")
	r.changesAs(r.teaches(teacher(), "!remember the word is tulip"), chat.Edit, "!remember the word is "+ownSecret)
	r.hasNotes()
}

func TestANoteGoesWithTheAnnouncementThatItWasMadeFrom(t *testing.T) {
	for _, name := range []string{"deleted", "edited", "forgotten", "expired"} {
		t.Run(name, func(t *testing.T) {
			r := newCommunityRig(t, anyoneTeaches)
			announcement := r.broadcastsGateCode()
			r.modelSavesNote("Gate", gateAnnouncement)
			question := r.replyFor(teacher(), "@claude remember what was announced")
			contains(t, r.replyToAnswer(question, teacher(), "yes"), "Note saved.")

			waysToLoseAnAnnouncement()[name](r, announcement)
			if name == "expired" {
				r.hasNotes(gateAnnouncement)
				r.changesAnnouncement(announcement, chat.Delete, "")
			}
			contains(t, r.onlyPost().Text, noticeOfRemoval)
			r.hasNotes()
			lacks(t, r.clubHistory(), gateCode)
		})
	}
}
