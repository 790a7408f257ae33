package watest_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/store/sqlstore"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"
	waLog "go.mau.fi/whatsmeow/util/log"
	_ "modernc.org/sqlite"

	"beckon/internal/watest"
)

const deadline = 30 * time.Second

func TestMain(m *testing.M) {
	watest.TrustRoot()
	if addr := os.Getenv(echoAddrVariable); addr != "" {
		runEcho(addr, os.Getenv(echoStoreVariable))
	}
	m.Run()
}

// client is the real library, with its events in a queue.
type client struct {
	*whatsmeow.Client
	t      *testing.T
	path   string
	events chan any
}

func openClient(ctx context.Context, path string) (*whatsmeow.Client, *sqlstore.Container, error) {
	const options = "?_pragma=foreign_keys(1)&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(OFF)&_txlock=immediate"
	container, err := sqlstore.New(ctx, "sqlite", "file:"+path+options, nil)
	if err != nil {
		return nil, nil, err
	}
	device, err := container.GetFirstDevice(ctx)
	if err != nil {
		return nil, nil, err
	}
	log := waLog.Noop
	if level := os.Getenv("WATEST_LOG"); level != "" {
		log = waLog.Stdout("client", level, false)
	}
	cli := whatsmeow.NewClient(device, log)
	cli.EnableDecryptedEventBuffer, cli.SynchronousAck, cli.UseRetryMessageStore, cli.SendReportingTokens = true, true, true, true
	return cli, container, nil
}

func newClient(t *testing.T, srv *watest.Server) *client {
	t.Helper()
	path := filepath.Join(t.TempDir(), "whatsapp.db")
	cli, container, err := openClient(t.Context(), path)
	check(t, err)
	cli.SetPreLoginHTTPClient(srv.HTTPClient())
	cli.SetWebsocketHTTPClient(srv.HTTPClient())
	cli.SetMediaHTTPClient(srv.HTTPClient())
	c := &client{Client: cli, t: t, path: path, events: make(chan any, 1<<16)}
	cli.AddEventHandler(func(event any) { c.events <- event })
	t.Cleanup(func() {
		cli.Disconnect()
		container.Close()
	})
	return c
}

func (c *client) connect() {
	c.t.Helper()
	check(c.t, c.ConnectContext(c.t.Context()))
}

// showQR connects and returns the text of the first QR code.
func (c *client) showQR() string {
	c.t.Helper()
	c.connect()
	return next[*events.QR](c).Codes[0]
}

// nextMessage skips events that hold only a sender key.
func (c *client) nextMessage() *events.Message {
	c.t.Helper()
	for {
		if event := next[*events.Message](c); event.Message.SenderKeyDistributionMessage == nil ||
			event.RetryCount > 0 {
			return event
		}
	}
}

func (c *client) say(to types.JID, text string, extra ...whatsmeow.SendRequestExtra) error {
	_, err := c.SendMessage(c.t.Context(), to, &waE2E.Message{Conversation: &text}, extra...)
	return err
}

// next skips to the client's next event of type E.
func next[E any](c *client) E {
	c.t.Helper()
	timeout := time.After(deadline)
	for {
		select {
		case event := <-c.events:
			if wanted, ok := event.(E); ok {
				return wanted
			}
		case <-timeout:
			c.t.Fatalf("no %v event", reflect.TypeFor[E]())
		}
	}
}

// room is a linked client in a default group with two members.
type room struct {
	*client
	srv        *watest.Server
	dana, omer *watest.Member
	club       *watest.Group
}

func newRoom(t *testing.T, options ...watest.GroupOption) *room {
	t.Helper()
	srv := watest.New(t)
	r := &room{client: newClient(t, srv), srv: srv, dana: srv.NewMember("Dana", "15550100002"),
		omer: srv.NewMember("Omer", "15550100003")}
	r.club = srv.NewGroup("Book club", append(options, watest.Admins(r.dana), watest.Members(r.omer))...)
	srv.ScanQR(r.showQR())
	next[*events.Connected](r.client)
	return r
}

func text(m *waE2E.Message) string { return m.GetConversation() + m.GetExtendedTextMessage().GetText() }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
