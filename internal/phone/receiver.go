// Package phone follows groups through an Android phone: it receives the notifications that an
// automation app forwards, and replies through the owner's command, under the screen lock.
package phone

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"beckon/internal/chat"
	"beckon/internal/config"
)

const (
	// A phone that comes back into range sends a busy group's backlog at once.
	burstRequests     = 300
	requestsPerSecond = 10

	maxHeaderBytes = 8 << 10
	headerTimeout  = 5 * time.Second
	requestTimeout = 10 * time.Second
	storeTimeout   = 10 * time.Second
	drainTimeout   = 2 * time.Second
)

// Inbox takes the messages in the phone's notifications.
type Inbox interface {
	// Notified commits a message and returns chat.Accepted or chat.Duplicate. It records that outcome itself.
	Notified(ctx context.Context, message chat.Message) (chat.Reason, error)
	// NotifiedWithoutWords records that a member of a group sent something that isn't stored.
	NotifiedWithoutWords(ctx context.Context, group chat.Address) error
	// Filtered counts notifications that were refused, and so never reached Notified.
	Filtered(ctx context.Context, reason chat.Reason, count int) error
}

// Receiver serves POST /v1/message, and nothing else.
type Receiver struct {
	Settings *config.Live
	Inbox    Inbox
	Log      *slog.Logger
}

// Serve takes notifications until ctx ends. It closes the listener, and returns once it no longer uses the Inbox.
func (r *Receiver) Serve(ctx context.Context, listener net.Listener) error {
	refused := newTally(r.Inbox, r.Log)
	open := &connections{settings: r.Settings}
	server := &http.Server{
		Handler: &handler{
			Receiver: r,
			refused:  refused,
			limit:    rate.NewLimiter(requestsPerSecond, burstRequests),
			warning:  rate.Sometimes{Interval: time.Minute},
		},
		ConnState:                    open.track,
		MaxHeaderBytes:               maxHeaderBytes,
		ReadHeaderTimeout:            headerTimeout,
		ReadTimeout:                  requestTimeout,
		WriteTimeout:                 requestTimeout + 2*storeTimeout,
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     slog.NewLogLogger(r.Log.Handler(), slog.LevelWarn),
	}
	// An app that reuses a connection just as it is closed for idling loses that notification.
	server.SetKeepAlivesEnabled(false)

	tallying, stopTallying := context.WithCancel(context.WithoutCancel(ctx))
	var recorder sync.WaitGroup
	recorder.Go(func() { refused.flushUntilDone(tallying) })
	defer recorder.Wait()
	defer stopTallying()

	detach := context.AfterFunc(ctx, func() { _ = listener.Close() })
	defer detach()
	err := server.Serve(listener)
	open.drain()
	if ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("receive the phone's posts: %w", err)
}
