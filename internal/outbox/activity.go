package outbox

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	// Phones drop the indicator after about ten seconds.
	activityRefresh = 8 * time.Second
	showTimeout     = 3 * time.Second
)

// Display shows a chat what the bot is doing.
type Display interface {
	Show(ctx context.Context, address chat.Address, activity chat.Activity) error
}

// Presence is an Outbox that can also show typing, wherever it could send.
type Presence struct {
	*Outbox
	Display Display
}

// Show keeps an activity showing in a chat until the returned function is called. That clears it,
// even when ctx has ended.
func (c *Presence) Show(ctx context.Context, address chat.Address, activity chat.Activity) (stop func()) {
	if _, notified := address.PhoneGroupName(); notified {
		return func() {}
	}
	stopped, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		// Cancelling a write would close the socket under everyone else.
		ctx := context.WithoutCancel(ctx)
		shown := false
		for {
			if clearance, err := c.checkSend(ctx, address, store.PostAnswer); err == nil && clearance.refusal == "" {
				shown = true
				c.showOnce(ctx, address, activity)
			}
			select {
			case <-time.After(activityRefresh):
			case <-stopped:
				if shown {
					c.showOnce(ctx, address, chat.Idle)
				}
				return
			}
		}
	}()
	return func() {
		close(stopped)
		<-cleared
	}
}

func (c *Presence) showOnce(ctx context.Context, address chat.Address, activity chat.Activity) {
	ctx, cancel := context.WithTimeout(ctx, showTimeout)
	defer cancel()
	if err := c.Display.Show(ctx, address, activity); err != nil {
		c.Log.Debug("activity not shown", "error", err)
	}
}
