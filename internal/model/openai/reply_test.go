package openai

import (
	"strings"
	"testing"

	"beckon/internal/model"
	"beckon/internal/modeltest"
)

// halfAnswer is a response whose choice has these fields besides its message.
func halfAnswer(fields string) string {
	return `{"choices":[{"message":{"content":"The gate code is 47"},` + fields + `}],"usage":{"prompt_tokens":7}}`
}

func answer(t *testing.T, backend *Backend) model.Reply {
	t.Helper()
	reply, err := ask(t, backend)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestAPassingErrorInsideASuccessIsTriedAgainAndItsUsageCounted(t *testing.T) {
	for body, wasted := range map[string]int{
		`{"error":{"code":429,"message":"Too many requests this minute"}}`: 0,
		`{"error":{"code":"503"}}`:                                           0,
		`{"error":{"code":1234,"message":"upstream failed"}}`:                0,
		`{"error":"upstream failed","usage":{"prompt_tokens":7}}`:            7,
		halfAnswer(`"finish_reason":"error","error":{"code":502}`):           7,
		halfAnswer(`"finish_reason":"stop","error":{"code":"server_error"}`): 7,
		halfAnswer(`"finish_reason":"insufficient_system_resource"`):         7,
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			server, backend := open(t, "")
			server.Script(modeltest.Reply{Body: body})
			if reply := answer(t, backend); reply.Text != "OK" || reply.Usage.InputTokens != modeltest.InputTokens+wasted {
				t.Errorf("got %+v", reply)
			}
		})
	}
}

func TestALastingErrorInsideASuccessIsNamedAndNotRepeated(t *testing.T) {
	for _, c := range []struct {
		body   string
		fault  model.Fault
		detail string
	}{
		{`{"error":{"code":402,"message":"heron"}}`, model.FaultLimit, "credit"},
		{`{"error":{"code":401,"message":"heron"}}`, model.FaultAuth, "api_key_file"},
		{`{"error":{"code":403,"metadata":{"flagged_input":"heron"}}}`, model.FaultRefusal, "declined"},
		{halfAnswer(`"finish_reason":"error","error":{"code":402}`), model.FaultLimit, "credit"},
		{halfAnswer(`"finish_reason":"stop","native_finish_reason":"SAFETY"`), model.FaultRefusal, "declined"},
		{
			`{"choices":[{"message":{"content":"Let me look.","tool_calls":[{"id":"1"}]},"finish_reason":"stop"}]}`,
			model.FaultEmpty, "called a tool",
		},
	} {
		t.Run(c.body, func(t *testing.T) {
			server, backend := open(t, "")
			server.Script(modeltest.Reply{Body: c.body})
			_, err := ask(t, backend)
			modeltest.WantFault(t, err, c.fault, c.detail)
		})
	}
}

func TestOnlyAnUnfinishedAnswerIsMarked(t *testing.T) {
	for fields, cutOff := range map[string]bool{
		`"finish_reason":null,"error":null`:                          false,
		`"finish_reason":"STOP","error":{"code":0,"message":""}`:     false,
		`"finish_reason":"stop","native_finish_reason":"a_new_name"`: false,
		`"finish_reason":"stop","native_finish_reason":"MAX_TOKENS"`: true,
		`"finish_reason":"tool_calls"`:                               true,
	} {
		server, backend := open(t, "")
		server.Script(modeltest.Reply{Body: halfAnswer(fields)})
		if reply := answer(t, backend); reply.Text != "The gate code is 47" || reply.CutOff != cutOff {
			t.Errorf("%s gave %+v", fields, reply)
		}
	}
}

func TestThinkingIsCountedOnceAsOutput(t *testing.T) {
	for _, usage := range []string{
		`{"prompt_tokens":9,"completion_tokens":1,"total_tokens":103}`,
		`{"prompt_tokens":9,"completion_tokens":94,"total_tokens":103,"completion_tokens_details":{"reasoning_tokens":93}}`,
		`{"prompt_tokens":9,"completion_tokens":94}`,
	} {
		server, backend := open(t, "")
		server.Script(modeltest.Reply{Body: `{"choices":[{"message":{"content":"Paris"}}],"usage":` + usage + `}`})
		if used := answer(t, backend).Usage; used.InputTokens != 9 || used.OutputTokens != 94 {
			t.Errorf("%s gave %+v", usage, used)
		}
	}
}

func TestTheExtraBodysEffortWins(t *testing.T) {
	for extraBody, want := range map[string]string{`{"reasoning_effort":"none"}`: "none", `{"reasoning":{}}`: ""} {
		server, template := open(t, extraBody)
		settings := template.settings
		settings.Effort = "high"
		backend := New(settings)
		defer backend.Close()
		answer(t, backend)
		if sent := server.Next(); sent.Effort != want {
			t.Errorf("sent %s", sent.Body)
		}
	}
}

func TestTheEffortAndTheLimitsNameAreBothLearntInOneCall(t *testing.T) {
	server, template := open(t, "")
	settings := template.settings
	settings.Effort = "none"
	backend := New(settings)
	defer backend.Close()
	server.Default(func(sent modeltest.Request) modeltest.Reply {
		switch {
		case sent.Effort != "":
			return modeltest.Reply{Status: 400, Text: "'reasoning_effort' does not support 'none' with this model."}
		case strings.Contains(sent.Body, `"max_tokens"`):
			return modeltest.Reply{Status: 400, Text: "Use 'max_completion_tokens' instead."}
		}
		return modeltest.Reply{Text: "OK"}
	})
	answer(t, backend)
	answer(t, backend)
	if requests := len(server.Requests()); requests != 4 {
		t.Errorf("two calls took %d requests, want 3 and 1", requests)
	}
}
