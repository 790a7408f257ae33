package watest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	waBinary "go.mau.fi/whatsmeow/binary"
	"go.mau.fi/whatsmeow/types"
)

// conn is one websocket from the client.
type conn struct {
	greeting
	server *Server
	cancel context.CancelFunc

	link     *link    // nil unless logged in
	pairing  *pairing // nil unless the client came unpaired
	farewell string   // the ID of the stanza whose ack ends the connection
	gone     bool
	// unackedRefresh is the ID of the last companion_reg_refresh, until the client acks it.
	unackedRefresh string

	queueMu sync.Mutex
	queue   []node
	wake    chan struct{}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c := &conn{server: s, cancel: cancel, wake: make(chan struct{}, 1)}
	if status := locked(s, func() int { return s.admit(c) }); status != 0 {
		w.WriteHeader(status)
		return
	}
	defer s.handlers.Done()
	defer s.update(c.cut)

	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: []string{"web.whatsapp.com"}})
	if err != nil {
		return
	}
	defer func() { _ = ws.CloseNow() }()
	stream := websocket.NetConn(ctx, ws, websocket.MessageBinary)

	// A client may be killed at any moment, so a broken stream does not fail the test.
	g, err := s.handshake(stream)
	if err != nil {
		return
	}
	s.update(func() {
		c.greeting = g
		if !c.gone {
			s.greet(c)
		}
	})
	s.handlers.Go(func() { c.writeLoop(ctx, stream) })
	c.readLoop(stream)
}

// admit registers c, or returns the HTTP status that refuses it.
func (s *Server) admit(c *conn) int {
	if s.closed {
		return http.StatusServiceUnavailable
	}
	if status, refused := shift(&s.faults.upgrades); refused {
		return status
	}
	s.conns[c] = struct{}{}
	s.handlers.Add(1)
	return 0
}

func (c *conn) readLoop(stream io.Reader) {
	for {
		frame, err := readFrame(stream)
		if err != nil {
			return
		}
		stanza, err := c.decode(frame)
		c.server.update(func() {
			if err != nil {
				c.server.fail(err)
				return
			}
			if c.gone {
				return
			}
			if err := c.handle(*stanza); err != nil {
				c.server.fail(err)
			}
		})
	}
}

func (c *conn) decode(frame []byte) (*node, error) {
	packed, err := c.in.open(frame, nil)
	if err != nil {
		return nil, fmt.Errorf("decrypt frame: %w", err)
	}
	body, err := waBinary.Unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("unpack frame: %w", err)
	}
	return waBinary.Unmarshal(body)
}

func (c *conn) handle(stanza node) error {
	switch {
	case c.farewell != "":
		if stanza.Tag == "ack" && textAttr(stanza, "id") == c.farewell {
			c.cut()
		}
		return nil
	case stanza.Tag == "ack" && c.unackedRefresh != "" && textAttr(stanza, "id") == c.unackedRefresh:
		c.unackedRefresh = ""
		return nil
	case stanza.Tag == "iq":
		return c.handleQuery(stanza)
	case c.link == nil:
		return nil
	}
	switch stanza.Tag {
	case "message":
		return c.handleMessage(stanza)
	case "receipt":
		c.handleReceipt(stanza)
	case "ack":
		c.link.confirm(stanza)
	case "presence", "chatstate":
		c.server.recordPresence(stanza)
	case "ib": // Session telemetry, which takes no answer.
	default:
		return fmt.Errorf("unknown stanza %s", &stanza)
	}
	return nil
}

// send queues a stanza, so that a client that has stopped reading blocks nobody.
func (c *conn) send(stanza node) {
	c.queueMu.Lock()
	c.queue = append(c.queue, stanza)
	c.queueMu.Unlock()
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *conn) writeLoop(ctx context.Context, stream io.Writer) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
		}
		c.queueMu.Lock()
		batch := c.queue
		c.queue = nil
		c.queueMu.Unlock()
		for _, stanza := range batch {
			if writeFrame(stream, c.out.seal(must(waBinary.Marshal(stanza)), nil)) != nil {
				return
			}
		}
	}
}

// cut closes the socket at once, losing whatever is still queued.
func (c *conn) cut() {
	c.gone = true
	c.goOffline()
	delete(c.server.conns, c)
	c.cancel()
}

// dismiss sends a last stanza and closes the socket once the client has
// handled it. Closing sooner can make the client miss it. The client handles
// stanzas in order, so the ack of a meaningless notification is the proof.
func (c *conn) dismiss(last node) {
	probe := c.server.notification("farewell", types.ServerJID)
	c.send(last)
	c.send(probe)
	c.farewell = textAttr(probe, "id")
	c.goOffline()
}

func (c *conn) goOffline() {
	c.link = nil
	if c.server.online == c {
		c.server.online = nil
	}
}
