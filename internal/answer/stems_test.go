package answer

import (
	"fmt"
	"strings"
	"testing"

	"beckon/internal/chat"
)

// A search takes "casa" (house) and "caso" (case) for forms of one word. What is erased with a message must not.

func TestASharedStemDoesNotTieArgumentsToAMessage(t *testing.T) {
	for text, staysRecorded := range map[string]bool{"caso": true, "casa": false} {
		t.Run(text, func(t *testing.T) {
			r := newRig(t)
			said := r.saysAs(omer(), text)
			r.resultOf("search_history", `{"queries": ["casa"]}`)
			r.changesAs(said, chat.Delete, "")
			equal(t, "the query is recorded", strings.Contains(r.recordedUses(), "casa"), staysRecorded)
		})
	}
}

func TestASharedStemDoesNotPassAFilesWordOffAsTheAskers(t *testing.T) {
	r := newRig(t)
	file := r.sends(chat.KindDocument, []byte("port"), "note.txt")
	r.modelUses("DONE", round{"open_attachment", fmt.Sprintf(`{"message": %d}`, r.idOf(file))},
		round{"set_reminder", `{"text": "port", "at": "2027-03-25T10:00"}`})
	// A search finds "port" for "porta" (door).
	r.says("@claude porta")
	r.run()
	equal(t, "reminders", len(r.reminders()), 1)
	r.changes(file, chat.Delete, "")
	equal(t, "reminders once the file is deleted", len(r.reminders()), 0)
}

func TestASharedStemDoesNotKeepTheSourcesOfAReplacedSubject(t *testing.T) {
	r := newRig(t)
	source := r.saysAs(omer(), "caso 0525550199")
	r.modelUses("DONE", round{"set_reminder", `{"text": "caso 0525550199", "at": "2027-03-25T10:00"}`})
	r.says("@claude ping me about that")
	r.run()
	r.modelUses("DONE", round{"change_reminder", `{"id": 1, "text": "casa"}`})
	r.says("@claude make it casa")
	r.run()
	r.changesAs(source, chat.Delete, "")
	equal(t, "reminders", len(r.reminders()), 1)
}
