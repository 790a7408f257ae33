package daemon

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
	"time"

	"beckon/internal/config"
)

func TestAnAlertOutlastsAServerThatIsDown(t *testing.T) {
	t.Parallel()
	r := newAlertRig(t)
	// Each try reads the address anew, so the server is well again from the second try on.
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if err := config.Set(r.Home, config.KeyAlertURL, r.url); err != nil {
			t.Error(err)
		}
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer down.Close()
	r.must(config.Set(r.Home, config.KeyAlertURL, down.URL))

	r.postAlert("Trouble.", time.Millisecond)
	if len(r.received) != 1 {
		t.Fatalf("got %d alerts", len(r.received))
	}
	if alert := <-r.received; !regexp.MustCompile(`^Delayed since [\d :-]+ UTC: Trouble\.$`).MatchString(alert) {
		t.Errorf("got %q", alert)
	}
}
