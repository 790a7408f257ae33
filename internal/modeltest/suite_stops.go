package modeltest

import (
	"testing"

	"beckon/internal/model"
)

// stops checks that half an answer never passes for a whole one, whichever server's reason comes with it.
func (s Suite) stops(t *testing.T) {
	const half = "The gate code is 47"
	for stop, cutOff := range map[Stop]bool{"eos": false, "model_length": true, "something_new": true} {
		s.run(t, "stop "+string(stop), func(t *trial) {
			t.server.Always(Reply{Text: half, Stop: stop})
			if reply := t.answer(); reply.Text != half || reply.CutOff != cutOff {
				t.Errorf("got %+v", reply)
			}
		})
	}
	for stop, fault := range map[Stop]model.Fault{"RECITATION": model.FaultRefusal, "abort": model.FaultUnavailable} {
		s.run(t, "stop "+string(stop), func(t *trial) {
			t.server.Always(Reply{Text: half, Stop: stop})
			reply, err := t.ask(suitePrompt)
			WantFault(t, err, fault, "")
			if reply.Text != "" || reply.Usage.InputTokens != InputTokens*len(t.server.Requests()) {
				t.Errorf("%d requests gave %+v", len(t.server.Requests()), reply)
			}
		})
	}
	s.run(t, "cut off while thinking", func(t *trial) {
		t.server.Always(Reply{Thinking: "Hm.", Stop: MaxTokens})
		_, err := t.ask(suitePrompt)
		WantFault(t, err, model.FaultEmpty, "model.effort")
	})
}

// answer makes a call that must succeed.
func (t *trial) answer() model.Reply {
	t.Helper()
	reply, err := t.ask(suitePrompt)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}
