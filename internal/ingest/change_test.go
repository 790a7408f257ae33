package ingest

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

func TestDeliveryInAnyOrder(t *testing.T) {
	scenarios{
		"a question that comes twice is queued once": func(r *rig) {
			question := r.decides(chat.Queued, r.message(dana(), "@claude when?"))
			r.decides(noDecision, question)
			r.wantHistory("@claude when?")
			r.wantQuestions(1)
		},
		"an edit before its message keeps the old text out": func(r *rig) {
			original := r.message(dana(), "@claude before")
			r.decides(chat.Queued, r.editOf(original, dana(), "@claude after"))
			r.decides(noDecision, original)
			r.wantHistory("@claude after")
			r.wantQuestions(1)
		},
		"an older edit doesn't undo a newer one": func(r *rig) {
			original := r.decides(chat.NotCalled, r.message(dana(), "first"))
			older := r.editOf(original, dana(), "second")
			r.receive(r.editOf(original, dana(), "third"))
			r.receive(older)
			r.receive(original)
			r.wantHistory("third")
		},
		"a delete before its message keeps it out": func(r *rig) {
			regretted := r.message(dana(), "@claude regretted")
			r.receive(r.deleteOf(regretted, dana()))
			r.decides(noDecision, regretted)
			r.decides(noDecision, r.editOf(regretted, dana(), "@claude reworded"))
			r.wantHistory()
		},
		"another member's early delete keeps nothing out": func(r *rig) {
			kept := r.message(dana(), "kept")
			r.receive(r.deleteOf(kept, omer()))
			r.receive(kept)
			r.wantHistory("kept")
		},
		"a late confirmation of forgetting spares what was written after it": func(r *rig) {
			r.receive(r.message(dana(), "before"))
			r.receive(r.message(dana(), "!forget me"))
			confirmation := r.message(dana(), "!yes")
			deliveredLate := r.message(dana(), "written afterwards")
			deliveredEarly := r.message(dana(), "delivered early")
			r.clock.Advance(3 * time.Minute)
			r.receive(deliveredEarly)
			r.decides(chat.Command, confirmation)
			r.receive(deliveredLate)
			r.wantHistory("delivered early", "written afterwards")
		},
		"a message whose ID is too long is skipped": func(r *rig) {
			message := r.message(dana(), "@claude hello")
			message.ID = strings.Repeat("A", maxIDBytes+1)
			r.decides(noDecision, message)
			r.wantHistory()
		},
	}.run(t)
}

func TestEditsAndDeletes(t *testing.T) {
	scenarios{
		"count from the author, and a delete also from an admin": func(r *rig) {
			r.setRoom(chat.Room{Members: []chat.Participant{{Person: dana(), Admin: true}, {Person: omer()}}})
			kept := r.decides(chat.NotCalled, r.message(dana(), "kept"))
			r.receive(r.deleteOf(kept, omer()))
			r.receive(r.editOf(kept, omer(), "forged"))
			for _, deleter := range []chat.Person{omer(), dana()} {
				r.receive(r.deleteOf(r.decides(chat.NotCalled, r.message(omer(), "gone")), deleter))
			}
			r.wantHistory("kept")
		},
		"call the bot once when a trigger is mended": func(r *rig) {
			question := r.decides(chat.NotCalled, r.message(dana(), "@cluade when?"))
			r.decides(chat.Queued, r.editOf(question, dana(), "@claude when?"))
			for _, text := range []string{"@claude when, please?", "when?", "@claude when?"} {
				r.decides(noDecision, r.editOf(question, dana(), text))
			}
			r.wantQuestions(1)
		},
		"change a reminder three times, and then cancel it": func(r *rig) {
			asked := r.decides(chat.Queued, r.message(dana(), "@claude remind us in 3 days to bake"))
			r.write(func(ctx context.Context, tx *store.Tx) error {
				stored, _, err := tx.FindMessage(ctx, r.group, asked.ID, store.Anyone)
				if err != nil {
					return err
				}
				_, err = tx.AddReminder(ctx, store.Reminder{
					Group: r.group, Message: stored.ID, Lang: phrase.LangEnglish, Due: tx.Now().AddDate(0, 0, 3),
				})
				return err
			})
			for n, want := range []string{"changed", "changed", "changed", "cancelled"} {
				r.receive(r.editOf(asked, dana(), fmt.Sprintf("%s cake number %d", asked.Text, n)))
				r.takeReply(r.address, want)
			}
			r.receive(r.editOf(asked, dana(), asked.Text))
			r.wantNoPosts()
		},
	}.run(t)
}

func TestAMemberWhoOptedOut(t *testing.T) {
	optOut := func(r *rig) {
		r.decides(chat.Command, r.message(dana(), "!opt out"))
		r.takeReply(r.address, "store nothing")
	}
	scenarios{
		"is neither stored nor answered until they opt in": func(r *rig) {
			optOut(r)
			unstored := r.decides(noDecision, r.message(dana(), "ordinary talk"))
			r.decides(chat.OptedOut, r.message(dana(), "@claude a question"))
			r.decides(chat.OptedOut, r.message(dana(), "!help"))
			r.wantNoPosts()

			r.decides(chat.Command, r.message(dana(), "!opt in"))
			r.takeReply(r.address, "again")
			r.decides(noDecision, unstored)
			r.decides(chat.Queued, r.message(dana(), "@claude back"))
			r.wantHistory("!opt out", "@claude back")
		},
		"has a command that comes twice run once": func(r *rig) {
			optOut(r)
			typed := r.decides(chat.Command, r.message(dana(), "!forget me"))
			r.decides(noDecision, typed)
		},
		"erases an earlier message by editing it": func(r *rig) {
			earlier := r.decides(chat.NotCalled, r.message(dana(), "before"))
			optOut(r)
			r.receive(r.editOf(earlier, dana(), "after"))
			r.wantHistory("!opt out")
		},
	}.run(t)
}
