// Package whatsapp is Beckon's linked device. It is the only product code that speaks whatsmeow:
// what comes in leaves it as chat values through Events, and what goes out enters through Send.
package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

// Events receives what the link learns. A nil return means that it is committed. Methods are called
// from several goroutines, from the first dial until Close, and must not call Close.
type Events interface {
	// Message is called in order and at least once for each message of any group or direct chat.
	// After an error, WhatsApp delivers that message and those behind it again.
	Message(context.Context, chat.Message) error
	// SyncPart announces, at least once, a part of what the phone sends at pairing. ReadSyncPart reads it later.
	SyncPart(context.Context, SyncPart) error
	// Rooms lists all of the account's groups, after a connect.
	Rooms(context.Context, []chat.Room) error
	// Room reports a group that was joined or has changed.
	Room(context.Context, chat.Room) error
	// Demoted reports people who are no admins of a group any more, if that is heard before Rooms has listed it.
	Demoted(context.Context, chat.Address, []chat.Person) error
	// Left reports a group that the account is no longer in.
	Left(context.Context, chat.Address) error
	// Status reports each change of state.
	Status(context.Context, chat.LinkStatus) error
	// Account names the linked account, before any Message of a connection.
	Account(context.Context, chat.Person) error
	// PhoneSeen reports, at most hourly, a time at which the account's phone was online.
	PhoneSeen(context.Context, time.Time) error
	// Trouble reports a problem that the owner should hear although the link stays up.
	Trouble(ctx context.Context, text string) error
}

// Options configure a Link.
type Options struct {
	// Path is the file that holds the pairing keys, or a PostgreSQL URL.
	Path   string
	Events Events
	// Hold is nil unless other nodes share the keys.
	Hold Hold
	// Log never receives message text, pairing secrets or keys. Nil discards.
	Log *slog.Logger
}

// Link is a linked device. Only one of Pair, Run, Sync and Logout works at a time, and the others wait.
// Send, Show, Download, Linked and Close may be called at any time.
type Link struct {
	events Events
	log    *slog.Logger
	http   *http.Client
	timing timing
	keys   *keyFile
	hold   Hold

	// lifetime outlasts the context of any one call, because the socket stays up until Close.
	lifetime    context.Context
	endLifetime context.CancelFunc
	closeOnce   sync.Once

	client  atomic.Pointer[whatsmeow.Client]
	version atomic.Pointer[store.WAVersionContainer]
	linked  atomic.Bool
	online  atomic.Bool

	signals       signals
	intake        intake
	backlog       backlogWatch
	rooms         roomCache
	phone         phoneWatch
	pairingSecret pairingSecret

	// operation is held by whichever of Pair, Run, Sync and Logout is at work, and guards the fields below.
	operation      sync.Mutex
	status         chat.LinkStatus
	versionFetched bool
	redial         redial
	cancelSocket   context.CancelFunc
	handler        uint32
}

// Open opens the key file, creating it if need be. It does not dial.
func Open(ctx context.Context, opts Options) (*Link, error) {
	transport, err := newTransport()
	if err != nil {
		return nil, err
	}
	return open(ctx, opts, transport, defaultTiming())
}

func open(ctx context.Context, opts Options, transport http.RoundTripper, timing timing) (*Link, error) {
	configureLibrary()
	log := opts.Log
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	keys, err := openKeyFile(ctx, opts.Path, log, timing)
	if err != nil {
		return nil, err
	}
	device, err := keys.device(ctx)
	if err != nil {
		return nil, errors.Join(err, keys.close())
	}
	l := &Link{
		events:       opts.Events,
		log:          log,
		http:         &http.Client{Transport: transport},
		timing:       timing,
		keys:         keys,
		hold:         cmp.Or[Hold](opts.Hold, soleHold{}),
		signals:      newSignals(),
		intake:       intake{panics: map[string]int{}},
		rooms:        roomCache{groups: map[types.JID]*types.GroupInfo{}},
		cancelSocket: func() {},
	}
	l.lifetime, l.endLifetime = context.WithCancel(context.WithoutCancel(ctx))
	l.version.Store(new(store.GetWAVersion()))
	l.backlog.expectFor(firstLoginWait)
	l.useDevice(device)
	return l, nil
}

// useDevice creates a client for device and makes it the link's current client.
func (l *Link) useDevice(device *store.Device) {
	tap := &clientTap{libraryLog: libraryLog{l.log}, link: l}
	client := whatsmeow.NewClient(device, tap)
	tap.client = client
	client.SetPreLoginHTTPClient(l.http)
	client.SetWebsocketHTTPClient(l.http)
	client.SetMediaHTTPClient(&http.Client{Transport: cappedTransport{l.http.Transport}})
	client.GetClientPayload = l.payloadFor(device)

	// A message survives a crash or a failure in its handler only if these first two are both set.
	client.EnableDecryptedEventBuffer = true
	client.SynchronousAck = true
	client.UseRetryMessageStore = true
	client.SendReportingTokens = true
	client.ManualHistorySyncDownload = true
	client.AutomaticMessageRerequestFromPhone = true

	// The link reconnects by itself. The library's backoff has no cap, restarts from zero after each login
	// however brief, and gives up in silence if the reconnect after pairing fails.
	client.EnableAutoReconnect = false
	client.DisableLoginAutoReconnect = true
	// On failures 413 and 414 the library calls this without checking for nil, which would crash the process.
	client.RefreshCAT = func(context.Context) error { return errors.ErrUnsupported }

	l.handler = client.AddEventHandlerWithSuccessStatus(func(event any) bool { return l.handle(client, event) })
	l.client.Store(client)
	l.linked.Store(device.ID != nil)
}

// Linked reports whether the key file holds a pairing.
func (l *Link) Linked() bool { return l.linked.Load() }

// Close hangs up, waits for a delivery in progress and closes the key file. It ends a Pair, Run,
// Sync or Logout that is still at work.
func (l *Link) Close() error {
	var err error
	l.closeOnce.Do(func() {
		l.intake.stalled.Store(true)
		l.hangUpCleanly()
		l.endLifetime()
		l.operation.Lock()
		defer l.operation.Unlock()
		l.hangUp()
		l.refuseEvents()
		l.reportStopped()
		err = l.keys.close()
	})
	return err
}

// refuseEvents waits for the event handler to return, and replaces it with one that refuses everything. With no
// handler at all, the library would count a message that it is still decrypting as delivered, and ignore it
// when it comes again.
func (l *Link) refuseEvents() {
	client := l.client.Load()
	client.AddEventHandlerWithSuccessStatus(func(any) bool { return false })
	client.RemoveEventHandler(l.handler)
}

// hangUpCleanly closes an established socket with a handshake, so that what was written last, such
// as the end of typing, is read before the connection goes.
func (l *Link) hangUpCleanly() {
	if l.online.Swap(false) {
		l.client.Load().Disconnect()
	}
}

// beginOperation waits until no other Pair, Run, Sync or Logout is at work. It returns a context that Close
// also ends, and a function to call when the operation is over.
func (l *Link) beginOperation(ctx context.Context) (_ context.Context, done func()) {
	l.operation.Lock()
	ctx, cancel := context.WithCancel(ctx)
	if l.lifetime.Err() != nil {
		cancel()
	}
	detach := context.AfterFunc(l.lifetime, cancel)
	return ctx, func() {
		detach()
		cancel()
		l.operation.Unlock()
	}
}

// Online reports whether the link is logged in.
func (l *Link) Online() bool { return l.online.Load() }
