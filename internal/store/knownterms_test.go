package store_test

import (
	"fmt"
	"strings"
	"testing"

	"beckon/internal/store"
)

// A few terms are looked up in the index, and many are found by reading the messages.
func TestTheSameTermsAreKnownHoweverManyAreAskedFor(t *testing.T) {
	r := newRig(t)
	for range 50 {
		r.say(r.dana, "the kayak")
	}
	r.add(store.Message{Text: "the raft"}) // The bot's own.
	r.add(store.Message{Group: r.addGroup("Other", "1002@g.us"), Sender: r.dana, Text: "the yacht"})
	r.ask(store.Message{Sender: r.omer, Text: "the dinghy"})

	for _, others := range []int{0, 100} {
		wanted := []string{"raft", "kayak", "yacht", "dinghi"}
		for i := range others {
			wanted = append(wanted, fmt.Sprint("absent", i))
		}
		known, err := r.KnownTerms(r.ctx, r.group, wanted)
		must(t, err)
		expect(t, fmt.Sprint("known among ", len(wanted)), strings.Join(known, " "), "kayak")
	}
}
