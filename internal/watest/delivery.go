package watest

import (
	"cmp"
	"slices"

	"go.mau.fi/whatsmeow/types"
)

// Receipt tracks whether the client has confirmed a message or a notification.
type Receipt struct {
	server               *Server
	what                 string
	delivered, confirmed int
}

// Confirmed reports whether the client has confirmed every delivery so far.
func (r *Receipt) Confirmed() bool { return locked(r.server, r.settled) }

// WaitConfirmed waits until the client has confirmed every delivery so far.
// For a message, that is after its handlers have returned.
func (r *Receipt) WaitConfirmed() {
	r.server.tb.Helper()
	if locked(r.server, func() bool { return r.delivered == 0 }) {
		r.server.tb.Fatalf("watest: %s went nowhere: no device was linked, or the account was not in the chat", r.what)
	}
	r.server.await("the client to confirm "+r.what, r.settled)
}

func (r *Receipt) settled() bool { return r.delivered > 0 && r.confirmed == r.delivered }

// WaitAllConfirmed waits until the server holds nothing for the client.
func (s *Server) WaitAllConfirmed() {
	s.tb.Helper()
	s.await("the client to confirm everything", func() bool { return s.link == nil || len(s.link.unconfirmed) == 0 })
}

// delivery is a stanza that goes out at every login until it is confirmed.
type delivery struct {
	serial  int
	stanza  node
	receipt *Receipt
}

// stanzaKey ties a receipt or an ack to a stanza. IDs alone may repeat.
type stanzaKey struct {
	id                  string
	origin, participant types.JID
}

func keyOf(stanza node) stanzaKey {
	return stanzaKey{textAttr(stanza, "id"), jidAttr(stanza, "from"), jidAttr(stanza, "participant")}
}

func keyAnsweredBy(answer node) stanzaKey {
	return stanzaKey{textAttr(answer, "id"), jidAttr(answer, "to"), jidAttr(answer, "participant")}
}

func (l *link) deliver(stanza node, receipt *Receipt) {
	key := keyOf(stanza)
	l.unconfirmed[key] = append(l.unconfirmed[key], &delivery{l.server.nextSerial(), stanza, receipt})
	receipt.delivered++
	if c := l.server.online; c != nil {
		c.send(stanza)
	}
}

// confirm settles the oldest delivery that a receipt or an ack answers.
func (l *link) confirm(answer node) {
	key := keyAnsweredBy(answer)
	waiting := l.unconfirmed[key]
	oldest, ok := shift(&waiting)
	if !ok {
		return
	}
	oldest.receipt.confirmed++
	l.server.confirmations++
	l.unconfirmed[key] = waiting
	if len(waiting) == 0 {
		delete(l.unconfirmed, key)
	}
}

// goOnline sends the whole backlog in one burst, and live stanzas from then on.
func (c *conn) goOnline() {
	if c.server.online == c {
		return
	}
	c.server.online = c

	var backlog []*delivery
	for _, waiting := range c.link.unconfirmed {
		backlog = append(backlog, waiting...)
	}
	slices.SortFunc(backlog, func(a, b *delivery) int { return cmp.Compare(a.serial, b.serial) })
	count := map[string]int{}
	for _, d := range backlog {
		count[d.stanza.Tag]++
	}

	c.send(element("ib", nil, element("offline_preview", attrs{
		"count": len(backlog), "appdata": 0,
		"message": count["message"], "notification": count["notification"], "receipt": count["receipt"],
	})))
	for _, d := range backlog {
		c.send(d.stanza)
	}
	c.send(element("ib", nil, element("offline", attrs{"count": len(backlog)})))
}

func (c *conn) handleReceipt(receipt node) {
	switch types.ReceiptType(textAttr(receipt, "type")) {
	case types.ReceiptTypeDelivered, types.ReceiptTypeInactive, types.ReceiptTypeSender:
		c.link.confirm(receipt)
	case types.ReceiptTypeRetry:
		if sent := c.link.sent[keyAnsweredBy(receipt)]; sent != nil {
			sent.answerRetry(c.link)
		}
	case types.ReceiptTypeRead, types.ReceiptTypeReadSelf, types.ReceiptTypePlayed:
		c.server.recordRead(receipt)
	default:
	}
}
