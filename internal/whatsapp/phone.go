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

// watchPhone looks in an event for a sign of the phone. It goes by the event's own time, since a
// backlog says nothing about the present.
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

func fromPhone(source types.MessageSource) bool { return source.IsFromMe && source.Sender.Device == 0 }

func (l *Link) phoneSeen(at time.Time) {
	raise(l.signals.syncing)
	// A time from a wrong clock would put off every later report.
	if now := time.Now(); at.After(now) {
		at = now
	}
	l.phone.mu.Lock()
	defer l.phone.mu.Unlock()
	if at.Sub(l.phone.reported) < time.Hour {
		return
	}
	l.callEventsOnce("the phone's activity", func(ctx context.Context) error {
		// A panic here would make the library confirm a message that was never delivered.
		err := callWithRecover(ctx, func(ctx context.Context) error { return l.events.PhoneSeen(ctx, at) })
		if err == nil {
			l.phone.reported = at
		}
		return err
	})
}
