package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	// setupSessionHeader carries the set-up's session. It is a header of its own, so that a browser keeps its
	// 30-day session when this one ends.
	setupSessionHeader = "Beckon-Setup-Session"
	// automaticHeader marks a refresh or a poll, which is not the visitor's activity.
	automaticHeader = "Beckon-Automatic"
	// setupStateHeader tells the page's script how the set-up's session stands.
	setupStateHeader = "Beckon-Setup-State"

	setupLinkRemedy = `Run "beckon setup" on Beckon's computer, and open the link that it prints.`
)

// setupSessionKey is the context key that marks a request with a valid set-up session.
type setupSessionKey struct{}

// isSetupSession reports whether a request came with a valid set-up session. A page has this in its frame.
func isSetupSession(ctx context.Context) bool {
	isValid, _ := ctx.Value(setupSessionKey{}).(bool)
	return isValid
}

// withSetupSession marks a request that has a valid set-up session, and records the visitor's activity.
func (s *Server) withSetupSession(w http.ResponseWriter, r *http.Request, token string) (*http.Request, error) {
	session := r.Header.Get(setupSessionHeader)
	if session == "" {
		return r, nil
	}
	signIns := setupSignIns{s.Home.SetupSignIns(), token}
	state, err := signIns.stateOf(session)
	if err != nil {
		return nil, fmt.Errorf("read the set-up's session: %w", err)
	}
	w.Header().Set(setupStateHeader, string(state))
	if state != setupActive {
		return r, nil
	}
	if r.Header.Get(automaticHeader) == "" {
		// On a full or read-only disk the session only ends sooner, and the visitor can still read what is wrong.
		if err := signIns.recordActivity(session); err != nil {
			s.Log.Warn("the set-up's session can't be extended", "error", err)
		}
	}
	return r.WithContext(context.WithValue(r.Context(), setupSessionKey{}, true)), nil
}

// requireSetupSession lets in only a set-up session. A visitor with another sign-in is told how to get one.
func (s *Server) requireSetupSession(next handler) handler {
	return s.requireSignIn(func(w http.ResponseWriter, r *http.Request) error {
		if isSetupSession(r.Context()) {
			return next(w, r)
		}
		if r.Method == http.MethodPost {
			return refusal{http.StatusForbidden, "That needs the set-up link. " + setupLinkRemedy}
		}
		return s.explainSetupLink(w, r)
	})
}

// explainSetupLink says what the set-up is for and how to get its link. It shows nothing of the set-up itself.
func (s *Server) explainSetupLink(w http.ResponseWriter, r *http.Request) error {
	f, err := s.readLiveFrame(r.Context(), setupSection())
	if err != nil {
		return err
	}
	f.chooseGroupIfAny(r.URL.Query().Get("group"))
	f.Address = addressWithGroup(r.URL, f.Group.Key)
	return sendPage(w, http.StatusForbidden, "setup-locked", f)
}

// handleSetupLink answers a link's secret with a new session, as plain text.
func (s *Server) handleSetupLink(w http.ResponseWriter, r *http.Request) error {
	form, err := readForm(w, r, maxFormBytes)
	if err != nil {
		return err
	}
	refused := refusal{http.StatusUnauthorized, "That link was used, or has expired. " + setupLinkRemedy}
	token, err := storedToken(s.Home)
	if err != nil {
		return err
	}
	if token == "" {
		return refused
	}
	session, err := setupSignIns{s.Home.SetupSignIns(), token}.useLink(form.Get("link"))
	if errors.Is(err, errSetupLinkRefused) {
		return refused
	}
	if err != nil {
		return fmt.Errorf("use the set-up link: %w", err)
	}
	s.Log.Info("a browser signed in for the set-up")
	sendSession(w, session)
	return nil
}

// handleStaySignedIn gives a browser that has the set-up's session a 30-day one too, as plain text.
func (s *Server) handleStaySignedIn(w http.ResponseWriter, r *http.Request) error {
	token, err := storedToken(s.Home)
	if err != nil {
		return err
	}
	if token == "" {
		return s.askToSignIn(w, r)
	}
	sendSession(w, signSession(token, time.Now().Add(sessionLifetime)))
	return nil
}

func sendSession(w http.ResponseWriter, session string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, session) // It fails only if the visitor has gone.
}
