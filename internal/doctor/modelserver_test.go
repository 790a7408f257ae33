package doctor

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func examineServer(t *testing.T, backend, url, key string) Finding {
	t.Helper()
	return examine(t, "model", "BECKON_MODEL_BACKEND="+backend, "BECKON_MODEL_URL="+url, "BECKON_MODEL_NAME=heron",
		"ANTHROPIC_API_KEY="+key, "OPENAI_API_KEY="+key)
}

func TestTheListOfModelsShowsTheKeyAndTheAddress(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Api-Key") != ownersKey && r.Header.Get("Authorization") != "Bearer "+ownersKey {
			http.Error(w, fmt.Sprint("bad key in ", r.Header), http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `{"data":[{"id":"egret"},{"id":"heron"}]}`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	backends := map[string]struct{ right, wrong string }{"anthropic": {"", "/v1"}, "openai": {"/v1/", ""}}
	for backend, paths := range backends {
		url := server.URL + paths.right
		expect(t, examineServer(t, backend, url, ownersKey), Passed, "offers heron")
		expect(t, examineServer(t, backend, url, ownersKey+"-revoked"), Failed, "rejected", "api_key_file")
		expect(t, examineServer(t, backend, url, ""), Failed, "wants a key")
		expect(t, examineServer(t, backend, server.URL+paths.wrong, ownersKey), Failed, "/v1")
	}
	server.Close()
	expect(t, examineServer(t, "openai", server.URL+"/"+ownersKey+"/v1", ""), Failed, "could not be reached")
}

func TestOddServers(t *testing.T) {
	for phrase, c := range map[string]struct {
		status int
		body   string
		want   Verdict
	}{
		`starts ["egret"]`: {200, `{"data":[{"id":"egret"}]}`, Warning},
		"offers heron":     {200, `{"data":[{"id":"heron:latest"}]}`, Passed},
		"other than":       {200, "<html>", Failed},
		"HTTP 307":         {307, "", Failed},
		"rate limit":       {429, "", Warning},
		"HTTP 503":         {503, "", Failed},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600") // Too long to wait for, so there is one attempt.
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}))
		expect(t, examineServer(t, "openai", server.URL+"/v1", ownersKey), c.want, phrase)
		server.Close()
	}
}
