package watest

import (
	"slices"
	"time"

	"go.mau.fi/whatsmeow/types"
)

// Chat is a *Group or a *Direct.
type Chat interface {
	// JID returns the chat's address as the client sees it.
	JID() types.JID
	// Address returns the form of m's address that the chat uses, without a device.
	Address(m *Member) types.JID
	// Next waits for the client's next visible post that no earlier call returned.
	Next() *Post
	// Posts returns the client's visible posts so far.
	Posts() []*Post
	// Stanzas returns all that the client sent, with repeats and refused messages.
	Stanzas() []*Post

	// The methods below must be called with the server's lock held.
	log() *timeline
	has(m *Member) bool
	// route returns the attributes that say where a stanza of m's comes from.
	route(m *Member, hideNumber bool) attrs
}

// timeline is what groups and direct chats share.
type timeline struct {
	server  *Server
	jid     types.JID
	timer   time.Duration
	stanzas []*Post
	posts   feed[*Post]
	posted  map[types.MessageID]bool
	// said holds every visible message, from either side.
	said map[types.MessageID]*Envelope
}

func newTimeline(s *Server, jid types.JID) timeline {
	return timeline{server: s, jid: jid, posted: map[types.MessageID]bool{}, said: map[types.MessageID]*Envelope{}}
}

// JID returns the chat's address as the client sees it.
func (t *timeline) JID() types.JID { return t.jid }

// Next waits for the client's next visible post that no earlier call returned.
// A reaction is a post too.
func (t *timeline) Next() *Post {
	t.server.tb.Helper()
	return t.posts.next(t.server, "a post in "+t.jid.String())
}

// Posts returns the client's visible posts so far, whether or not Next has.
func (t *timeline) Posts() []*Post {
	return locked(t.server, func() []*Post { return slices.Clone(t.posts.items) })
}

// Stanzas returns all that the client sent, with repeats and refused messages.
func (t *timeline) Stanzas() []*Post {
	return locked(t.server, func() []*Post { return slices.Clone(t.stanzas) })
}

// WaitStanzas waits until the client has sent n stanzas, and returns them all.
func (t *timeline) WaitStanzas(n int) []*Post {
	t.server.tb.Helper()
	t.server.await("stanzas in "+t.jid.String(), func() bool { return len(t.stanzas) >= n })
	return t.Stanzas()
}

func (t *timeline) log() *timeline { return t }

// record makes a post visible, unless it was refused or repeats an ID.
func (t *timeline) record(post *Post) {
	t.stanzas = append(t.stanzas, post)
	if post.Refused == 0 && !t.posted[post.ID] {
		t.posted[post.ID] = true
		t.said[post.ID] = &post.Envelope
		t.posts.items = append(t.posts.items, post)
		t.server.posts = append(t.server.posts, post)
	}
}

// Direct is the chat between the account and one person, or itself.
type Direct struct {
	timeline
	with *Member
}

// Address returns m's LID, by which direct chats go.
func (*Direct) Address(m *Member) types.JID { return m.lid }

func (d *Direct) has(m *Member) bool { return m == d.with || m == d.server.phone }

func (d *Direct) route(m *Member, hideNumber bool) attrs {
	a, number := attrs{"from": m.signalJID()}, "sender_pn"
	if m == d.server.phone {
		a["recipient"], number = d.with.lid, "peer_recipient_pn"
	}
	if !hideNumber {
		a[number] = d.with.pn
	}
	return a
}

// chat returns the chat at an address, or nil.
func (s *Server) chat(jid types.JID) Chat {
	if g := s.group(jid); g != nil {
		return g
	}
	if m := s.members[jid.User]; m != nil {
		return m.direct
	}
	return nil
}
