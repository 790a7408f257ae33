package claudecli

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/model"
	"beckon/internal/modeltest"
)

func TestAnswerWithUsage(t *testing.T) {
	eachProgram(t, func(t *testing.T, program string) {
		r := newRig(t, program)
		r.server.Script(modeltest.Reply{Thinking: "Let me see.", Text: "ביום שלישי 🐦"})
		request := plainRequest()
		request.Prompt += strings.Repeat("\nשלום \"x\"", 10_000) // more than a pipe holds
		reply, err := r.ask(r.open(), request)
		r.must(err)

		want := model.Reply{Text: "ביום שלישי 🐦", Usage: model.Usage{
			Model: "claude-sonnet-5", InputTokens: modeltest.InputTokens, OutputTokens: modeltest.OutputTokens,
			CacheReadTokens: modeltest.CacheReadTokens, CacheWriteTokens: modeltest.CacheWriteTokens, CostUSD: reply.Usage.CostUSD,
		}}
		if reply != want || reply.Usage.CostUSD <= 0 {
			t.Errorf("got %+v, want %+v with a cost", reply, want)
		}
		sent := r.server.Next()
		if !strings.Contains(sent.System, request.System) || !strings.Contains(sent.User, request.Prompt) {
			t.Error("the system prompt or the prompt did not arrive whole")
		}
		if len(sent.Tools) > 0 || sent.Header.Get("X-Api-Key") != madeUpKey {
			t.Errorf("sent tools %v and headers %v", sent.Tools, sent.Header)
		}
	})
}

func TestWebSearchRunsAndIsCounted(t *testing.T) {
	r := newRig(t, modeltest.Claude(t))
	r.server.Script(
		modeltest.Reply{Text: "Searching.", Calls: []modeltest.ToolCall{{Name: "WebSearch", Input: `{"query":"herons"}`}}},
		modeltest.Reply{Text: "Herons wade.", WebSearches: 2},
		modeltest.Reply{Text: "They wade."},
	)
	request := plainRequest()
	request.WebSearch, request.WebFetch = true, true
	reply, err := r.ask(r.open(), request)
	r.must(err)
	if reply.Text != "They wade." || reply.Usage.WebSearches != 2 || reply.Usage.InputTokens != 3*modeltest.InputTokens {
		t.Errorf("got %+v", reply)
	}
	if tools := slices.Sorted(slices.Values(r.server.Next().Tools)); !slices.Equal(tools, []string{"WebFetch", "WebSearch"}) {
		t.Errorf("advertised %v", tools)
	}
}

func TestFailures(t *testing.T) {
	// A server's message may quote anything.
	const echo = madeUpKey + " " + question
	cases := map[string]struct {
		reply  modeltest.Reply
		fault  model.Fault
		detail string
	}{
		"bad key":       {modeltest.Reply{Status: 401, Text: echo}, model.FaultAuth, "api_key_file"},
		"forbidden":     {modeltest.Reply{Status: 403, Text: echo}, model.FaultAuth, "403"},
		"rate limit":    {modeltest.Reply{Status: 429, Text: echo}, model.FaultLimit, "rate limit"},
		"no credit":     {modeltest.Reply{Status: 400, Text: "Your credit balance is too low."}, model.FaultLimit, "credit"},
		"overloaded":    {modeltest.Reply{Status: 529, Text: echo}, model.FaultUnavailable, "529"},
		"unknown model": {modeltest.Reply{Status: 404, Text: echo}, model.FaultSetup, "model.name"},
		"bad request":   {modeltest.Reply{Status: 400, Text: echo}, model.FaultSetup, "400"},
		"refusal":       {modeltest.Reply{Text: "I", Stop: modeltest.Refusal}, model.FaultRefusal, "declined"},
		"empty":         {modeltest.Reply{}, model.FaultEmpty, "no answer"},
		"only thinking": {modeltest.Reply{Thinking: "Hm."}, model.FaultEmpty, "no answer"},
	}
	eachProgram(t, func(t *testing.T, program string) {
		for name, c := range cases {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				r := newRig(t, program)
				r.server.Always(c.reply)
				reply, err := r.ask(r.open(), plainRequest())
				r.wantFault(err, c.fault, c.detail)
				if billed := c.reply.Status == 0; reply.Text != "" || billed != (reply.Usage.CostUSD > 0) {
					t.Errorf("the failure came with %+v", reply)
				}
			})
		}
		t.Run("not logged in", func(t *testing.T) {
			r := newRig(t, program)
			r.withoutKey()
			_, err := r.ask(r.open(), plainRequest())
			r.wantFault(err, model.FaultAuth, "not logged in")
		})
		t.Run("connection refused", func(t *testing.T) {
			r := newRig(t, program)
			r.settings.URL = refusingURL()
			_, err := r.ask(r.open(), plainRequest())
			r.wantFault(err, model.FaultUnavailable, "model.url")
		})
		t.Run("cut off", func(t *testing.T) {
			r := newRig(t, program)
			r.server.Always(modeltest.Reply{Text: "On and ", Stop: modeltest.MaxTokens})
			reply, err := r.ask(r.open(), plainRequest())
			if err != nil || !reply.CutOff || !strings.HasPrefix(reply.Text, "On and") || strings.Contains(reply.Text, "Error") {
				t.Errorf("got %+v, %v", reply, err)
			}
		})
	})
}

// refusingURL is the address of a server that has just stopped.
func refusingURL() string {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	return server.URL
}

func TestResumedAnswerKeepsItsStart(t *testing.T) {
	r := newRig(t, modeltest.Claude(t))
	r.server.Script(modeltest.Reply{Text: "On Tues", Stop: modeltest.MaxTokens}, modeltest.Reply{Text: "day."})
	reply, err := r.ask(r.open(), plainRequest())
	if err != nil || reply.Text != "On Tuesday." || reply.CutOff {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestEndlessToolCallsStop(t *testing.T) {
	r := newRig(t, modeltest.Claude(t))
	r.server.Always(modeltest.Reply{Calls: []modeltest.ToolCall{{Name: "Read"}}})
	_, err := r.ask(r.open(), plainRequest())
	r.wantFault(err, model.FaultEmpty, "turns")
}

func TestRetries(t *testing.T) {
	t.Run("a passing failure is retried", func(t *testing.T) {
		r := newRig(t, modeltest.Claude(t))
		r.settings.Timeout = time.Minute
		r.server.Script(modeltest.Reply{Status: 529})
		if reply, err := r.ask(r.open(), plainRequest()); err != nil || reply.Text != "OK" {
			t.Errorf("got %+v, %v", reply, err)
		}
	})
	t.Run("a wait past the deadline is not sat out", func(t *testing.T) {
		r := newRig(t, modeltest.Claude(t))
		r.settings.Timeout = time.Minute
		r.server.Always(modeltest.Reply{Status: 429, RetryAfter: patience + 10*time.Second})
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		_, err := r.open().Complete(ctx, plainRequest())
		r.wantFault(err, model.FaultLimit, "rate limit")
		r.must(ctx.Err())
	})
	t.Run("a silent server is given up on", func(t *testing.T) {
		r := newRig(t, modeltest.Claude(t))
		r.settings.Timeout = 300 * time.Millisecond
		r.server.Always(modeltest.Reply{Stall: modeltest.BeforeHeaders})
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		_, err := r.open().Complete(ctx, plainRequest())
		r.wantFault(err, model.FaultTimeout, "model.timeout")
		r.must(ctx.Err())
	})
}

func TestStoredLogin(t *testing.T) {
	r := newRig(t, modeltest.Claude(t))
	r.logIn()
	b := r.open()
	_, err := r.ask(b, plainRequest())
	r.must(err)
	sent := r.server.Next()
	if got := sent.Header.Get("Authorization"); got != "Bearer "+madeUpAccess {
		t.Errorf("authorised as %q", got)
	}
	if !strings.Contains(sent.Body, madeUpEmail) {
		t.Log("this version no longer tells the model the account's email")
	}
	if got := b.Secrets(); !slices.Equal(got, []string{madeUpEmail, madeUpAccess, madeUpRefresh}) {
		t.Errorf("secrets are %q", got)
	}

	r.server.Always(modeltest.Reply{Status: 429, Header: http.Header{
		"Anthropic-Ratelimit-Unified-Status":               {"rejected"},
		"Anthropic-Ratelimit-Unified-Representative-Claim": {"five_hour"},
		"Anthropic-Ratelimit-Unified-Reset":                {strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)},
	}})
	_, err = r.ask(b, plainRequest())
	r.wantFault(err, model.FaultLimit, "plan's limit")
}

func TestTokenLeavesTheStoredLoginAlone(t *testing.T) {
	r := newRig(t, modeltest.Claude(t))
	r.logIn()
	const token = "sk-ant-oat01-made-up-token"
	r.environ = append(r.environ, tokenVariable+"="+token)
	b := r.open()
	_, err := r.ask(b, plainRequest())
	r.must(err)
	sent := r.server.Next()
	if sent.Header.Get("Authorization") != "Bearer "+token || strings.Contains(sent.Body, madeUpEmail) {
		t.Errorf("sent %v\n%s", sent.Header, sent.Body)
	}
	if got := b.Secrets(); !slices.Equal(got, []string{token}) {
		t.Errorf("secrets are %q", got)
	}
}
