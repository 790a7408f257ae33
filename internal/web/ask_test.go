package web_test

import (
	"bytes"
	"context"
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"beckon/internal/answer"
	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/model/anthropic"
	"beckon/internal/modeltest"
	"beckon/internal/setup"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

// newAskingSite is a site whose bot is stopped, with a model on loopback and the web switched on.
func newAskingSite(t *testing.T, environ ...string) (*site, *modeltest.Server) {
	server := modeltest.NewServer(t)
	if len(environ) == 0 {
		environ = []string{"BECKON_MODEL_BACKEND=anthropic", "BECKON_MODEL_DAILY_BUDGET_USD=5"}
	}
	s := newSite(t, append(environ, "BECKON_BOT_WEB_SEARCH=true", "BECKON_BOT_WEB_FETCH=true")...)
	s.Running = func() (bool, error) { return false, nil }
	s.Tidy = func(context.Context) error { return nil }
	backends := infer.NewBackends(s.Settings, func(settings config.Model) model.Backend {
		settings.URL = server.URL
		settings.APIKey = "made-up-key"
		return anthropic.New(settings)
	})
	t.Cleanup(backends.Close)
	caller := &infer.Caller{DB: s.DB, Settings: s.Settings, Log: s.Log, Backends: backends}
	s.Asker = &answer.Answerer{DB: s.DB, Recall: s.Recall, Infer: caller}
	return s, server
}

func (s *site) askRequest(question string) *http.Request {
	form := strings.NewReader(url.Values{"question": {question}}.Encode())
	r := httptest.NewRequest(http.MethodPost, origin+"/questions/ask?group="+groupAddress, form)
	r.Header = s.post(nil).Header
	return r
}

func TestAQuestionFromThePageHasNoWebAndLeavesOnlyItsCost(t *testing.T) {
	t.Parallel()
	s, server := newAskingSite(t)
	var log bytes.Buffer
	s.Log = slog.New(slog.NewTextHandler(&log, nil))
	answerer := s.Asker.(*answer.Answerer)
	answerer.Infer.Log = s.Log
	_, err := answerer.Ask(t.Context(), s.Settings.Current().Groups[0].Bot, s.group, "from a terminal")
	must(t, err)
	contains(t, server.Next().Body, "web_search", "web_fetch")

	search := modeltest.ToolCall{Name: "search_history", Input: `{"queries":["keeper"]}`}
	server.Script(modeltest.Reply{Calls: []modeltest.ToolCall{search}}, modeltest.Reply{Text: "On the <cliff>."})
	page := s.expect(s.askRequest("where is the lighthouse?"), http.StatusOK)
	contains(t, page, "where is the lighthouse?", "On the &lt;cliff&gt;.", "<code>search_history</code>", "keeper")
	lacks(t, server.Next().Body+server.Next().Body, "web_search", "web_fetch")

	calls, err := s.DB.ModelCalls(t.Context(), s.group, time.Time{})
	must(t, err)
	_, isPosted, err := s.DB.NextPost(t.Context())
	must(t, err)
	if len(calls) != 2 || isPosted {
		t.Errorf("got %d calls, and a post: %v", len(calls), isPosted)
	}
	lacks(t, log.String()+s.expect(s.get("/questions"), http.StatusOK), "lighthouse")
}

func TestOnlyOneQuestionFromThePageIsAnsweredAtATime(t *testing.T) {
	t.Parallel()
	s, server := newAskingSite(t)
	hold := make(chan struct{})
	server.Script(modeltest.Reply{Text: "First.", Hold: hold})
	first := make(chan string)
	go func() { first <- s.expect(s.askRequest("one?"), http.StatusOK) }()
	server.Next()
	contains(t, s.expect(s.askRequest("two?"), http.StatusUnprocessableEntity), "Another question", "two?")
	close(hold)
	contains(t, <-first, "First.")
	s.expect(s.askRequest("three?"), http.StatusOK)
}

func TestARefusedQuestionSaysWhyAndIsKept(t *testing.T) {
	t.Parallel()
	s, server := newAskingSite(t)
	const refused = http.StatusUnprocessableEntity
	contains(t, s.expect(s.askRequest(" "), refused), "the question is empty", `aria-invalid="true">`)
	contains(t, s.expect(s.askRequest(strings.Repeat("😀", transcript.MaxChars+1)), refused), "the limit is")
	s.expect(s.askRequest(strings.Repeat("x", 1<<20)), http.StatusBadRequest)

	server.Script(modeltest.Reply{Status: http.StatusUnauthorized, Text: "no"})
	contains(t, s.expect(s.askRequest("where to?"), refused), "If it happens again", "where to?")

	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.AddModelCall(ctx, store.ModelCall{Started: time.Now(), Usage: model.Usage{CostUSD: 6}})
	})
	contains(t, s.expect(s.askRequest("where to?"), refused), "raise daily_budget_usd")
	if asked := len(server.Requests()); asked != 1 {
		t.Errorf("the model was asked %d times, want 1", asked)
	}
}

func TestWithoutAModelThePageAnswersWithQuotes(t *testing.T) {
	t.Parallel()
	s, _ := newAskingSite(t, "BECKON_MODEL_BACKEND=none")
	s.decides(s.fromDana("the lighthouse opens at nine"), chat.NotCalled)
	contains(t, s.expect(s.askRequest("when does the lighthouse open?"), http.StatusOK), "opens at nine", "No model is set up")
}

// refreshAddressOf is what the browser asks for to refresh a page.
func refreshAddressOf(page string) string {
	return html.UnescapeString(regexp.MustCompile(`data-address="(.+?)"`).FindStringSubmatch(page)[1])
}

func TestARefreshRemovesAnAnswerWhoseSourceHasChanged(t *testing.T) {
	t.Parallel()
	const fact = "the lighthouse opens at nine on weekdays"
	erase := func(ctx context.Context, tx *store.Tx, m store.Message) error {
		return tx.DeleteMessage(ctx, m.Group, m.ExternalID, m.Sender.ID)
	}
	edit := func(ctx context.Context, tx *store.Tx, m store.Message) error {
		return tx.EditMessage(ctx, m, "it is closed", time.Now())
	}
	for _, c := range []struct {
		name, question, reply string
		change                func(context.Context, *store.Tx, store.Message) error
	}{
		{"erased", "when does it open?", "Dana said that " + fact, erase},
		{"edited", "when does it open?", "Dana said that " + fact, edit},
		{"summarised", "summarize the last 10 messages", "Opening hours came up.", erase},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, server := newAskingSite(t)
			source := s.fromDana(fact)
			source.ExternalID = "source"
			source.Time = time.Now().Add(-time.Minute)
			source, _ = s.decides(source, chat.NotCalled)
			server.Script(modeltest.Reply{Text: c.reply})
			page := s.expect(s.askRequest(c.question), http.StatusOK)
			contains(t, page, c.reply)
			address := refreshAddressOf(page)
			lacks(t, mainOf(s.expect(s.get(address), http.StatusOK)), "unsent-answer")

			// The browser still shows the answer beside a refused question.
			empty := s.askRequest("")
			_, empty.URL.RawQuery, _ = strings.Cut(address, "?")
			address = refreshAddressOf(s.expect(empty, http.StatusUnprocessableEntity))

			s.write(func(ctx context.Context, tx *store.Tx) error { return c.change(ctx, tx, source) })
			contains(t, s.expect(s.get(address), http.StatusOK), `id="unsent-answer"`, "has been edited or erased")
		})
	}
}

func TestARefreshRemovesAnAnswerFromBeforeARestart(t *testing.T) {
	t.Parallel()
	s, _ := newAskingSite(t)
	contains(t, s.expect(s.get("/questions/ask?answer=unknown"), http.StatusOK), "can no longer check")
}

func TestNothingIsAskedOfAModelThatWasNotChosen(t *testing.T) {
	t.Parallel()
	s, server := newAskingSite(t)
	must(t, setup.ModelPending.Set(s.Home))
	page := s.expect(s.askRequest("where to?"), http.StatusUnprocessableEntity)
	contains(t, page, "no model has been chosen", "where to?")
	if asked := len(server.Requests()); asked != 0 {
		t.Errorf("the model was asked %d times before it was chosen", asked)
	}
}
