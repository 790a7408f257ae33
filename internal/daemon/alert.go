package daemon

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"beckon/internal/environ"
	"beckon/internal/store"
)

const (
	alertTimeout = 30 * time.Second

	phoneWarning = "phone-unseen"
	// WhatsApp unlinks every device once the phone has been away for about 14 days.
	phoneWarningAfter = 11 * 24 * time.Hour
)

// alert runs alert_command with a cause on its standard input. Close waits for it.
func (c *Core) alert(cause string) {
	command := c.Settings.Current().AlertCommand
	if len(command) == 0 {
		return
	}
	c.alerts.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), alertTimeout)
		defer cancel()
		program := exec.CommandContext(ctx, command[0], command[1:]...)
		program.Env = environ.WithoutSecrets(c.Environ)
		program.Stdin = strings.NewReader(cause + "\n")
		program.WaitDelay = time.Second
		if err := program.Run(); err != nil {
			c.Log.Error("alert_command failed", "error", err)
		}
	})
}

// warn tells the owner once, by WhatsApp and by alert_command, since the trouble may be with WhatsApp.
// If it can't be recorded, the storage watch alerts about that.
func (b *Bot) warn(ctx context.Context, topic, text string) error {
	return b.DB.Write(ctx, func(tx *store.Tx) error {
		raised, err := b.outbox.Warn(ctx, tx, topic, text)
		if err != nil {
			return err
		}
		if !raised {
			return nil
		}
		tx.OnCommit(func() {
			b.Log.Warn(text)
			// While messages can't be stored, the link warns of the same trouble.
			if !b.storageAlerted.Load() {
				b.alert(text)
			}
		})
		return nil
	})
}

// watchPhone warns the owner before the phone's absence unlinks this device.
func (b *Bot) watchPhone(ctx context.Context) (time.Time, error) {
	link, err := b.DB.Link(ctx)
	away := time.Since(link.PhoneSeen)
	if err != nil || !b.Settings.Current().WhatsApp.Enabled || link.PhoneSeen.IsZero() || away < phoneWarningAfter {
		return time.Time{}, err
	}
	return time.Time{}, b.warn(ctx, phoneWarning, fmt.Sprintf(
		"I haven't heard from the phone of +%s for %d days. Open WhatsApp on it and send any message: after about 14 days away, WhatsApp unlinks me.",
		link.Account.Phone, away/(24*time.Hour)))
}
