package answer

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/model"
	"beckon/internal/recall"
)

// olderMessages is the part of the last prompt that has the older messages.
func (r *rig) olderMessages() string {
	_, rest, _ := strings.Cut(r.lastPrompt(), "<older_messages>\n")
	older, _, _ := strings.Cut(rest, "</older_messages>")
	return older
}

// smallTalk sets a message apart from the next, so that neither is the other's neighbour.
func (r *rig) smallTalk() {
	for range 7 {
		r.saysAs(owner(), "lovely weather")
	}
}

func TestHitsAreAddedUntilRecallTokensAreUsed(t *testing.T) {
	r := newRig(t, "context_messages = 0", "recall_tokens = 4000")
	for i := range 100 {
		r.says(fmt.Sprint("tomatoes, batch ", i))
		r.clock.Advance(24 * time.Hour)
		r.says("something else")
		r.clock.Advance(24 * time.Hour)
	}
	r.says("@claude how are the tomatoes?")
	r.run()
	if tokens := model.Tokens(r.olderMessages()); tokens < 3800 || tokens > 4000 {
		t.Errorf("the older messages have %d tokens, want nearly 4000", tokens)
	}
	lacks(t, r.olderMessages(), "something else")
	lacks(t, r.olderMessages(), "…")

	r.says("@claude any zebras?")
	r.run()
	equal(t, "older messages for a question that matches none", r.olderMessages(), "")
}

// corrections are the ways of correcting "the gate code is 4471" without a word of the question.
func corrections() map[string]func(r *rig, fact chat.Message) {
	return map[string]func(*rig, chat.Message){
		"a late reply": func(r *rig, fact chat.Message) {
			r.clock.Advance(90 * 24 * time.Hour)
			reply := r.message("it is 9902 now")
			reply.Sender = omer()
			reply.Quote = chat.Ref{ID: fact.ID, Author: fact.Sender}
			r.receive(reply)
		},
		"the sender's follow-up": func(r *rig, _ chat.Message) { r.says("sorry, 9902") },
		"the old value": func(r *rig, _ chat.Message) {
			r.clock.Advance(90 * 24 * time.Hour)
			r.saysAs(omer(), "4471 no longer works, use 9902")
		},
	}
}

func TestACorrectionIsShownWithTheFactThatItCorrects(t *testing.T) {
	for name, correct := range corrections() {
		for _, window := range []int{4096, 131072} {
			t.Run(fmt.Sprint(name, " in ", window), func(t *testing.T) {
				r := newRig(t, "[model]", fmt.Sprint("context_tokens = ", window))
				fact := r.says("the gate code is 4471")
				r.smallTalk()
				correct(r, fact)
				r.smallTalk()
				r.chatter()
				r.says("@claude what is the gate code?")
				r.run()
				contains(t, r.olderMessages(), "is 4471")
				contains(t, r.olderMessages(), "9902")
			})
		}
	}
}

func TestASearchShowsACorrectionWithTheFactThatItCorrects(t *testing.T) {
	for name, correct := range corrections() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "context_messages = 0", "recall_tokens = 0")
			fact := r.says("the gate code is 4471")
			r.smallTalk()
			correct(r, fact)
			contains(t, r.resultOf("search_history", `{"queries": ["gate code"]}`).Text, "9902")
		})
	}
}

func TestWithoutAModelAFactIsQuotedWithItsCorrection(t *testing.T) {
	for name, correct := range corrections() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "[model]", `backend = "none"`)
			fact := r.says("the gate code is 4471")
			r.smallTalk()
			correct(r, fact)
			r.says("@claude what is the gate code?")
			lines := strings.Split(r.onlyPost().Text, "\n")
			contains(t, lines[1], "is 4471")
			contains(t, lines[2], "9902")
		})
	}
}

// countingEmbedder counts the searches, each of which asks it for its question's vector.
type countingEmbedder struct{ searches int }

func (*countingEmbedder) Model() string { return "counting" }

func (*countingEmbedder) Messages(context.Context, []string) ([][]float32, error) { return nil, nil }

func (e *countingEmbedder) Question(context.Context, string) ([]float32, error) {
	e.searches++
	return []float32{1}, nil
}

func TestAHistoryIsSearchedOnlyIfItIsNotShownWhole(t *testing.T) {
	r := newRig(t, "context_messages = 0", "recall_tokens = 500")
	embedder := &countingEmbedder{}
	r.Recall.Meaning = &recall.Meaning{Embedder: embedder, Log: r.Log}
	r.says("the spare key is with Ilana")
	r.says("@claude where is the spare key?")
	r.run()
	contains(t, r.olderMessages(), "Ilana")
	equal(t, "searches", embedder.searches, 0)

	// The history still has few messages, but they are too long.
	r.says(strings.Repeat("la ", 400))
	r.says("@claude where is the spare key?")
	r.run()
	contains(t, r.olderMessages(), "Ilana")
	equal(t, "searches", embedder.searches, 1)
}

func TestWithoutAModelThanksAreNotQuotedAsACorrection(t *testing.T) {
	r := newRig(t, "[model]", `backend = "none"`)
	fact := r.says("the gate code is 4471")
	// Two more matches take the other places of the hits, so a reply can only be quoted as a follow-up.
	r.smallTalk()
	r.says("the gate has a code")
	r.smallTalk()
	r.says("a code opens the gate")
	r.smallTalk()
	for _, text := range []string{"ask Ilana for the new one", "thanks!", "muchas gracias"} {
		reply := r.message(text)
		reply.Sender = omer()
		reply.Quote = chat.Ref{ID: fact.ID, Author: fact.Sender}
		r.receive(reply)
	}
	r.says("@claude what is the gate code?")
	quotes := r.onlyPost().Text
	contains(t, quotes, "ask Ilana")
	lacks(t, quotes, "thanks")
	lacks(t, quotes, "gracias")
}
