package phone

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
)

const patience = 30 * time.Second

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func liveSettings(t *testing.T, phone config.Phone) *config.Live {
	home := config.Home(t.TempDir())
	must(t, os.WriteFile(home.Settings(), nil, 0o600))
	live, err := config.NewLive(home, nil, nil)
	must(t, err)
	return live.View(func(s config.Settings) config.Settings {
		s.Phone, s.Groups = phone, listing("Family").Groups
		return s
	})
}

func listing(names ...string) *config.Settings {
	var settings config.Settings
	for _, name := range names {
		settings.Groups = append(settings.Groups, config.Group{Name: name})
	}
	return &settings
}

// rig is a running receiver and its inbox. What it recorded may be read after stop.
type rig struct {
	t       *testing.T
	address string
	stop    func()
	cancel  func()
	commit  func(context.Context) (chat.Reason, error)

	mu       sync.Mutex
	messages []chat.Message
	filtered map[chat.Reason]int
	writes   int
	wordless []chat.Address
}

func accept(context.Context) (chat.Reason, error) { return chat.Accepted, nil }

func newRig(t *testing.T, commit func(context.Context) (chat.Reason, error)) *rig {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	return newRigOn(t, listener, commit)
}

func newRigOn(t *testing.T, listener net.Listener, commit func(context.Context) (chat.Reason, error)) *rig {
	ctx, cancel := context.WithCancel(context.Background())
	r := &rig{t: t, address: listener.Addr().String(), cancel: cancel, commit: commit, filtered: map[chat.Reason]int{}}
	receiver := Receiver{liveSettings(t, config.Phone{Allow: []string{"127.0.0.1", "127.0.1.0/24"}}), r,
		slog.New(slog.DiscardHandler)}
	served := make(chan error, 1)
	go func() { served <- receiver.Serve(ctx, listener) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		must(t, <-served)
	})
	t.Cleanup(r.stop)
	return r
}

func (r *rig) Notified(ctx context.Context, message chat.Message) (chat.Reason, error) {
	r.mu.Lock()
	r.messages = append(r.messages, message)
	r.mu.Unlock()
	return r.commit(ctx)
}

func (r *rig) NotifiedWithoutWords(_ context.Context, group chat.Address) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wordless = append(r.wordless, group)
	return nil
}

func (r *rig) Filtered(_ context.Context, reason chat.Reason, count int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.filtered[reason] += count
	r.writes++
	return nil
}

// dial connects from a loopback address. On macOS, only 127.0.0.1 exists by default.
func (r *rig) dial(from string) net.Conn {
	r.t.Helper()
	conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}}).Dial("tcp", r.address)
	if err != nil && strings.Contains(err.Error(), "can't assign") {
		r.t.Skipf("add the address with: sudo ifconfig lo0 alias %s", from)
	}
	must(r.t, err)
	r.t.Cleanup(func() { conn.Close() })
	must(r.t, conn.SetDeadline(time.Now().Add(patience)))
	return conn
}

func (r *rig) request(method, target, contentType, body string) *http.Request {
	request, err := http.NewRequest(method, "http://"+r.address+target, strings.NewReader(body))
	must(r.t, err)
	request.Header.Set("Content-Type", contentType)
	return request
}

func (r *rig) hello() *http.Request {
	return r.request(http.MethodPost, "/v1/message?title=Family:+Ana", "text/plain", "hello")
}

func (r *rig) send(from string, request *http.Request) (outcome, http.Header) {
	r.t.Helper()
	conn := r.dial(from)
	transport := http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	response, err := transport.RoundTrip(request)
	must(r.t, err)
	defer response.Body.Close()
	result := outcome{status: response.StatusCode}
	must(r.t, json.NewDecoder(response.Body).Decode(&result))
	return result, response.Header
}

func (r *rig) expect(from string, request *http.Request, status int, reason chat.Reason) (outcome, http.Header) {
	r.t.Helper()
	got, header := r.send(from, request)
	if got.status != status || got.Reason != reason {
		r.t.Errorf("got %+v, want %d %s", got, status, reason)
	}
	return got, header
}
