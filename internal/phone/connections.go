package phone

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"beckon/internal/config"
)

// Strangers have room of their own, so that however many come, they take none of the phone's.
const (
	maxAllowedConnections  = burstRequests
	maxStrangerConnections = 16
)

type connection struct {
	net.Conn
	peer    netip.Addr
	allowed bool
	// hasRequest is set once a request's headers have come.
	hasRequest bool
}

// connections bounds what is open. Room is made by closing an old connection and never by turning
// a new one away, or idle ones could keep the phone out.
type connections struct {
	settings *config.Live
	serving  sync.WaitGroup

	mu sync.Mutex
	// open has the oldest first.
	open []connection
}

// peerOf is the zero address, which no range holds, for a socket that is not IP.
func peerOf(remote string) netip.Addr {
	peer, _ := netip.ParseAddrPort(remote)
	return peer.Addr().Unmap()
}

func (c *connections) track(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		peer := peerOf(conn.RemoteAddr().String())
		c.serving.Add(1)
		c.admit(connection{Conn: conn, peer: peer, allowed: c.settings.Current().Phone.Allows(peer)})
		return
	}
	if state == http.StateClosed {
		defer c.serving.Done()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch i := slices.IndexFunc(c.open, func(o connection) bool { return o.Conn == conn }); {
	case i < 0:
	case state == http.StateClosed:
		c.open = slices.Delete(c.open, i, i+1)
	default:
		c.open[i].hasRequest = true
	}
}

// admit closes, if it must, the oldest connection of the address that has the most.
func (c *connections) admit(conn connection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	held, total, most := map[netip.Addr]int{}, 0, 0
	for _, other := range c.open {
		if other.allowed == conn.allowed {
			held[other.peer]++
			total, most = total+1, max(most, held[other.peer])
		}
	}
	if total >= maxAllowedConnections || !conn.allowed && total >= maxStrangerConnections {
		i := slices.IndexFunc(c.open, func(o connection) bool { return o.allowed == conn.allowed && held[o.peer] == most })
		_ = c.open[i].Close()
		c.open = slices.Delete(c.open, i, i+1)
	}
	c.open = append(c.open, conn)
}

// drain gives begun requests a moment to arrive, and waits for their answers. Nothing may be accepted any more.
func (c *connections) drain() {
	c.mu.Lock()
	for _, conn := range c.open {
		if conn.hasRequest {
			_ = conn.SetReadDeadline(time.Now().Add(drainTimeout))
		} else {
			_ = conn.Close()
		}
	}
	c.mu.Unlock()
	c.serving.Wait()
}
