package outbox

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// activityRefresh is how often an activity is shown again, since phones drop it after about ten seconds.
	activityRefresh = 8 * time.Second
	showTimeout     = 3 * time.Second
)

// Display shows a chat what the bot is doing.
type Display interface {
	Show(ctx context.Context, address chat.Address, activity chat.Activity) error
}

// Presence shows that the bot is typing or recording, but only in a chat where it may send.
type Presence struct {
	*Outbox
	Display Display
}

// Show keeps an activity showing in a chat until the returned function is called. That clears it,
// even when ctx has ended.
func (p *Presence) Show(ctx context.Context, address chat.Address, activity chat.Activity) (stop func()) {
	if _, isPhoneGroup := address.PhoneGroupName(); isPhoneGroup {
		return func() {}
	}
	stopped := make(chan struct{})
	cleared := make(chan struct{})
	go func() {
		defer close(cleared)
		// Cancelling a write would close the socket, which everything else uses too.
		p.showUntil(context.WithoutCancel(ctx), address, activity, stopped)
	}()
	return func() {
		close(stopped)
		<-cleared
	}
}

// showUntil shows an activity again and again until stopped is closed, and then clears it.
func (p *Presence) showUntil(
	ctx context.Context, address chat.Address, activity chat.Activity, stopped <-chan struct{},
) {
	shown := false
	for {
		if p.mayShow(ctx, address) {
			shown = true
			p.showOnce(ctx, address, activity)
		}
		select {
		case <-time.After(activityRefresh):
		case <-stopped:
			if shown {
				p.showOnce(ctx, address, chat.Idle)
			}
			return
		}
	}
}

// mayShow reports whether an answer could be sent to the chat now.
func (p *Presence) mayShow(ctx context.Context, address chat.Address) bool {
	cleared, err := p.checkSend(ctx, address, store.PostAnswer)
	if err != nil {
		// The answer itself will meet this error and report it.
		return false
	}
	return cleared.refusal == ""
}

func (p *Presence) showOnce(ctx context.Context, address chat.Address, activity chat.Activity) {
	ctx, cancel := context.WithTimeout(ctx, showTimeout)
	defer cancel()
	if err := p.Display.Show(ctx, address, activity); err != nil {
		p.Log.Debug("activity not shown", "error", err)
	}
}
