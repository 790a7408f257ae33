package phone

import (
	"io"
	"net"
	"sync"
	"testing"
	"testing/synctest"
)

// pipeListener connects the phone through pipes. Unlike sockets they follow synctest's clock, so a test of the real
// time limits doesn't have to wait for them.
type pipeListener struct {
	incoming chan net.Conn
	closing  sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	conn, isOpen := <-l.incoming
	if !isOpen {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func (l *pipeListener) Close() error {
	l.closing.Do(func() { close(l.incoming) })
	return nil
}

func (*pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l *pipeListener) dial() net.Conn {
	client, server := net.Pipe()
	l.incoming <- pipeFromPhone{server}
	return client
}

type pipeFromPhone struct{ net.Conn }

func (pipeFromPhone) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(thePhone)} }

func TestSlowConnectionsAreClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener := &pipeListener{incoming: make(chan net.Conn)}
		r := newRigOn(t, listener, accept)
		idle, slow := listener.dial(), listener.dial()
		_, err := io.WriteString(slow, halfPost)
		must(t, err)
		expectClosed(t, idle, headerTimeout*3/2)
		expectClosed(t, slow, requestTimeout)
		r.stop()
		if len(r.messages) > 0 {
			t.Errorf("half a post was stored: %v", r.messages)
		}
	})
}
