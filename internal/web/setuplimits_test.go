package web_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/setup"
)

func TestEveryFormOfTheSetUpHasALimit(t *testing.T) {
	t.Parallel()
	s := newSite(t, "BECKON_PHONE_ENABLED=true").signInForSetup()
	s.isInRooms(chat.Room{Address: groupAddress, Name: groupName})
	s.Pairer = setup.NewPairer(nil)
	readNoForm := []string{
		"POST /setup/link/stop", "POST /setup/voice/download/stop", "POST /setup/stay-signed-in",
		"POST /setup/import", // It takes a file, and its own tests cover its limit.
	}
	// This is less than the limit that net/http sets by itself.
	large := "text=" + strings.Repeat("x", 1<<20)
	for _, pattern := range append(s.SetupPatterns(), "POST /session") {
		if !strings.HasPrefix(pattern, "POST ") || slices.Contains(readNoForm, pattern) {
			continue
		}
		r := s.requestFor(pattern)
		r.URL.RawQuery = "group=" + groupAddress
		r.Body = io.NopCloser(strings.NewReader(large))
		r.ContentLength = -1
		contains(t, s.expect(r, http.StatusBadRequest), "too large")
	}
}
