package watest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"go.mau.fi/whatsmeow/proto/waE2E"
)

// Post is a message from the client, as a member decrypted it.
type Post struct {
	Envelope
	// Seq orders posts and signals across all chats.
	Seq int
	// Refused is the error code in the server's ack, or 0.
	Refused int
	// RetryFor is the member whose retry receipt this stanza answers, or nil.
	RetryFor *Member
	// Sealed marks a comment, or a reaction that was encrypted as one is. Message is then its content.
	Sealed bool
	// Under is the ID of the announcement that a comment is under, or empty.
	Under string
}

// Posts returns the client's visible posts in all chats, oldest first.
func (s *Server) Posts() []*Post {
	return locked(s, func() []*Post { return slices.Clone(s.posts) })
}

// RequestsRetry tells the client that m could not decrypt post, waits for it
// to be sent again, and returns that copy.
func (m *Member) RequestsRetry(post *Post) (answer *Post) {
	s, log := m.server, post.Chat.log()
	s.tb.Helper()
	var before int
	s.update(func() {
		if s.link == nil {
			s.tb.Fatal("watest: no device is linked")
		}
		before = len(log.stanzas)
		a := post.Chat.route(m, false)
		a["id"], a["type"], a["t"] = post.ID, "retry", time.Now().Unix()
		retry := element("retry", attrs{"id": post.ID, "count": 1, "t": post.Time.Unix(), "v": 1})
		s.link.deliver(element("receipt", a, retry), &Receipt{})
	})
	s.await("the client to send "+post.ID+" again", func() bool {
		for _, stanza := range log.stanzas[before:] {
			if stanza.ID == post.ID && stanza.RetryFor == m {
				answer = stanza
			}
		}
		return answer != nil
	})
	return answer
}

func (c *conn) handleMessage(stanza node) error {
	s := c.server
	ack := element("ack", attrs{
		"class": "message", "id": stanza.Attrs["id"], "from": stanza.Attrs["to"], "t": time.Now().Unix(),
	})
	// A request to the phone stalls the client's queue until it is acked, so
	// no fault applies to it. The phone never answers.
	if textAttr(stanza, "category") == "peer" {
		phone := c.link.peer(s.phone)
		phone.unread = append(phone.unread, stanza.GetChildByTag("enc"))
		c.send(ack)
		return nil
	}

	post, err := c.link.read(stanza)
	if err != nil && c.link.isAdopted {
		c.send(ack)
		return nil
	}
	if err != nil {
		c.send(ack)
		return fmt.Errorf("read the client's message %s to %s: %w", textAttr(stanza, "id"), jidAttr(stanza, "to"), err)
	}
	group, inGroup := post.Chat.(*Group)
	switch {
	case !post.Chat.has(s.phone):
		post.Refused = http.StatusForbidden
	case inGroup && group.barsAccount(post):
		post.Refused = notAnAdmin
	case post.RetryFor == nil:
		post.Refused, _ = shift(&s.faults.sends)
	}
	if post.Refused != 0 {
		ack.Attrs["error"] = post.Refused
	}
	post.Chat.log().record(post)

	switch {
	case s.faults.cutsBeforeAck > 0:
		s.faults.cutsBeforeAck--
		c.cut()
	case s.faults.holdAcks:
		s.faults.heldAcks = append(s.faults.heldAcks, func() { c.send(ack) })
	default:
		c.send(ack)
	}
	return nil
}

// part is the pairwise ciphertext that a stanza holds for one member.
type part struct {
	member *Member
	enc    node
}

func (l *link) read(stanza node) (*Post, error) {
	s := l.server
	to := jidAttr(stanza, "to")
	chat := s.chat(cmp.Or(jidAttr(stanza, "recipient"), to))
	if chat == nil {
		return nil, errors.New("no such chat")
	}
	post := &Post{
		Seq:      s.nextSerial(),
		Envelope: Envelope{ID: textAttr(stanza, "id"), Chat: chat, Sender: s.phone, Time: time.Now()},
	}

	var parts []part
	if fanOut, ok := stanza.GetOptionalChildByTag("participants"); ok {
		for _, device := range fanOut.GetChildren() {
			if m := s.members[jidAttr(device, "jid").User]; m != nil {
				parts = append(parts, part{m, device.GetChildByTag("enc")})
			}
		}
	} else if post.RetryFor = s.members[cmp.Or(jidAttr(stanza, "participant"), to).User]; post.RetryFor != nil {
		parts = []part{{post.RetryFor, stanza.GetChildByTag("enc")}}
	}
	if len(parts) == 0 {
		return nil, errors.New("it is encrypted for nobody")
	}

	fingerprint := string(bytesAt(parts[0].enc))
	if l.opened[fingerprint] == nil {
		message, err := l.open(chat, stanza, parts)
		if err != nil {
			return nil, err
		}
		l.opened[fingerprint] = message
	}
	post.Message = l.opened[fingerprint]
	if err := post.unseal(stanza); err != nil {
		return nil, err
	}
	post.Text = textOf(post.Message)
	return post, nil
}

// open decrypts a stanza as the first recipient who can. The others keep
// their parts for later.
func (l *link) open(chat Chat, stanza node, parts []part) (*waE2E.Message, error) {
	var message *waE2E.Message
	var failures error
	for _, part := range parts {
		p := l.peer(part.member)
		if message != nil {
			p.unread = append(p.unread, part.enc)
			continue
		}
		opened, err := p.decryptPost(chat, stanza, part.enc)
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		message = cmp.Or(opened.GetDeviceSentMessage().GetMessage(), opened)
	}
	if message == nil {
		return nil, failures
	}
	return message, nil
}

// decryptPost decrypts this peer's own enc element. In a group that holds only the sender key,
// which then decrypts the element that all members share.
func (p *peer) decryptPost(chat Chat, stanza, enc node) (*waE2E.Message, error) {
	opened, err := p.decrypt(enc)
	if err != nil {
		return nil, err
	}
	shared, found := stanza.GetOptionalChildByTag("enc")
	if !found || textAttr(shared, "type") != "skmsg" {
		return opened, nil
	}
	return p.decryptFromGroup(chat.JID(), opened.GetSenderKeyDistributionMessage(), shared)
}
