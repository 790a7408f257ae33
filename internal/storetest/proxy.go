package storetest

import (
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy stands between a test and its PostgreSQL server. When it goes silent it still takes what is sent,
// as a stuck load balancer does, so TCP reports nothing.
type Proxy struct {
	// URL is the database's address through the proxy.
	URL string

	server string
	// generation rises each time that the open connections are silenced.
	generation atomic.Int64
	ignoreNew  atomic.Bool

	mu      sync.Mutex
	sockets []net.Conn
}

// NewProxy listens on loopback until the test ends.
func NewProxy(tb testing.TB, database string) *Proxy {
	tb.Helper()
	address, err := url.Parse(database)
	check(tb, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(tb, err)
	p := &Proxy{server: address.Host}
	address.Host = listener.Addr().String()
	p.URL = address.String()
	go p.serve(listener)
	tb.Cleanup(func() {
		_ = listener.Close() // The test is over.
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, socket := range p.sockets {
			_ = socket.Close() // Most are closed already.
		}
	})
	return p
}

// SilenceOpen drops all that the open connections carry from now on. New ones work.
func (p *Proxy) SilenceOpen() { p.generation.Add(1) }

// SilenceAll does the same to new connections, until AllowNew.
func (p *Proxy) SilenceAll() {
	p.ignoreNew.Store(true)
	p.SilenceOpen()
}

// AllowNew lets new connections work again.
func (p *Proxy) AllowNew() { p.ignoreNew.Store(false) }

func (p *Proxy) serve(listener net.Listener) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		p.closeWithTest(client)
		generation := p.generation.Load()
		if p.ignoreNew.Load() {
			continue
		}
		server, err := net.Dial("tcp", p.server)
		if err != nil {
			_ = client.Close() // That tells the client.
			continue
		}
		p.closeWithTest(server)
		go p.forward(generation, client, server)
		go p.forward(generation, server, client)
	}
}

func (p *Proxy) closeWithTest(socket net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sockets = append(p.sockets, socket)
}

// forward copies one direction of a connection, and discards its data once its generation has been silenced.
func (p *Proxy) forward(generation int64, from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		count, err := from.Read(buffer)
		if p.generation.Load() != generation {
			_, _ = io.Copy(io.Discard, from) // It ends when either side gives up.
			return
		}
		if err != nil {
			_ = to.Close() // That passes the end on.
			return
		}
		_, _ = to.Write(buffer[:count]) // The other direction notices a failure.
	}
}
