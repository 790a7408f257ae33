package watest

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"go.mau.fi/whatsmeow/types"
)

// DefaultTimer is a group's disappearing-message timer unless Timer sets another.
const DefaultTimer = 7 * 24 * time.Hour

// Group is a group chat.
type Group struct {
	timeline
	name           string
	created        time.Time
	addressing     types.AddressingMode
	visibleNumbers bool
	withoutAccount bool
	adminsOnly     bool
	announcements  bool
	community      types.JID
	members        []*Member
	admins         map[*Member]bool
}

// GroupOption sets up a new group.
type GroupOption func(*Group)

// Members puts people in the group.
func Members(members ...*Member) GroupOption { return func(g *Group) { g.join(members...) } }

// Admins puts people in the group as its admins.
func Admins(admins ...*Member) GroupOption {
	return func(g *Group) {
		g.join(admins...)
		for _, m := range admins {
			g.admins[m] = true
		}
	}
}

// PhoneAddressed makes the group go by phone numbers, as older groups do.
func PhoneAddressed() GroupOption { return func(g *Group) { g.addressing = types.AddressingModePN } }

// VisibleNumbers sends members' phone numbers along with their LIDs.
func VisibleNumbers() GroupOption { return func(g *Group) { g.visibleNumbers = true } }

// Timer sets the disappearing-message timer; 0 turns it off.
func Timer(d time.Duration) GroupOption { return func(g *Group) { g.timer = d } }

// WithoutAccount leaves the account out until Add puts it in.
func WithoutAccount() GroupOption { return func(g *Group) { g.withoutAccount = true } }

// NewGroup creates a group that the account is in. A client that is already
// linked is told that it joined.
func (s *Server) NewGroup(name string, options ...GroupOption) *Group {
	g := &Group{name: name, created: time.Now(), addressing: types.AddressingModeLID, admins: map[*Member]bool{}}
	s.update(func() {
		g.timeline = newTimeline(s, types.NewJID(fmt.Sprintf("120363%012d", len(s.groups)+1), types.GroupServer))
		g.timer = DefaultTimer
		for _, option := range options {
			option(g)
		}
		if !g.withoutAccount {
			g.join(s.phone)
		}
		s.groups = append(s.groups, g)
		g.announce(element("create", attrs{"type": "new"}, g.describe()))
	})
	return g
}

// Name returns the group's current subject.
func (g *Group) Name() string { return locked(g.server, func() string { return g.name }) }

// Address returns m's LID or, in a phone-addressed group, their number.
func (g *Group) Address(m *Member) types.JID {
	if g.addressing == types.AddressingModePN {
		return m.pn
	}
	return m.lid
}

func (g *Group) join(members ...*Member) {
	for _, m := range members {
		if !g.has(m) {
			g.members = append(g.members, m)
		}
	}
}

func (g *Group) has(m *Member) bool { return slices.Contains(g.members, m) }

func (g *Group) route(m *Member, hideNumber bool) attrs {
	a := attrs{
		"from":            g.jid,
		"participant":     withDevice(g.Address(m), m.device),
		"addressing_mode": string(g.addressing),
	}
	switch {
	case g.addressing == types.AddressingModePN:
		a["participant_lid"] = m.lid
	case g.visibleNumbers && !hideNumber:
		a["participant_pn"] = m.pn
	}
	return a
}

func (g *Group) participant(m *Member) node {
	a := attrs{"jid": g.Address(m)}
	switch {
	case g.addressing == types.AddressingModePN:
		a["lid"] = m.lid
	case g.visibleNumbers:
		a["phone_number"] = m.pn
	}
	if g.admins[m] {
		a["type"] = "admin"
	}
	return element("participant", a)
}

func (g *Group) describe() node {
	children := make([]node, 0, len(g.members)+1)
	for _, m := range g.members {
		children = append(children, g.participant(m))
	}
	if g.timer > 0 {
		children = append(children, g.timerElement())
	}
	children = append(children, g.communityElements()...)
	return element("group", attrs{
		"id": g.jid.User, "subject": g.name, "creation": g.created.Unix(),
		"size": len(g.members), "addressing_mode": string(g.addressing),
	}, children...)
}

func (g *Group) timerElement() node {
	if g.timer == 0 {
		return element("not_ephemeral", nil)
	}
	return element("ephemeral", attrs{"expiration": int(g.timer.Seconds())})
}

func (s *Server) group(jid types.JID) *Group {
	for _, g := range s.groups {
		if g.jid == jid {
			return g
		}
	}
	return nil
}

func (s *Server) joinedGroups() node {
	var joined []node
	for _, g := range s.groups {
		if g.has(s.phone) {
			joined = append(joined, g.describe())
		}
	}
	return element("groups", nil, joined...)
}

func (c *conn) answerGroupQuery(iq node) {
	switch g := c.server.group(jidAttr(iq, "to")); {
	case g == nil:
		c.refuse(iq, http.StatusNotFound)
	case !g.has(c.server.phone):
		c.refuse(iq, http.StatusForbidden)
	default:
		c.reply(iq, g.describe())
	}
}

func (c *conn) answerGroupList(iq node) {
	s := c.server
	if s.faults.refusedLists > 0 {
		s.faults.refusedLists--
		c.refuse(iq, http.StatusTooManyRequests)
		return
	}
	c.reply(iq, s.joinedGroups())
}
