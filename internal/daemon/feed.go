package daemon

import (
	"context"
	"fmt"
	"net"
	"time"

	"beckon/internal/control"
	"beckon/internal/phone"
	"beckon/internal/store"
)

const feedWarning = "feed-quiet"

// ServePhone takes the phone's posts until ctx ends. It returns once it listens, and Release waits for the end.
func (b *Bot) ServePhone(ctx context.Context) (net.Addr, error) {
	if b.phoneAddress != nil {
		return b.phoneAddress, nil
	}
	listener, err := net.Listen("tcp", b.Settings.Current().Phone.Listen)
	if err != nil {
		return nil, fmt.Errorf("listen for the phone: %w; free the port, or change phone.listen", err)
	}
	b.phoneAddress = listener.Addr()
	b.startServer(ctx, "phone", func(ctx context.Context) error {
		return (&phone.Receiver{Settings: b.Settings, Inbox: b.inbox, Log: b.Log}).Serve(ctx, listener)
	})
	return b.phoneAddress, nil
}

// feedWatch alerts the owner once when the phone goes quiet, since Android kills background apps.
type feedWatch struct {
	*Bot
	known, quiet bool
}

func (w *feedWatch) work(ctx context.Context) (time.Time, error) {
	settings := w.Settings.Current()
	if !settings.Phone.Enabled {
		return time.Time{}, nil
	}
	feed, err := control.ReadFeed(ctx, w.DB.Reader, settings)
	if err != nil || w.known && feed.Quiet == w.quiet {
		return time.Time{}, err
	}
	if feed.Quiet {
		err = w.warn(ctx, feedWarning, fmt.Sprintf(
			"The phone has posted nothing for over %s. Check that it is on this network, and that Tasker or MacroDroid still runs.", settings.Phone.QuietAfter))
	} else {
		err = w.DB.Write(ctx, func(tx *store.Tx) error { return tx.ClearWarnings(ctx, feedWarning, time.Now()) })
	}
	w.known, w.quiet = err == nil, feed.Quiet
	return time.Time{}, err
}
