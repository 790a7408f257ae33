package watest

import (
	"time"

	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types/events"
)

// faults are the failures that a test has queued.
type faults struct {
	minVersion       store.WAVersionContainer
	upgrades         []int
	logins           []Failure
	sends            []int
	cutsBeforeAck    int
	refusedLists     int
	holdAcks         bool
	heldAcks         []func()
	failAfterPairing bool
	refreshes        []Refresh
	lateRefreshes    []Refresh
}

// shift takes the first item off a queue, if it has one.
func shift[T any](queue *[]T) (first T, ok bool) {
	if len(*queue) == 0 {
		return first, false
	}
	first, *queue = (*queue)[0], (*queue)[1:]
	return first, true
}

// Failure is the refusal of a login.
type Failure struct {
	// Code is the reason: 401, 403 and 406 also unlink the device, 402 is a
	// temporary ban, 405 an outdated client, and 500 and 503 are transient.
	Code int
	// Expire is how long a temporary ban lasts.
	Expire time.Duration
}

func (f Failure) stanza() node {
	a := attrs{"reason": f.Code}
	if f.Code == int(events.ConnectFailureTempBanned) {
		a["code"], a["expire"] = int(events.TempBanSentToTooManyPeople), int(f.Expire.Seconds())
	}
	return element("failure", a)
}

// Drop closes the client's socket without sending anything first.
func (s *Server) Drop() {
	s.update(func() {
		for c := range s.conns {
			c.cut()
		}
	})
}

// RefuseLogins answers the next logins of the linked device with one failure
// each. It leaves a current connection alone; follow it with Drop.
func (s *Server) RefuseLogins(failures ...Failure) {
	s.update(func() { s.faults.logins = append(s.faults.logins, failures...) })
}

// RefuseUpgrades answers the next websocket requests with one HTTP status each.
func (s *Server) RefuseUpgrades(statuses ...int) {
	s.update(func() { s.faults.upgrades = append(s.faults.upgrades, statuses...) })
}

// FailReconnectAfterPairing refuses the one redial that follows the next
// pairing, after which the library stays down without an event.
func (s *Server) FailReconnectAfterPairing() {
	s.update(func() { s.faults.failAfterPairing = true })
}

// Replace ends the connection as if another process had logged in with the same keys.
func (s *Server) Replace() {
	s.update(func() { s.dismissLoggedIn(streamConflict("replaced", nil)) })
}

// Unlink removes the linked device, as the owner can on the phone. A connected
// client is told at once, any other at its next login.
func (s *Server) Unlink() { s.update(s.unlink) }

func (s *Server) unlink() {
	s.dismissLoggedIn(streamConflict("device_removed", attrs{"code": "401"}))
	s.link = nil
}

// CutBeforeNextAck posts the client's next message and closes the socket in
// place of the ack.
func (s *Server) CutBeforeNextAck() { s.update(func() { s.faults.cutsBeforeAck++ }) }

// RefuseNextSend acks the client's next message with an error code, and does
// not post it. Calls add up.
func (s *Server) RefuseNextSend(code int) {
	s.update(func() { s.faults.sends = append(s.faults.sends, code) })
}

// RefuseNextGroupList answers the client's next request for its groups as if it had asked too often.
func (s *Server) RefuseNextGroupList() { s.update(func() { s.faults.refusedLists++ }) }

// HoldAcks posts the client's messages without acking them, until release.
func (s *Server) HoldAcks() (release func()) {
	s.update(func() { s.faults.holdAcks = true })
	return func() {
		s.update(func() {
			for _, send := range s.faults.heldAcks {
				send()
			}
			s.faults.holdAcks, s.faults.heldAcks = false, nil
		})
	}
}
