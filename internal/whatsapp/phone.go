package whatsapp

import (
	"context"
	"sync"
	"time"

	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"
)

// phoneWatch remembers when the account's phone was last reported online. WhatsApp unlinks every
// device after the phone has been away for two weeks.
type phoneWatch struct {
	mu       sync.Mutex
	reported time.Time
}

// watchPhone checks whether an event shows that the phone was online. It uses the event's own time,
// because an event from a backlog may be days old.
func (l *Link) watchPhone(event any) {
	switch event := event.(type) {
	case *events.Message:
		// A copy that the phone supplies on request bears the original's sender and time.
		if fromPhone(event.Info.MessageSource) && event.SourceWebMsg == nil {
			l.phoneSeen(event.Info.Timestamp)
		}
	case *events.Receipt:
		if fromPhone(event.MessageSource) {
			l.phoneSeen(event.Timestamp)
		}
	case *events.AppState:
		if millis := event.GetTimestamp(); millis > 0 {
			l.phoneSeen(time.UnixMilli(millis))
		}
	case *events.AppStateSyncComplete:
		raise(l.signals.syncing)
	}
}

// fromPhone reports whether the source is the account's own phone, which is always device 0.
func fromPhone(source types.MessageSource) bool { return source.IsFromMe && source.Sender.Device == 0 }

// phoneSeen tells Events that the phone was online at the given time, at most once an hour.
func (l *Link) phoneSeen(at time.Time) {
	raise(l.signals.syncing)
	// A time from a wrong clock could be in the future, which would delay every later report.
	if now := time.Now(); at.After(now) {
		at = now
	}
	l.phone.mu.Lock()
	defer l.phone.mu.Unlock()
	if at.Sub(l.phone.reported) < time.Hour {
		return
	}
	l.callEventsOnce("the phone's activity", func(ctx context.Context) error {
		// A panic here would make the library acknowledge a message that was never delivered.
		err := callWithRecover(ctx, func(ctx context.Context) error { return l.events.PhoneSeen(ctx, at) })
		if err != nil {
			return err
		}
		l.phone.reported = at
		return nil
	})
}
