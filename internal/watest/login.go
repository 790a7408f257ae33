package watest

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"time"

	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types/events"
)

// defaultRevision is not newer than the library's own, so that by default a
// client has no reason to change its process-wide version.
const defaultRevision = 1046691727

// Login is one completed handshake.
type Login struct {
	Version store.WAVersionContainer
	// Paired is false when the client came to be linked.
	Paired bool
	// Refused is the failure code that the client got, or 0.
	Refused int
}

// Logins returns every handshake so far, oldest first.
func (s *Server) Logins() []Login {
	return locked(s, func() []Login { return slices.Clone(s.logins) })
}

// WaitLogins waits until there have been n handshakes, refused or not.
func (s *Server) WaitLogins(n int) {
	s.tb.Helper()
	s.await(fmt.Sprintf("login number %d", n), func() bool { return len(s.logins) >= n })
}

// WaitOnline waits until a client is logged in and takes messages.
func (s *Server) WaitOnline() {
	s.tb.Helper()
	s.await("the client to come online", func() bool { return s.online != nil })
}

// WaitOffline waits until no client is connected. After killing one, call it
// before WaitOnline, which could otherwise see the dead connection.
func (s *Server) WaitOffline() {
	s.tb.Helper()
	s.await("the client to go offline", func() bool { return len(s.conns) == 0 })
}

// Linked reports whether the account has a linked device.
func (s *Server) Linked() bool { return locked(s, func() bool { return s.link != nil }) }

// RequireVersion refuses older clients with 405, and publishes v.
func (s *Server) RequireVersion(v store.WAVersionContainer) {
	s.update(func() { s.faults.minVersion, s.published = v, v })
}

// PublishVersion sets the version on the web client's page, which
// whatsmeow.GetLatestVersion reads. The zero version takes the page down.
func (s *Server) PublishVersion(v store.WAVersionContainer) {
	s.update(func() { s.published = v })
}

func (s *Server) serveClientPage(w http.ResponseWriter, _ *http.Request) {
	version := locked(s, func() store.WAVersionContainer { return s.published })
	if version.IsZero() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	const page = `<!DOCTYPE html><script type="application/json">{"client_revision":%d,"tier":""}</script>`
	fmt.Fprintf(w, page, version[2])
}

// greet answers a handshake with a failure, pairing references or success.
func (s *Server) greet(c *conn) {
	app := c.payload.GetUserAgent().GetAppVersion()
	login := Login{
		Version: store.WAVersionContainer{app.GetPrimary(), app.GetSecondary(), app.GetTertiary()},
		Paired:  c.payload.GetDevicePairingData() == nil,
	}
	failure := s.loginFailure(c, login)
	login.Refused = failure.Code
	s.logins = append(s.logins, login)

	switch {
	case failure.Code != 0:
		c.dismiss(failure.stanza())
	case !login.Paired:
		c.offerPairing()
	default:
		s.dismissLoggedIn(streamConflict("replaced", nil))
		c.link = s.link
		c.send(element("success", attrs{"t": time.Now().Unix(), "lid": s.link.lid}))
	}
}

// loginFailure returns the failure that a login gets, or the zero Failure.
func (s *Server) loginFailure(c *conn, login Login) Failure {
	switch {
	case login.Version.LessThan(s.faults.minVersion):
		return Failure{Code: int(events.ConnectFailureClientOutdated)}
	case !login.Paired:
		return Failure{}
	case s.link == nil || !bytes.Equal(s.link.noiseKey, c.noiseKey):
		return Failure{Code: int(events.ConnectFailureLoggedOut)}
	}
	failure, _ := shift(&s.faults.logins)
	if events.ConnectFailureReason(failure.Code).IsLoggedOut() {
		s.link = nil
	}
	return failure
}

func (s *Server) dismissLoggedIn(last node) {
	for c := range s.conns {
		if c.link != nil {
			c.dismiss(last)
		}
	}
}

func streamConflict(kind string, a attrs) node {
	return element("stream:error", a, element("conflict", attrs{"type": kind}))
}
