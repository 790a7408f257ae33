// Package modeltest stands in for a model provider in tests: a scripted server on loopback, the
// suite that every back end passes, a fake claude program, and the way to the real one.
package modeltest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// patience is how long Next waits. It is only ever spent by a failing test.
const patience = 30 * time.Second

// Server answers Anthropic's Messages API and OpenAI's Chat Completions from one script. Its methods
// may be called concurrently.
type Server struct {
	// URL is the base URL, without the /v1 that the openai back end needs.
	URL string

	tb      testing.TB
	closing chan struct{}
	mux     *http.ServeMux

	mu       sync.Mutex
	script   []Reply
	fallback func(Request) Reply
	requests []Request
	returned int           // how many requests Next has handed out
	arrived  chan struct{} // closed and replaced with each request
}

// NewServer starts a server that says "OK" until told otherwise, and stops it with the test.
func NewServer(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{
		tb:       tb,
		closing:  make(chan struct{}),
		arrived:  make(chan struct{}),
		fallback: func(Request) Reply { return Reply{Text: "OK"} },
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", s.serve)
	mux.HandleFunc("POST "+chatPath, s.serve)
	mux.HandleFunc("GET /v1/models", writeModels)
	s.mux = mux
	listener := httptest.NewServer(mux)
	s.URL = listener.URL
	tb.Cleanup(func() {
		close(s.closing)
		listener.Close()
	})
	return s
}

// Script queues replies, one for each coming request.
func (s *Server) Script(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, replies...)
}

// Default sets what answers a request when the script has run out.
func (s *Server) Default(reply func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fallback = reply
}

// Always gives one reply whenever the script has run out. It suits failures, which clients retry.
func (s *Server) Always(reply Reply) {
	s.Default(func(Request) Reply { return reply })
}

// Requests returns every request so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Next returns the oldest request that it has not returned yet, and waits for one if need be.
// It fails the test if none comes, so call it from the test's own goroutine.
func (s *Server) Next() Request {
	s.tb.Helper()
	timeout := time.After(patience)
	for {
		s.mu.Lock()
		if s.returned < len(s.requests) {
			request := s.requests[s.returned]
			s.returned++
			s.mu.Unlock()
			return request
		}
		arrived := s.arrived
		s.mu.Unlock()
		select {
		case <-arrived:
		case <-timeout:
			s.tb.Fatalf("the model got no request within %s", patience)
		}
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	request, err := readRequest(r)
	if err != nil {
		// A client that is killed while it sends ends up here, so this is no failure of the test.
		writeError(w, Reply{Status: http.StatusBadRequest, Text: err.Error()})
		return
	}
	reply := s.record(request)
	if reply.Hold != nil && !s.await(request, reply.Hold) {
		return
	}
	switch {
	case reply.Stall == BeforeHeaders, reply.Stall == MidStream && !request.Stream:
		s.await(request, nil)
	case reply.Body != "":
		writeVerbatim(w, reply)
	case reply.Status != 0:
		writeError(w, reply)
	case r.URL.Path == chatPath:
		writeCompletion(w, reply.completion(request.Model))
	case !request.Stream:
		writeWhole(w, reply.message(request.Model))
	case reply.Stall == MidStream:
		writeStreamStart(w, reply.message(request.Model))
		s.await(request, nil)
	default:
		message := reply.message(request.Model)
		writeStreamStart(w, message)
		writeStreamEnd(w, message)
	}
}

// record notes the request and picks its reply.
func (s *Server) record(request Request) Reply {
	s.mu.Lock()
	s.requests = append(s.requests, request)
	close(s.arrived)
	s.arrived = make(chan struct{})
	choose := s.fallback
	if len(s.script) > 0 {
		scripted := s.script[0]
		s.script = s.script[1:]
		choose = func(Request) Reply { return scripted }
	}
	s.mu.Unlock()
	// Outside the lock, so that a test's function may block or call the server.
	return choose(request)
}

// await reports whether release was closed before the client left or the test ended.
func (s *Server) await(request Request, release <-chan struct{}) bool {
	select {
	case <-release:
		return true
	case <-request.Ended:
	case <-s.closing:
	}
	return false
}
