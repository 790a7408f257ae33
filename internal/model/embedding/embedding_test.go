package embedding_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"beckon/internal/config"
	"beckon/internal/model/embedding"
)

// serve returns a client whose server gives one response, and the requests that it gets.
func serve(t *testing.T, status int, body string) (embedding.Client, <-chan string) {
	requests := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		requests <- r.URL.Path + " " + r.Header.Get("Authorization") + " " + string(sent)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	settings := config.Embeddings{URL: server.URL + "/v1", Name: "e5", APIKey: "made-up", QuestionPrefix: "q: ", MessagePrefix: "m: "}
	return embedding.Client{Settings: func() config.Embeddings { return settings }}, requests
}

func TestVectorsComeInTheOrderOfTheirTexts(t *testing.T) {
	client, requests := serve(t, http.StatusOK, `{"data":[{"index":1,"embedding":[2]},{"index":0,"embedding":[1]}]}`)
	vectors, err := client.Messages(t.Context(), []string{"a", "b"})
	if err != nil || !slices.Equal(slices.Concat(vectors...), []float32{1, 2}) {
		t.Errorf("got %v, %v", vectors, err)
	}
	if got := <-requests; got != `/v1/embeddings Bearer made-up {"model":"e5","input":["m: a","m: b"]}` {
		t.Errorf("sent %s", got)
	}
}

func TestAQuestionHasItsOwnPrefix(t *testing.T) {
	client, requests := serve(t, http.StatusOK, `{"data":[{"index":0,"embedding":[1]}]}`)
	if _, err := client.Question(t.Context(), "a"); err != nil || !strings.Contains(<-requests, `["q: a"]`) {
		t.Errorf("the prefix is missing, or %v", err)
	}
}

func TestABadResponseIsAnErrorThatQuotesNothing(t *testing.T) {
	for body, status := range map[string]int{
		`{"data":[]}`: http.StatusOK,
		`{"data":[{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}]}`:                      http.StatusOK,
		`{"data":[{"index":0,"embedding":[1]},{"index":2,"embedding":[1]}]}`:                      http.StatusOK,
		`{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[]}]}`:                       http.StatusOK,
		`{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[1]}],"error":{"code":402}}`: http.StatusOK,
		`private`:                         http.StatusOK,
		`{"error":{"message":"private"}}`: http.StatusBadRequest,
	} {
		client, _ := serve(t, status, body)
		if _, err := client.Messages(t.Context(), []string{"private", "b"}); err == nil || strings.Contains(err.Error(), "private") {
			t.Errorf("%s gave %v", body, err)
		}
	}
}
