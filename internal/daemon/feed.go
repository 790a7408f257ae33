package daemon

import (
	"context"
	"fmt"
	"net"
	"time"

	"beckon/internal/control"
	"beckon/internal/phone"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/web"
)

const feedWarning = "feed-quiet"

// ServePhone receives the phone's notifications in the background, until ctx ends or the Bot is released.
// It returns once it listens. A second call only returns the address.
func (b *Bot) ServePhone(ctx context.Context) (net.Addr, error) {
	if b.phoneAddress != nil {
		return b.phoneAddress, nil
	}
	listener, err := net.Listen("tcp", b.Settings.Current().Phone.Listen)
	if err != nil {
		failure := fmt.Errorf("listen for the phone: %w; free the port, or change phone.listen", err)
		b.phoneListener.Store(&web.PhoneListener{Failure: failure})
		return nil, failure
	}
	b.phoneAddress = listener.Addr()
	b.phoneListener.Store(&web.PhoneListener{Address: listener.Addr().(*net.TCPAddr).AddrPort()})
	ctx, b.stopPhone = context.WithCancel(ctx)
	receiver := &phone.Receiver{Settings: b.Settings, Inbox: b.inbox, Log: b.Log}
	b.startServer(ctx, "phone", func(ctx context.Context) error { return receiver.Serve(ctx, listener) })
	return b.phoneAddress, nil
}

func (c *Core) readPhoneListener() web.PhoneListener {
	if listener := c.phoneListener.Load(); listener != nil {
		return *listener
	}
	return web.PhoneListener{}
}

// stopServingPhone undoes ServePhone.
func (b *Bot) stopServingPhone() {
	if b.phoneAddress == nil {
		return
	}
	b.stopPhone()
	b.phoneAddress = nil
}

// feedWatch alerts the owner once when the phone goes quiet, since Android kills background apps.
type feedWatch struct {
	*Bot
	// quiet is the state that was last recorded. It means nothing unless recorded is true.
	recorded, quiet bool
}

func (w *feedWatch) work(ctx context.Context) (time.Time, error) {
	settings := w.Settings.Current()
	if !settings.Phone.Enabled {
		return time.Time{}, nil
	}
	feed, err := control.ReadFeed(ctx, w.DB.Reader, settings)
	if err != nil {
		return time.Time{}, err
	}
	if w.recorded && feed.Quiet == w.quiet {
		return time.Time{}, nil
	}
	if err := w.updateWarning(ctx, feed.Quiet, settings.Phone.QuietAfter); err != nil {
		w.recorded = false
		return time.Time{}, err
	}
	w.recorded = true
	w.quiet = feed.Quiet
	return time.Time{}, nil
}

// updateWarning warns of a quiet phone. Otherwise it clears the warning, so that it can be given again.
func (w *feedWatch) updateWarning(ctx context.Context, quiet bool, quietAfter time.Duration) error {
	if !quiet {
		return w.DB.Write(ctx, func(tx *store.Tx) error { return tx.ClearWarnings(ctx, feedWarning, tx.Now()) })
	}
	return w.warn(ctx, feedWarning, func(say phrase.Warnings) string { return fmt.Sprintf(say.PhoneQuiet, quietAfter) })
}
