package daemon

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"beckon/internal/environ"
	"beckon/internal/monitor"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const alertTimeout = 30 * time.Second

// alert gives a cause to alert_command and alert_url, in the background. Close waits for both, so that the last alert
// before an exit arrives too.
func (c *Core) alert(cause string) {
	settings := c.Settings.Current()
	if len(settings.AlertCommand) > 0 {
		c.alerts.Go(func() { c.runAlertCommand(settings.AlertCommand, cause) })
	}
	if settings.AlertURL != "" {
		c.alerts.Go(func() { c.postAlert(settings.AlertURL, cause) })
	}
}

func (c *Core) runAlertCommand(command []string, cause string) {
	ctx, cancel := context.WithTimeout(context.Background(), alertTimeout)
	defer cancel()
	program := exec.CommandContext(ctx, command[0], command[1:]...)
	program.Env = environ.WithoutSecrets(c.Environ)
	program.Stdin = strings.NewReader(cause + "\n")
	program.WaitDelay = time.Second
	if err := program.Run(); err != nil {
		c.Log.Error("alert_command failed", "error", err)
	}
}

func (c *Core) postAlert(url, cause string) {
	if err := monitor.PostAlert(context.Background(), url, cause); err != nil {
		c.Log.Error("alert_url failed", "error", err)
	}
}

// warn tells the owner of a topic once, by WhatsApp and also by an alert, since the trouble may be with
// WhatsApp. If the warning can't be stored, storageWatch alerts about that instead. The log and
// the alert get the warning in English.
func (c *Core) warn(ctx context.Context, topic string, describe func(phrase.Warnings) string) error {
	return c.DB.Write(ctx, func(tx *store.Tx) error { return c.warnIn(ctx, tx, topic, describe) })
}

// warnIn is warn as part of a transaction.
func (c *Core) warnIn(ctx context.Context, tx *store.Tx, topic string, describe func(phrase.Warnings) string) error {
	raised, err := c.outbox.Warn(ctx, tx, topic, describe(c.outbox.Warnings()))
	if err != nil {
		return err
	}
	if !raised {
		return nil
	}
	tx.OnCommit(func() {
		text := describe(phrase.English().Warnings)
		c.Log.Warn(text)
		// While messages can't be stored, the link's warnings only repeat the alert about storage.
		if !c.storageAlerted.Load() {
			c.alert(text)
		}
	})
	return nil
}
