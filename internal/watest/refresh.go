package watest

import (
	"bytes"

	"go.mau.fi/whatsmeow/types"
)

// Refresh is the child of a companion_reg_refresh notification, which WhatsApp sends under two names.
type Refresh string

// The forms of the notification.
const (
	RefreshRegistration Refresh = "companion_reg_refresh"
	RefreshRotateQR     Refresh = "pair-device-rotate-qr"
)

// RefreshNextScans answers each of the next scans with one of these notifications. Such a scan links
// nothing, and the secret that its code held never works again.
func (s *Server) RefreshNextScans(forms ...Refresh) {
	s.update(func() { s.faults.refreshes = append(s.faults.refreshes, forms...) })
}

// SendRefresh sends the notification with no scan before it, and waits until the client has handled it.
// It retires no secret.
func (s *Server) SendRefresh(form Refresh) {
	s.tb.Helper()
	var told []*conn
	s.update(func() {
		for c := range s.conns {
			c.sendRefresh(form)
			told = append(told, c)
		}
	})
	if len(told) == 0 {
		s.tb.Fatal("watest: no client is connected")
	}
	for _, c := range told {
		s.await("the ack of the refresh", func() bool { return c.unackedRefresh == "" || c.gone })
	}
}

// RefreshAfterNextApproval sends the notification right behind the next pair-success.
func (s *Server) RefreshAfterNextApproval(form Refresh) {
	s.update(func() { s.faults.lateRefreshes = append(s.faults.lateRefreshes, form) })
}

func (c *conn) sendRefresh(form Refresh) {
	notification := c.server.notification("companion_reg_refresh", types.ServerJID, element(string(form), nil))
	c.unackedRefresh = textAttr(notification, "id")
	c.send(notification)
}

// scan reports whether the phone approved the code with this secret.
func (c *conn) scan(secret []byte) bool {
	for _, retired := range c.pairing.retiredSecrets {
		if bytes.Equal(retired, secret) {
			return false
		}
	}
	if form, refreshes := shift(&c.server.faults.refreshes); refreshes {
		c.pairing.retiredSecrets = append(c.pairing.retiredSecrets, secret)
		c.sendRefresh(form)
		return false
	}
	c.approve(secret)
	return true
}
