package claudecli

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/modeltest"
)

func suite(program string) modeltest.Suite {
	return func(t *testing.T, settings config.Model) model.Backend {
		r := newRig(t, program)
		r.settings, r.settings.Command = settings, program
		return r.open()
	}
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	eachProgram(t, func(t *testing.T, program string) { suite(program).Outcomes(t) })
}

// The fake program makes one attempt only.
func TestRetries(t *testing.T) {
	t.Parallel()
	suite(modeltest.Claude(t)).Retries(t)
}

// The fake program doesn't ask again without a rejected picture, and has no note for an empty result.
func TestTools(t *testing.T) {
	t.Parallel()
	suite(modeltest.Claude(t)).Tools(t, toolPrefix)
}

func TestWorkspaces(t *testing.T) {
	t.Parallel()
	eachProgram(t, func(t *testing.T, program string) { suite(program).Workspaces(t) })
}

func TestAnAnswerResumedAfterALostConnectionKeepsItsStart(t *testing.T) {
	t.Parallel()
	const unfinishedStream = `event: message_start
data: {"type":"message_start","message":{"id":"m","role":"assistant","content":[],"usage":{"input_tokens":5}}}

event: content_block_start
data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

event: content_block_delta
data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"The gate code is 47"}}

event: content_block_stop
data: {"type":"content_block_stop","index":0}

`
	r := newRig(t, modeltest.Claude(t))
	r.server.Script(modeltest.Reply{Body: unfinishedStream}, modeltest.Reply{Text: "11."})
	reply, err := r.ask(r.open(), plainRequest())
	r.must(err)
	if reply.Text != "The gate code is 4711." || reply.CutOff {
		t.Errorf("got %+v", reply)
	}
}

func TestTheLinksOfASearchedAnswerAreItsSources(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.FakeClaude(t))
	const text = "They wade.\n\nSources:\n- [Heron](https://example.org/Heron_(bird))"
	r.server.Script(modeltest.Reply{Text: text, WebSearches: 1}, modeltest.Reply{Text: text})
	b := r.open()
	for _, want := range [][]string{{"https://example.org/Heron_(bird)"}, nil} {
		reply, err := r.ask(b, plainRequest())
		r.must(err)
		if !slices.Equal(reply.Sources, want) {
			t.Errorf("got %q, want %q", reply.Sources, want)
		}
	}
}

func TestWebSearchRunsAndIsCounted(t *testing.T) {
	t.Parallel()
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

func TestNotLoggedIn(t *testing.T) {
	t.Parallel()
	eachProgram(t, func(t *testing.T, program string) {
		r := newRig(t, program)
		r.withoutKey()
		_, err := r.ask(r.open(), plainRequest())
		r.wantFault(err, model.FaultAuth, "not logged in")
	})
}

func TestResumedAnswerKeepsItsStart(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Claude(t))
	r.server.Script(modeltest.Reply{Text: "On Tues", Stop: modeltest.MaxTokens}, modeltest.Reply{Text: "day."})
	reply, err := r.ask(r.open(), plainRequest())
	if err != nil || reply.Text != "On Tuesday." || reply.CutOff {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestEndlessToolCallsStop(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Claude(t))
	r.server.Always(modeltest.Reply{Calls: []modeltest.ToolCall{{Name: "Read"}}})
	_, err := r.ask(r.open(), plainRequest())
	r.wantFault(err, model.FaultEmpty, "turns")
}

func TestProgramGivesUpOnASilentServerByItself(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Claude(t))
	r.settings.Timeout = 300 * time.Millisecond
	r.server.Always(modeltest.Reply{Stall: modeltest.BeforeHeaders})
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	_, err := r.open().Complete(ctx, plainRequest())
	r.wantFault(err, model.FaultTimeout, "model.timeout")
	r.must(ctx.Err())
}

func TestStoredLogin(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
