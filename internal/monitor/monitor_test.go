package monitor

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

const secretPath = "/made-up-topic?token=made-up-token"

func serve(t *testing.T, handle http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server
}

func wantFailure(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got %v, want %q", err, cause)
	}
	if strings.Contains(err.Error(), "made-up") || strings.Contains(err.Error(), "127.0.0.1") {
		t.Errorf("the error holds a part of the URL: %v", err)
	}
}

func TestAnAlertIsTriedAgainOnlyWhileThatMayHelp(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		statuses []int
		failure  string
	}{
		"taken":      {statuses: []int{204}},
		"busy":       {statuses: []int{429, 200}},
		"refused":    {[]int{403}, "status 403"},
		"never well": {[]int{500, 502, 503}, "status 503"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var tries atomic.Int32
			server := serve(t, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				isPlain := r.Header.Get("Content-Type") == "text/plain; charset=utf-8"
				if r.Method != http.MethodPost || !isPlain || string(body) != "Trouble." || r.RequestURI != secretPath {
					t.Errorf("got %s %s %v %q", r.Method, r.RequestURI, r.Header, body)
				}
				w.WriteHeader(c.statuses[min(int(tries.Add(1)), len(c.statuses))-1])
			})
			err := PostAlert(t.Context(), server.URL+secretPath, "Trouble.")
			if c.failure != "" {
				wantFailure(t, err, c.failure)
			} else if err != nil {
				t.Error(err)
			}
			if int(tries.Load()) != len(c.statuses) {
				t.Errorf("got %d tries", tries.Load())
			}
		})
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	server := serve(t, http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP)
	wantFailure(t, PostAlert(t.Context(), server.URL+secretPath, "Trouble."), "redirected")
	wantFailure(t, Beat(t.Context(), server.URL+secretPath), "redirected")
}

func TestASilentServerIsGivenUp(t *testing.T) {
	t.Parallel()
	server := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	wantFailure(t, Beat(t.Context(), server.URL+secretPath), "didn't answer within 5s")
}

func TestAFailureNamesItsCauseAndNotTheURL(t *testing.T) {
	hangsUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantFailure(t, Beat(t.Context(), hangsUp.URL+secretPath), "the server")

	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	wantFailure(t, Beat(t.Context(), untrusted.URL+secretPath), "certificate")
	wantFailure(t, Connect(t.Context(), untrusted.URL+secretPath), "certificate")
}

func TestOnlyARequestThatSurelyFailedIsOutOfReach(t *testing.T) {
	answering := func(status int) string {
		return serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }).URL
	}
	hangsUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	for url, want := range map[string]bool{
		untrusted.URL:                    true,
		answering(http.StatusBadGateway): true,
		answering(http.StatusForbidden):  false,
		answering(http.StatusFound):      false,
		hangsUp.URL:                      false,
	} {
		if err := Beat(t.Context(), url); IsOutOfReach(err) != want {
			t.Errorf("%v: want %t", err, want)
		}
	}
}
