package store_test

import (
	"errors"
	"testing"

	"beckon/internal/store"
)

func TestASummaryOfChangedMessagesIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	changes := map[string]func(m store.Message){
		"an edit":    func(m store.Message) { r.edit(m, "we meet at nine") },
		"a deletion": r.delete,
		"an edit that is undone": func(m store.Message) {
			r.edit(m, "we meet at nine")
			r.edit(m, m.Text)
		},
		"a forgetting":   func(m store.Message) { r.forget(m.Sender.ID) },
		"a late arrival": func(m store.Message) { r.add(store.Message{Sender: r.omer, Time: m.Time}) },
	}
	for name, change := range changes {
		read := []store.Message{r.say(r.omer, "when?"), r.say(r.dana, "we meet at eight"), r.say(r.omer, "fine")}
		change(read[1])

		for _, kind := range []store.SummaryKind{store.SummaryStage, store.SummaryRolling, store.SummaryDigest} {
			if err := r.addSummary(r.summaryOf(kind, read...)); !errors.Is(err, store.ErrSummaryOutdated) {
				t.Errorf("after %s, a summary of kind %s gave %v", name, kind, err)
			}
		}
		post := store.Post{Cause: name, Kind: store.PostAnswer, Summarises: r.summaryOf("", read...)}
		err := r.Write(r.ctx, func(tx *store.Tx) error { return tx.AddPost(r.ctx, post, r.Now()) })
		if !errors.Is(err, store.ErrSummaryOutdated) {
			t.Errorf("after %s, a post of the summary gave %v", name, err)
		}
	}
	expect(t, "summaries", r.count("summaries"), 0)
	expect(t, "posts", r.count("outbox"), 0)
}

func TestChangesOutsideItsMessagesLeaveASummaryValid(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	before := r.say(r.dana, "hello")
	first := r.say(r.omer, "when?")
	fromBot := r.say(store.Member{}, "I don't know")
	last := r.say(r.dana, "at eight")
	after := r.say(r.omer, "fine")
	r.delete(before)
	r.delete(fromBot)
	r.edit(after, "good")

	must(t, r.addSummary(r.summaryOf(store.SummaryRolling, first)))
	must(t, r.addSummary(r.summaryOf(store.SummaryRolling, first, last)))
	rolling, _, err := r.RollingSummary(r.ctx, r.group)
	must(t, err)
	expect(t, "messages in the running summary", rolling.Count, 2)
	r.queue(store.Post{Cause: "catch-up", Summarises: r.summaryOf("", first, last)})
	expect(t, "the posts", r.drain(), "catch-up")
}
