package web_test

import (
	"net/http"
	"testing"
)

func TestTheSetUpOpensAtTheFirstStepThatIsNotDone(t *testing.T) {
	s := newSite(t).signInForSetup()
	for address, wanted := range map[string]string{
		"/setup":             "/setup/link",
		"/setup?after=link":  "/setup/voice",
		"/setup?after=voice": "/setup/import",
	} {
		response := s.send(s.get(address))
		if got := response.Header().Get("Location"); response.Code != http.StatusSeeOther || got != wanted {
			t.Errorf("%s: got %d to %q, want %q", address, response.Code, got, wanted)
		}
	}
}
