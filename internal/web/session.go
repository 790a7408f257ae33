package web

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// sessionHeader carries a browser's session. A cookie would go to every port of the host, so the
	// page's script keeps the session in local storage, which belongs to one port. It is not the
	// Authorization header, because a proxy in front of the dashboard may need that one.
	sessionHeader   = "Beckon-Session"
	sessionLifetime = 30 * 24 * time.Hour
)

// newSessionKey is the context key of the session that was just made for a request with the sign-in link.
type newSessionKey struct{}

// requireSignIn lets in the sign-in link, a browser's session of either kind, and a program that sends the token
// as a bearer.
func (s *Server) requireSignIn(next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		token, err := storedToken(s.Home)
		if err != nil {
			return err
		}
		if token == "" {
			return s.askToSignIn(w, r)
		}
		removeTokenCookies(w, r, token)
		r, err = s.withSetupSession(w, r, token)
		if err != nil {
			return err
		}
		switch {
		case r.Method == http.MethodGet && sameSecret(r.URL.Query().Get("token"), token):
			session := signSession(token, time.Now().Add(sessionLifetime))
			return next(w, r.WithContext(context.WithValue(r.Context(), newSessionKey{}, session)))
		case isSetupSession(r.Context()):
			return next(w, r)
		case isValidSession(r.Header.Get(sessionHeader), token, time.Now()):
			return next(w, r)
		case sameSecret(r.Header.Get("Authorization"), "Bearer "+token):
			return next(w, r)
		}
		return s.askToSignIn(w, r)
	}
}

// newSessionOf returns the request's new session, or "" if the request did not come by the sign-in link.
func newSessionOf(ctx context.Context) string {
	session, _ := ctx.Value(newSessionKey{}).(string)
	return session
}

// askToSignIn refuses a request. A browser sends no session when it opens an address, so it gets an
// empty page, whose script asks for the same address again with the session.
func (s *Server) askToSignIn(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("WWW-Authenticate", "Bearer")
	if r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html") {
		return frame{assets: s.loadedAssets(), Live: true, Empty: true}.sendAround(w, http.StatusUnauthorized, "")
	}
	return refusal{http.StatusUnauthorized, `To sign in, open the link that "beckon dashboard --url" prints.`}
}

// confirmSession tells an open page, at almost no cost, that Beckon is there and the session still holds.
func confirmSession(w http.ResponseWriter, _ *http.Request) error {
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// removeTokenCookies has the browser drop any cookie that holds the token, since it would show that
// cookie to the other servers on this host.
func removeTokenCookies(w http.ResponseWriter, r *http.Request, token string) {
	for _, cookie := range r.Cookies() {
		if sameSecret(cookie.Value, token) {
			http.SetCookie(w, &http.Cookie{Name: cookie.Name, Path: "/", MaxAge: -1})
		}
	}
}

// signSession makes a session, which is the time of its end and a signature of that time. The token can't
// be worked out from it, and it stops being valid when the token changes.
func signSession(token string, end time.Time) string {
	seconds := strconv.FormatInt(end.Unix(), 10)
	signature := hmac.New(sha256.New, []byte(token))
	signature.Write([]byte("dashboard session until " + seconds))
	return seconds + "." + hex.EncodeToString(signature.Sum(nil))
}

func isValidSession(session, token string, now time.Time) bool {
	digits, _, _ := strings.Cut(session, ".")
	seconds, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return false
	}
	end := time.Unix(seconds, 0)
	return now.Before(end) && sameSecret(session, signSession(token, end))
}

func sameSecret(given, wanted string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(wanted)) == 1
}
