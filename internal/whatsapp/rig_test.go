package whatsapp

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

const patience = 30 * time.Second

func TestMain(m *testing.M) {
	watest.TrustRoot()
	configureLibrary() // The stand-in uses libsignal too, before any Link is open.
	m.Run()
}

// next waits for a value.
func next[T any](t *testing.T, values <-chan T) T {
	t.Helper()
	select {
	case value := <-values:
		return value
	case <-time.After(patience):
		t.Fatalf("gave up waiting for a %T", *new(T))
		panic("unreachable")
	}
}

// recorder is the Events of a test.
type recorder struct {
	messages chan chat.Message
	lists    chan []chat.Room
	rooms    chan chat.Room
	left     chan chat.Address
	demoted  chan []chat.Person
	statuses chan chat.LinkStatus
	accounts chan chat.Person
	seen     chan time.Time
	troubles chan string
	parts    chan SyncPart
	// gate may fail a message before it is recorded.
	gate atomic.Pointer[func(chat.Message) error]
	// onStatus is called with a status before it is recorded.
	onStatus atomic.Pointer[func(chat.LinkStatus)]
}

func newRecorder() *recorder {
	const room = 1000
	return &recorder{
		messages: make(chan chat.Message, room), lists: make(chan []chat.Room, room),
		rooms: make(chan chat.Room, room), left: make(chan chat.Address, room), demoted: make(chan []chat.Person, room),
		statuses: make(chan chat.LinkStatus, room), accounts: make(chan chat.Person, room),
		seen: make(chan time.Time, room), troubles: make(chan string, room), parts: make(chan SyncPart, room),
	}
}

func (r *recorder) screenMessages(gate func(chat.Message) error) { r.gate.Store(&gate) }

func record[T any](values chan<- T, value T) error {
	offer(values, value)
	return nil
}

func (r *recorder) Message(_ context.Context, m chat.Message) error {
	if gate := r.gate.Load(); gate != nil {
		if err := (*gate)(m); err != nil {
			return err
		}
	}
	return record(r.messages, m)
}

func (r *recorder) Status(_ context.Context, status chat.LinkStatus) error {
	if onStatus := r.onStatus.Load(); onStatus != nil {
		(*onStatus)(status)
	}
	return record(r.statuses, status)
}

func (r *recorder) SyncPart(_ context.Context, v SyncPart) error   { return record(r.parts, v) }
func (r *recorder) Rooms(_ context.Context, v []chat.Room) error   { return record(r.lists, v) }
func (r *recorder) Room(_ context.Context, v chat.Room) error      { return record(r.rooms, v) }
func (r *recorder) Left(_ context.Context, v chat.Address) error   { return record(r.left, v) }
func (r *recorder) Account(_ context.Context, v chat.Person) error { return record(r.accounts, v) }
func (r *recorder) PhoneSeen(_ context.Context, v time.Time) error { return record(r.seen, v) }
func (r *recorder) Trouble(_ context.Context, v string) error      { return record(r.troubles, v) }

func (r *recorder) Demoted(_ context.Context, _ chat.Address, v []chat.Person) error {
	return record(r.demoted, v)
}

// screen is the Pairing of a test.
type screen struct {
	qrs, codes chan string
	rescans    atomic.Int32
	passkey    func(ctx context.Context, options []byte) ([]byte, error)
}

func newScreen() *screen { return &screen{qrs: make(chan string, 16), codes: make(chan string, 16)} }

func (s *screen) ShowQR(text string)                           { s.qrs <- text }
func (s *screen) AskToScanAgain()                              { s.rescans.Add(1) }
func (s *screen) ShowCode(code string)                         { s.codes <- code }
func (s *screen) ConfirmPasskey(context.Context, string) error { return nil }
func (s *screen) Passkey(ctx context.Context, options []byte) ([]byte, error) {
	return s.passkey(ctx, options)
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// rig is a Link and the stand-in that is all it can reach, with Dana and the account in one group.
type rig struct {
	*recorder
	t      *testing.T
	srv    *watest.Server
	dana   *watest.Member
	club   *watest.Group
	link   *Link
	path   string
	timing timing
	log    logBuffer
}

func newRig(t *testing.T, tune ...func(*timing)) *rig {
	t.Parallel()
	r := &rig{recorder: newRecorder(), t: t, srv: watest.New(t), timing: defaultTiming()}
	r.path = filepath.Join(t.TempDir(), "what?#% sapp.db")
	r.dana = r.srv.NewMember("Dana", "15550100002")
	r.club = r.srv.NewGroup("Book club", watest.Members(r.dana))
	r.timing.minPause, r.timing.maxPause, r.timing.quiet = time.Millisecond, 20*time.Millisecond, time.Millisecond
	r.timing.watchdog = time.Hour
	for _, change := range tune {
		change(&r.timing)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(r.log.String())
		}
	})
	r.open()
	return r
}

func (r *rig) open() {
	r.t.Helper()
	log := slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	link, err := open(r.t.Context(), Options{Path: r.path, Events: r.recorder, Log: log},
		r.srv.HTTPClient().Transport, r.timing)
	r.must(err)
	r.t.Cleanup(func() { r.must(link.Close()) })
	r.link = link
}

func (r *rig) restart() {
	r.t.Helper()
	r.must(r.link.Close())
	r.srv.WaitOffline()
	drain(r.statuses)
	r.open()
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func inBackground(call func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- call() }()
	return result
}

func (r *rig) startPairing(phone string, ui chat.Pairing) <-chan error {
	link := r.link
	return inBackground(func() error { return link.Pair(r.t.Context(), phone, ui) })
}

func (r *rig) pair() *rig {
	r.t.Helper()
	ui := newScreen()
	paired := r.startPairing("", ui)
	r.srv.ScanQR(next(r.t, ui.qrs))
	r.must(next(r.t, paired))
	drain(r.statuses)
	return r
}

func (r *rig) run() <-chan error {
	link := r.link
	return inBackground(func() error { return link.Run(r.t.Context()) })
}

func (r *rig) awaitState(state chat.LinkState) chat.LinkStatus {
	r.t.Helper()
	for {
		if status := next(r.t, r.statuses); status.State == state {
			return status
		}
	}
}

func (r *rig) hears(texts ...string) {
	r.t.Helper()
	for _, want := range texts {
		if got := next(r.t, r.messages); got.Text != want {
			r.t.Fatalf("heard %q, want %q", got.Text, want)
		}
	}
}

// onDisk reports whether the key file or its log holds these bytes.
func (r *rig) onDisk(secret string) bool {
	for _, suffix := range []string{"", "-wal"} {
		if data, _ := os.ReadFile(r.path + suffix); bytes.Contains(data, []byte(secret)) {
			return true
		}
	}
	return false
}

func addressOf(c watest.Chat) chat.Address { return chat.Address(c.JID().String()) }

func personOf(m *watest.Member) chat.Person {
	return chat.Person{LID: m.LID().User, Phone: m.PN().User, Name: m.Name()}
}
