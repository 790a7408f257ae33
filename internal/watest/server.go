package watest

import (
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/util/keys"
)

// AccountNumber is the phone number of the account that a client links to.
const AccountNumber = "15550100001"

// waitTimeout is how long a wait may last while the client confirms nothing.
const waitTimeout = 40 * time.Second

// Server is one WhatsApp account and the people and groups around it.
type Server struct {
	tb          testing.TB
	web         *httptest.Server
	static      *keys.KeyPair
	certificate []byte
	phone       *Member
	handlers    sync.WaitGroup

	// mu guards the rest, and all that changes in members, chats, links and
	// connections. Nothing blocks while holding it: writes are queued.
	mu            sync.Mutex
	changed       chan struct{}
	closed        bool
	serial        int
	conns         map[*conn]struct{}
	link          *link
	devicesLinked uint16
	online        *conn
	logins        []Login
	confirmations int
	members       map[string]*Member // by the digits of either address
	groups        []*Group
	posts         []*Post
	signals       feed[Signal]
	media         map[string]*blob // by URL path
	faults        faults
	published     store.WAVersionContainer
	fullPreKeys   bool
}

// New starts a stand-in on a loopback port and stops it when the test ends.
func New(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{
		tb:        tb,
		static:    keys.NewKeyPair(),
		changed:   make(chan struct{}),
		conns:     map[*conn]struct{}{},
		members:   map[string]*Member{},
		media:     map[string]*blob{},
		published: store.WAVersionContainer{2, 3000, defaultRevision},
	}
	s.certificate = certify(s.static)
	s.phone = s.addMember("Owner", AccountNumber, 0)

	mux := http.NewServeMux()
	mux.HandleFunc("GET /ws/chat", s.serveSocket)
	mux.HandleFunc("GET /{$}", s.serveClientPage)
	mux.HandleFunc("GET /media/", s.serveDownload)
	mux.HandleFunc("POST /mms/", s.serveUpload)
	mux.HandleFunc("DELETE /mms/", func(http.ResponseWriter, *http.Request) {})
	s.web = httptest.NewServer(mux)
	tb.Cleanup(s.close)
	return s
}

func (s *Server) close() {
	s.update(func() {
		s.closed = true
		for c := range s.conns {
			c.cut()
		}
	})
	s.web.Close()
	s.handlers.Wait()
}

// Addr returns the host and port that the server listens on.
func (s *Server) Addr() string { return s.web.Listener.Addr().String() }

// RootKey returns, in hex, the public key that the client must trust. It is
// the same for every server.
func (s *Server) RootKey() string { return hex.EncodeToString(rootKey().Pub[:]) }

// Env returns the variables that point a build with the standin tag here.
func (s *Server) Env() []string {
	return []string{"BECKON_STANDIN=" + s.Addr(), "BECKON_STANDIN_KEY=" + s.RootKey()}
}

// TrustRoot makes every whatsmeow client in this process trust the stand-in
// in place of WhatsApp. It writes a library global, so call it from TestMain.
func TrustRoot() { whatsmeow.WACertPubKey = *rootKey().Pub }

// HTTPClient returns a client that sends every request here, whatever its URL.
func (s *Server) HTTPClient() *http.Client {
	return &http.Client{Transport: redirect{addr: s.Addr(), next: s.web.Client().Transport}}
}

type redirect struct {
	addr string
	next http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host = "http", r.addr
	return r.next.RoundTrip(req)
}

// update changes the server's state and wakes whoever waits on it.
func (s *Server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// await blocks until done, which runs under the lock, reports true. A client
// that is still working through a backlog gets more time.
func (s *Server) await(what string, done func() bool) {
	s.tb.Helper()
	deadline := time.NewTimer(waitTimeout)
	defer deadline.Stop()
	confirmedBefore := locked(s, func() int { return s.confirmations })
	for {
		s.mu.Lock()
		ok, changed, confirmed := done(), s.changed, s.confirmations
		s.mu.Unlock()
		if ok {
			return
		}
		select {
		case <-changed:
		case <-deadline.C:
			if confirmed == confirmedBefore {
				s.tb.Fatalf("watest: gave up waiting for %s", what)
			}
			confirmedBefore = confirmed
			deadline.Reset(waitTimeout)
		}
	}
}

func locked[T any](s *Server, read func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

// fail marks the test as failed without stopping the calling goroutine.
func (s *Server) fail(err error) {
	if !s.closed {
		s.tb.Errorf("watest: %v", err)
	}
}

func (s *Server) nextSerial() int {
	s.serial++
	return s.serial
}

// feed is a list with a cursor, for Next-style waits.
type feed[T any] struct {
	items []T
	taken int
}

func (f *feed[T]) next(s *Server, what string) (item T) {
	s.tb.Helper()
	s.await(what, func() bool {
		if f.taken == len(f.items) {
			return false
		}
		item = f.items[f.taken]
		f.taken++
		return true
	})
	return item
}
