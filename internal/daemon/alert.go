package daemon

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"beckon/internal/environ"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const alertTimeout = 30 * time.Second

// alert starts alert_command in the background, with a cause on its standard input. Close waits for it to end.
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

// warn tells the owner of a topic once, by WhatsApp and also by alert_command, since the trouble may be with
// WhatsApp. If the warning can't be stored, storageWatch alerts about that instead. The log and
// alert_command get the warning in English.
func (b *Bot) warn(ctx context.Context, topic string, describe func(phrase.Warnings) string) error {
	return b.DB.Write(ctx, func(tx *store.Tx) error {
		raised, err := b.outbox.Warn(ctx, tx, topic, describe(b.outbox.Warnings()))
		if err != nil {
			return err
		}
		if !raised {
			return nil
		}
		tx.OnCommit(func() {
			text := describe(phrase.English().Warnings)
			b.Log.Warn(text)
			// While messages can't be stored, the link's warnings only repeat the alert about storage.
			if !b.storageAlerted.Load() {
				b.alert(text)
			}
		})
		return nil
	})
}
