package web_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func TestTheSetUpOpensAtTheFirstStepThatIsNotDone(t *testing.T) {
	t.Parallel()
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

func TestAfterALogoutTheDashboardSaysToRunTheSetUp(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Running = func() (bool, error) { return false, nil }
	s.Tidy = func(context.Context) error { return nil }
	s.write(func(ctx context.Context, tx *store.Tx) error {
		loggedOut := chat.LinkStatus{
			State: chat.LinkLoggedOut, Cause: "WhatsApp unlinked this device.", Remedy: `Run "beckon login".`,
		}
		return tx.SetLinkStatus(ctx, loggedOut, time.Now())
	})
	page := s.expect(s.get("/"), http.StatusOK)
	contains(t, page, "WhatsApp unlinked this device.", "run &#34;beckon setup&#34;")
	lacks(t, page, "Run &#34;beckon start", `href="/setup/link"`)

	s.signInForSetup()
	contains(t, s.expect(s.get("/"), http.StatusOK), `href="/setup/link"`)
}
