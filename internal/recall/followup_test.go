package recall_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"beckon/internal/recall"
	"beckon/internal/store"
)

// followUpsOf returns the texts of a message's follow-ups. A "!" is put before those that look like corrections.
func (r *room) followUpsOf(q recall.Query, hit store.Message) []string {
	r.Helper()
	found, err := r.FollowUps(r.Context(), q, []store.Message{hit})
	r.must(err)
	var texts []string
	for _, followUp := range found[0] {
		if followUp.LooksLikeCorrection {
			followUp.Text = "!" + followUp.Text
		}
		texts = append(texts, followUp.Text)
	}
	return texts
}

func (r *room) wantFollowUps(q recall.Query, hit store.Message, want ...string) {
	r.Helper()
	if got := r.followUpsOf(q, hit); !slices.Equal(got, want) {
		r.Errorf("the follow-ups of %q are %q, want %q", hit.Text, got, want)
	}
}

func (r *room) saysQuoting(quoted store.Message, sender, text string) (m store.Message) {
	r.write(func(tx *store.Tx) error {
		m = r.compose(tx, sender, text)
		m.Quoted = quoted.ID
		m = r.add(tx, m)
		return nil
	})
	return m
}

func TestALateReplyIsAFollowUpAndACorrectionOutranksThanks(t *testing.T) {
	r := newRoom(t)
	fact := r.says("Dana", "dinner is on Friday at 7")
	r.daysPass(40)
	r.saysQuoting(fact, "Omer", "make that 8")
	for i := range 10 {
		r.saysQuoting(fact, fmt.Sprint("Guest ", i), "thanks")
	}
	r.wantFollowUps(r.query(""), fact, "!make that 8", "thanks", "thanks")
}

func TestTheSendersOwnNextMessagesAreFollowUpsForHalfAnHour(t *testing.T) {
	for _, correction := range []string{"*Saturday", "שבת*", "sorry, 8"} {
		r := newRoom(t)
		fact := r.says("Dana", "dinner is on Friday at 7")
		r.repeats(5, "Omer", func(int) string { return "lovely" })
		r.says("Dana", "bring *wine*")
		r.says("Dana", "and bread")
		r.says("Dana", correction)
		r.now = r.now.Add(time.Hour)
		r.says("Dana", "*soup")
		r.wantFollowUps(r.query(""), fact, "!"+correction, "bring *wine*")
	}
}

func TestOnlyLaterMessagesWithARareWordAreFollowUps(t *testing.T) {
	r := newRoom(t)
	r.says("Noa", "Larisa is nice")
	fact := r.says("Dana", "piano is with Larisa on Mondays")
	r.repeats(5, "Omer", func(int) string { return "I hate Mondays" })
	r.says("Noa", "Larisa moved it to Wednesdays")
	r.wantFollowUps(r.query(""), fact, "Larisa moved it to Wednesdays")
}

func TestACorrectionOfACorrectionIsFollowed(t *testing.T) {
	r := newRoom(t)
	fact := r.says("Dana", "the gate code is 4471")
	r.repeats(8, "Omer", func(int) string { return "4471 worked" })
	r.daysPass(30)
	r.says("Noa", "4471 no longer works, use 9902")
	r.says("Noa", "good night")
	r.daysPass(30)
	r.says("Omer", "вместо 9902 теперь 3318")
	r.wantFollowUps(r.query(""), fact,
		"!4471 no longer works, use 9902", "!вместо 9902 теперь 3318", "4471 worked")
}

func TestFollowUpsKeepToTheScopeOfTheSearch(t *testing.T) {
	r := newRoom(t)
	fact := r.says("Dana", "the gate code is 4471")
	own := r.says("Dana", "sorry, 4417")
	r.saysQuoting(fact, "", "the bot says 5000")
	other := r.another("Other")
	other.saysQuoting(fact, "Dana", "4471 elsewhere is 6000")
	r.daysPass(2)
	reply := r.saysQuoting(fact, "Omer", "now 7000")
	r.daysPass(2)
	sharer := r.says("Noa", "4471 became 8000")
	r.wantFollowUps(r.query(""), fact, "!now 7000", "!sorry, 4417", "!4471 became 8000")

	q := r.query("")
	q.Senders = append(q.Senders, own.Sender.ID)
	r.wantFollowUps(q, fact, "!sorry, 4417")

	q = r.query("")
	q.Until = reply.Time
	r.wantFollowUps(q, fact, "!sorry, 4417")

	q = r.query("")
	q.Question = sharer.ID
	r.wantFollowUps(q, fact, "!now 7000", "!sorry, 4417")

	r.write(func(tx *store.Tx) error { return tx.MarkCommand(r.Context(), reply.ID) })
	q.WithCalls = true
	r.wantFollowUps(q, fact, "!sorry, 4417")
}

func TestAnUnfinishedImportHasNoFollowUps(t *testing.T) {
	r := newRoom(t)
	fact := r.says("Dana", "the gate code is 4471")
	var unfinished store.ImportID
	r.write(func(tx *store.Tx) (err error) {
		unfinished, err = tx.BeginImport(r.Context(), r.group, r.now, r.now)
		r.must(err)
		_, err = tx.AddImported(r.Context(), unfinished, r.compose(tx, "Dana", "not 4471 but 4417"))
		return err
	})
	r.wantFollowUps(r.query(""), fact)
	r.write(func(tx *store.Tx) error { return tx.PublishImport(r.Context(), unfinished) })
	r.wantFollowUps(r.query(""), fact, "!not 4471 but 4417")
}
