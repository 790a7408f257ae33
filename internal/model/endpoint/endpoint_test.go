package endpoint

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/model"
	"beckon/internal/modeltest"
)

func post(t *testing.T, server *httptest.Server) error {
	defer server.Close()
	client := New(server.URL, "made-up", nil)
	defer client.Close()
	_, err := Post[struct{}](t.Context(), client, "v1/messages", struct{}{})
	return err
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := modeltest.NewServer(t)
	err := post(t, httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/v1/messages", http.StatusTemporaryRedirect)))
	if got := elsewhere.Requests(); len(got) > 0 {
		t.Fatalf("the other server got %v", got[0].Header)
	}
	modeltest.WantFault(t, err, model.FaultSetup, "redirects")
}

func TestAHugeResponseIsRefused(t *testing.T) {
	err := post(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "{}"+strings.Repeat(" ", maxResponseBytes))
	})))
	modeltest.WantFault(t, err, model.FaultUnavailable, "larger than 8 MiB")
}

func TestABrokenOffResponseIsReported(t *testing.T) {
	err := post(t, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		_, _ = io.WriteString(w, "{}")
	})))
	modeltest.WantFault(t, err, model.FaultUnavailable, "broke off")
}

func TestAnUntrustedCertificateIsNamed(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	modeltest.WantFault(t, post(t, server), model.FaultSetup, "certificate")
}

func TestAPasswordInTheURLIsASecret(t *testing.T) {
	if got := New("http://dana:hunter22@127.0.0.1/v1", "", nil).Secrets(); !slices.Equal(got, []string{"hunter22"}) {
		t.Errorf("got %q", got)
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-3": 0, "NaN": 0, "1.5": 1500 * time.Millisecond, "1e30": time.Hour,
		"Thu, 01 Jan 2026 12:00:07 GMT": 7 * time.Second, "Thu, 01 Jan 2026 11:00:00 GMT": 0,
	} {
		if got := retryAfter(http.Header{"Retry-After": {value}}, now); got != want {
			t.Errorf("%q gave %s, want %s", value, got, want)
		}
	}
}

func TestLocal(t *testing.T) {
	for host, want := range map[string]bool{
		"127.0.0.1:8000": true, "[::1]": true, "192.168.1.7": true, "100.101.1.2": true, "LocalHost": true, "gpu-box": true, "mac.local": true,
		"": false, "203.0.113.9": false, "[2001:db8::1]": false, "models.example": false, "localhost.example": false,
	} {
		if Local("http://"+host+"/v1") != want {
			t.Errorf("Local is %t for %q", !want, host)
		}
	}
}
