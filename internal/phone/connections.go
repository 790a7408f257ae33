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

// Allowed addresses and strangers have separate limits, so that strangers can't use up the phone's connections.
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

// connections limits how many connections are open. At the limit it closes an old connection and never
// refuses a new one, because idle connections could otherwise keep the phone out.
type connections struct {
	settings *config.Live
	serving  sync.WaitGroup

	mu sync.Mutex
	// open has the oldest first.
	open []connection
}

// peerOf returns a peer's IP address. For a socket that is not IP it returns the zero address, which is never allowed.
func peerOf(remote string) netip.Addr {
	peer, _ := netip.ParseAddrPort(remote)
	return peer.Addr().Unmap()
}

// track is the server's ConnState hook. It keeps the list of open connections up to date.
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
	i := slices.IndexFunc(c.open, func(other connection) bool { return other.Conn == conn })
	if i < 0 {
		// admit has closed it to make way for another.
		return
	}
	if state == http.StateClosed {
		c.open = slices.Delete(c.open, i, i+1)
		return
	}
	c.open[i].hasRequest = true
}

// admit adds a new connection. At the limit, it first closes the oldest connection of the address that has the most.
func (c *connections) admit(conn connection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	limit := maxStrangerConnections
	if conn.allowed {
		limit = maxAllowedConnections
	}
	perPeer := map[netip.Addr]int{}
	var total, most int
	for _, other := range c.open {
		if other.allowed == conn.allowed {
			perPeer[other.peer]++
			total++
			most = max(most, perPeer[other.peer])
		}
	}
	if total >= limit {
		i := slices.IndexFunc(c.open, func(other connection) bool {
			return other.allowed == conn.allowed && perPeer[other.peer] == most
		})
		_ = c.open[i].Close()
		c.open = slices.Delete(c.open, i, i+1)
	}
	c.open = append(c.open, conn)
}

// drain closes idle connections, gives the requests under way a moment to arrive, and waits for their answers.
// The listener must be closed first.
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
