package watest

import (
	"slices"
	"time"
)

// Rename changes the group's subject.
func (g *Group) Rename(name string) *Receipt {
	return locked(g.server, func() *Receipt {
		g.name = name
		return g.announce(element("subject", attrs{"subject": name, "s_t": time.Now().Unix()}))
	})
}

// SetTimer changes the disappearing-message timer; 0 turns it off.
func (g *Group) SetTimer(d time.Duration) *Receipt {
	return locked(g.server, func() *Receipt {
		g.timer = d
		return g.announce(g.timerElement())
	})
}

// Add puts m in the group. Adding the phone adds the account.
func (g *Group) Add(m *Member) *Receipt {
	return locked(g.server, func() *Receipt {
		g.join(m)
		if m == g.server.phone {
			return g.announce(element("create", nil, g.describe()))
		}
		return g.announce(element("add", nil, g.participant(m)))
	})
}

// Remove takes m out of the group. Removing the phone removes the account.
func (g *Group) Remove(m *Member) *Receipt {
	return locked(g.server, func() *Receipt {
		delete(g.admins, m)
		receipt := g.announce(element("remove", nil, g.participant(m)))
		g.members = slices.DeleteFunc(g.members, func(other *Member) bool { return other == m })
		return receipt
	})
}

// Promote makes m an admin.
func (g *Group) Promote(m *Member) *Receipt { return g.setAdmin(m, true, "promote") }

// Demote makes m an ordinary member again.
func (g *Group) Demote(m *Member) *Receipt { return g.setAdmin(m, false, "demote") }

func (g *Group) setAdmin(m *Member, admin bool, tag string) *Receipt {
	return locked(g.server, func() *Receipt {
		g.admins[m] = admin
		return g.announce(element(tag, nil, g.participant(m)))
	})
}

// announce tells the client of a change, if the account is there to see it.
func (g *Group) announce(change node) *Receipt {
	s := g.server
	receipt := &Receipt{server: s, what: "the " + change.Tag + " notification"}
	if s.link != nil && g.has(s.phone) {
		stanza := s.notification("w:gp2", g.jid, change)
		stanza.Attrs["addressing_mode"] = string(g.addressing)
		s.link.deliver(stanza, receipt)
	}
	return receipt
}
