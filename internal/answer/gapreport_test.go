package answer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/gap"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

func TestOwnersGetNewGapsOnceADay(t *testing.T) {
	r := newGapRig(t)
	r.asksInVain(omer(), "what is the fee?")
	equal(t, "posts at once", len(r.reportsAfter(time.Minute)), 0)
	report := r.report()
	equal(t, "chat", report.Chat, chat.PhoneAddress(owner().Phone))
	contains(t, report.Text, "#1 Book club, asked by 1\n> what is the fee?")

	r.asksInVain(omer(), "where is the boathouse?")
	equal(t, "posts on the same day", len(r.reportsAfter(23*time.Hour)), 0)
	next := texts(r.reportsAfter(time.Hour))
	contains(t, next, "#2 Book club")
	lacks(t, next, "fee")
	equal(t, "posts with nothing new", len(r.reportsAfter(24*time.Hour)), 0)
}

func TestAReportOfGapsWaits(t *testing.T) {
	setOff := func(r *rig, until time.Time) {
		r.write(func(tx *store.Tx) error { return tx.SetOffUntil(r.t.Context(), r.group(), until) })
	}
	setLink := func(r *rig, status chat.LinkStatus) {
		r.write(func(tx *store.Tx) error { return tx.SetLinkStatus(r.t.Context(), status, tx.Now()) })
	}
	for name, c := range map[string]struct{ begin, end func(*rig) }{
		"in quiet hours": {
			func(r *rig) { r.clock.Advance(8 * time.Hour) }, func(r *rig) { r.clock.Advance(9 * time.Hour) },
		},
		"while off": {func(r *rig) { setOff(r, store.Forever()) }, func(r *rig) { setOff(r, time.Time{}) }},
		"without a link": {
			func(r *rig) { setLink(r, chat.LinkStatus{}) },
			func(r *rig) { setLink(r, chat.LinkStatus{State: chat.LinkConnected}) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newGapRig(t)
			r.asksInVain(omer(), "what is the fee?")
			c.begin(r)
			equal(t, "posts", len(r.reportsAfter(10*time.Minute)), 0)
			c.end(r)
			contains(t, r.report().Text, "fee")
		})
	}
}

func TestTheGapsOfAReportThatWasNeverSentAreInTheNext(t *testing.T) {
	r := newGapRig(t)
	erased := r.asksInVain(omer(), "where is the boathouse?")
	r.asksInVain(omer(), "what is the fee?")
	r.queueReportAfter(10 * time.Minute)
	r.changesAs(erased, chat.Delete, "")
	equal(t, "posts", len(r.run()), 0)
	next := texts(r.reportsAfter(24 * time.Hour))
	contains(t, next, "fee")
	lacks(t, next, "boathouse")
}

func TestAReportOfGapsIsBounded(t *testing.T) {
	r := newGapRig(t)
	for i := range gap.MaxListed + 1 {
		r.asksInVain(chat.Person{LID: fmt.Sprint(700 + i)}, fmt.Sprintf("where is locker %d?", 100+i))
	}
	report := r.report().Text
	equal(t, "listed", strings.Count(report, "locker"), gap.MaxListed)
	contains(t, report, "And 1 more")
	equal(t, "listed next", strings.Count(texts(r.reportsAfter(24*time.Hour)), "locker"), 1)
}

func TestAnOwnersReplyAnswersTheGapsThatItNames(t *testing.T) {
	r := newGapRig(t)
	r.asksInVain(omer(), "what is the fee?")
	r.asksInVain(omer(), "where is the boathouse?")
	r.alsoListsFamily("@claude when is dinner?")
	r.run()
	report := r.report()

	which := r.repliesDirectly(report, "2 pounds")
	contains(t, which.Text, "Which question is that for? I saved nothing. The numbers here are #1, #2, #3.")
	equal(t, "notes", r.notesOf(store.AllGroups), "")

	confirmation := r.repliesDirectly(which, "1: 2 pounds\n2: dismiss\n#3 dinner is at 7:30").Text
	contains(t, confirmation, "Question 1 is answered, with this note in Book club")
	contains(t, confirmation, "Question 2 is dropped")
	contains(t, confirmation, "Question 3 is answered, with this note in Family")
	equal(t, "gaps", r.openGaps(), "")
	equal(t, "the club's notes", r.notesOf(r.group()), "fee? | 2 pounds")
	contains(t, r.repliesDirectly(report, "1: 3 pounds").Text, "Question 1 isn't waiting")

	r.says("@claude how much are the fees?")
	contains(t, r.onlyPost().Text, "2 pounds")
	r.says("@claude when is dinner?")
	lacks(t, r.onlyPost().Text, "7:30")
}

func TestRepliesThatAnswerNoGap(t *testing.T) {
	r := newGapRig(t)
	r.asksInVain(omer(), "what is the fee?")
	list := r.asksDirectly("!gaps")
	for _, text := range []string{"thanks", "who asked that?", "!dismis 1"} {
		reply := r.toBot(text)
		reply.Quote = chat.Ref{ID: list.ID}
		r.receive(reply)
		r.run()
	}
	r.answers(list, omer(), "1: it is free")
	r.run()
	contains(t, r.repliesDirectly(list, "sk-ant-api03-"+strings.Repeat("aB3x", 20)).Text, phrase.English().Notes.Unfit)
	contains(t, r.repliesDirectly(list, strings.Repeat("long ", 300)).Text, "at most 1000 characters")
	equal(t, "notes", r.notesOf(r.group()), "")
	equal(t, "gaps", r.openGaps(), "1 by 1: what is the fee?")
}

func TestAnAnswerToAGapReplacesNoNote(t *testing.T) {
	r := newGapRig(t)
	r.asksDirectly("!remember fee?: the fee is 15")
	r.says("@claude what is the fee?")
	r.reactsTo(r.onlyPost(), omer(), "👎")
	confirmation := r.repliesDirectly(r.report(), "the fee is 20").Text
	contains(t, confirmation, "To remove it, write !unnote Book club: 1")
	equal(t, "notes", r.notesOf(r.group()), "fee? | the fee is 15\nfee? (2) | the fee is 20")
	r.asksDirectly("!unnote Book club: 1")
	r.asksDirectly("!unnote Book club: 2")
	equal(t, "notes", r.notesOf(r.group()), "")
}
