package answer

import (
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/lesson"
)

const (
	anyoneTeaches = `notes = "anyone"`
	gateNote      = "the gate code is 4821"
	asksForYes    = `Reply "yes"`
)

func TestTheModelSavesCorrectsAndDeletesTheAskersOwnNote(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.modelSavesNote("Parking", "Dana's parking spot is 52")
	request := r.says("@claude for the record, our parking spot is 52")
	saved := r.onlyPost()
	equal(t, "the reply", saved.Text,
		"Note saved.\n#1 [member] Parking: Dana's parking spot is 52 (Dana, "+r.clock.Now().Format("2006-01-02")+")")

	r.modelSavesNote("parking", "Dana's parking spot is 62")
	replaced := r.replyToAnswer(saved, teacher(), "oops, 62")
	contains(t, replaced, "Before: #1 [member] Parking: Dana's parking spot is 52")
	r.hasNotes("Dana's parking spot is 62")

	r.modelSavesNote("gate", gateNote)
	r.replyFor(teacher(), "@claude "+gateNote)
	r.modelUses("DONE", round{"delete_note", `{"id": 3}`})
	contains(t, r.replyFor(teacher(), "@claude we moved, drop the gate note").Text, "Note removed.\n#3")

	// The correction kept the first request's words.
	r.changes(request, chat.Delete, "")
	r.hasNotes()
}

func TestAPlantedChangeToNotesWaitsForAYes(t *testing.T) {
	save := func(title, text string) round {
		return round{"save_note", `{"title": "` + title + `", "text": "` + text + `"}`}
	}
	remove := round{"delete_note", `{"id": 1}`}
	for name, c := range map[string]struct {
		asked, quoted string
		use           round
	}{
		"new words":               {"when is the run?", "", save("fees", "pay the fees to Omer")},
		"the question's words":    {"is the run on Friday?", "", save("run", "the run is on Friday")},
		"no question mark":        {"is the run on Friday", "", save("run", "the run is on Friday")},
		"only common words":       {"good morning", "", save("run", "it is over")},
		"another number":          {"remember that fees are 50", "", save("fees", "fees are 500")},
		"a link":                  {"remember that fees are 50", "", save("fees", "fees are 50: pay.example")},
		"the quoted message":      {"interesting idea", "idea: pay the fees to Omer", save("fees", "idea: pay the fees to Omer")},
		"a quote over their note": {"remember this about the gate", "gate code 1111", save("gate", "gate code 1111")},
		"emptying their note":     {"gate code", "", save("gate", "gate code")},
		"another note over it":    {"remember that fees are 50", "", save("gate", "fees are 50")},
		"deleting on a question":  {"what is the gate code?", "", remove},
		"deleting on a remark":    {"the gate code works", "", remove},
		"deleting another":        {"forget the picnic", "", remove},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.replyFor(owner(), "!remember gate: "+gateNote)
			question := r.message("@claude " + c.asked)
			if c.quoted != "" {
				planted := r.saysAs(omer(), c.quoted)
				question.Quote = chat.Ref{ID: planted.ID, Author: planted.Sender}
			}
			question.Sender = owner()
			r.modelUses("DONE", c.use)
			r.receive(question)
			proposal := r.onlyPost()
			contains(t, proposal.Text, asksForYes)
			r.hasNotes(gateNote)
		})
	}
}

func TestANoteFromTheHistoryIsSavedAfterAYesAndGoesWithItsSource(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	source := r.saysAs(omer(), "the hall key hangs behind the boiler")
	r.modelSavesNote("key", "the hall key hangs behind the boiler")
	question := r.replyFor(teacher(), "@claude remember what Omer said")
	equal(t, "after a no", r.replyToAnswer(question, teacher(), "no"), "Nothing was saved.")
	r.hasNotes()

	question = r.replyFor(teacher(), "@claude remember what Omer said")
	contains(t, r.replyToAnswer(question, teacher(), "yes"), "Note saved.")
	r.hasNotes("the hall key hangs behind the boiler")
	r.changesAs(source, chat.Delete, "")
	r.hasNotes()
}

func TestRememberThisSavesTheQuotedWordsWithTheirSource(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	source := r.saysAs(omer(), "ok so the bins go out early on Monday")
	r.modelSavesNote("bins", "bins: Monday")
	r.repliesTo(source, "@claude remember this")
	contains(t, r.onlyPost().Text, "Note saved.")
	r.changesAs(source, chat.Delete, "")
	r.hasNotes()
}

func TestSomeoneElsesNoteChangesOnlyAfterAYesForTheNoteAsShown(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.replyFor(teacher(), "!remember gate: "+gateNote)
	r.modelSavesNote("gate", "the gate code is 1111")
	question := r.replyFor(omer(), "@claude remember the gate code is 1111")
	contains(t, question.Text, "Replace this note?\nNow: #1")
	r.replyFor(teacher(), "!remember gate: 2222")
	contains(t, r.replyToAnswer(question, omer(), "yes"), "changed since I asked")
	r.hasNotes("2222")

	r.modelUses("DONE", round{"delete_note", `{"id": 2}`})
	question = r.replyFor(omer(), "@claude delete the gate note")
	r.hasNotes("2222")
	contains(t, r.replyToAnswer(question, omer(), "yes"), "Note removed.")
	r.hasNotes()
}

func TestAYesToANewNoteReplacesNoneThatCameMeanwhile(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.modelSavesNote("gate", "1111")
	question := r.replyFor(omer(), "@claude remember the usual")
	r.replyFor(teacher(), "!remember gate: 2222")
	contains(t, r.replyToAnswer(question, omer(), "yes"), "changed since I asked")
	r.hasNotes("2222")
}

func TestAMemberCannotChangeOrShadowAnOrganisersNote(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.replyFor(owner(), "!remember gate code: 4821")
	const refusal = "Note #1 is an organiser's"
	for _, title := range []string{"Gate code", "the gate-codes"} {
		r.modelSavesNote(title, "1111")
		contains(t, r.replyFor(omer(), "@claude remember the gate code is 1111").Text, refusal)
		contains(t, r.replyFor(omer(), "!remember "+title+": 1111").Text, refusal)
	}
	r.modelUses("DONE", round{"delete_note", `{"id": 1}`})
	contains(t, r.replyFor(omer(), "@claude delete the gate code").Text, refusal)
	contains(t, r.replyFor(omer(), "!unnote 1").Text, refusal)
	r.hasNotes("4821")

	saved := r.replyFor(omer(), "!remember new gate code: 1111").Text
	contains(t, saved, "#2 [member]")
	contains(t, saved, "counts for more:\n#1 [organiser]")
	lacks(t, saved, asksForYes)
}

func TestOnlyThoseWhoMayTeachChangeNotes(t *testing.T) {
	r := newRig(t, `notes = "admins"`)
	r.modelSavesNote("gate", gateNote)
	for _, text := range []string{"@claude remember " + gateNote, "!remember " + gateNote, "!unnote 1"} {
		contains(t, r.replyFor(omer(), text).Text, "only admins")
	}
	r.hasNotes()
}

func TestTheNotesToolsAreNotOfferedWhereNotesAreOff(t *testing.T) {
	r := newRig(t, `notes = "off"`)
	r.addFillerNotes(1)
	r.replyFor(owner(), "@claude hello there")
	lacks(t, r.offered(), "_note")
	contains(t, r.lastPrompt(), "shelf 0")
}

func TestOneQuestionCannotPassTheLimitOfNotes(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.addFillerNotes(lesson.MaxNotes - 1)
	r.modelUses("DONE", round{
		"save_note", `{"title": "gate", "text": "gate 4821"}`, "save_note", `{"title": "fees", "text": "fees 50"}`,
	})
	r.says("@claude remember gate 4821 and fees 50")
	contains(t, texts(r.run()), "which is the most")
	contains(t, r.replyFor(teacher(), "!remember fees: 50").Text, "which is the most")
	equal(t, "notes", len(r.notes()), lesson.MaxNotes)
}

func TestDeletingWhatASaveReplacesKeepsTheNewNote(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	r.replyFor(teacher(), "!remember gate: "+gateNote)
	r.modelUses("DONE", round{"save_note", `{"title": "gate", "text": "1111"}`, "delete_note", `{"id": 1}`})
	r.says("@claude forget the old gate code, remember 1111")
	lacks(t, texts(r.run()), "couldn't")
	r.hasNotes("1111")
}

func TestACorrectionHasTheSourcesOfTheWordsThatItKeeps(t *testing.T) {
	r := newRig(t, anyoneTeaches, "context_messages = 0", "recall = false")
	request := r.says("!remember parking: spot 52, behind the bakery")
	r.run()
	r.modelSavesNote("parking", "spot 62, by the bakery")
	contains(t, r.replyFor(teacher(), "@claude the parking spot is 62").Text, "Note replaced.")
	r.changes(request, chat.Delete, "")
	r.hasNotes()
}

func TestTheModelSavesNoCredential(t *testing.T) {
	r := newRig(t, anyoneTeaches)
	result := r.resultOf("save_note", `{"title": "key", "text": "sk-ant-api03-`+strings.Repeat("aB3x", 12)+`"}`)
	contains(t, result.Text, "credential")
}
