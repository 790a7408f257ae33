package openai

import (
	"encoding/json"
	"slices"
	"testing"
)

// A server rejects the next request unless each call that goes back has its own ID and an object for arguments.
func FuzzAnyToolCallsGoBackWellFormed(f *testing.F) {
	f.Add(`{"content": null, "tool_calls": [{"id": "a", "function": {"name": "f", "arguments": "{\"x\": 1}"}}]}`)
	f.Add(`{"content": [{"type": "text", "text": "hm"}], "tool_calls": [{"id": 1, "function": {"arguments": {"x": 1}}}, null]}`)
	f.Add(`{"reasoning": "r", "tool_calls": [{"id": "call00001", "function": {"arguments": "{"}}, {"id": "call00001"}]}`)
	f.Add(`{"Tool_Calls": [{}, null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var written assistantMessage
		if json.Unmarshal([]byte(text), &written) != nil || len(written.ToolCalls) == 0 {
			t.Skip()
		}
		first := newRound(written, nil)
		second := newRound(written, []round{first})
		var ids []string
		for _, r := range []round{first, second} {
			var calls []json.RawMessage
			if err := json.Unmarshal(objectOf(r.assistant)["tool_calls"], &calls); err != nil {
				t.Fatalf("%s has no list of calls: %v", r.assistant, err)
			}
			if len(calls) != len(written.uses()) {
				t.Fatalf("%d uses went back as %s", len(written.uses()), r.assistant)
			}
			for i, raw := range calls {
				call := objectOf(raw)
				id := stringIn(t, call["id"])
				if id == "" || id != r.callIDs[i] || slices.Contains(ids, id) {
					t.Errorf("the ID %q is missing, repeated or not its result's, in %s", id, r.assistant)
				}
				ids = append(ids, id)
				var arguments map[string]json.RawMessage
				err := json.Unmarshal([]byte(stringIn(t, objectOf(call["function"])["arguments"])), &arguments)
				if err != nil || arguments == nil {
					t.Errorf("the arguments of %s are no object", raw)
				}
			}
		}
	})
}

func stringIn(t *testing.T, raw json.RawMessage) string {
	t.Helper()
	var text string
	if err := json.Unmarshal(raw, &text); err != nil {
		t.Fatalf("%s is no string: %v", raw, err)
	}
	return text
}
