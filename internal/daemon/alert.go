package daemon

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"beckon/internal/environ"
	"beckon/internal/monitor"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	alertTimeout      = 30 * time.Second
	firstAlertPause   = time.Minute
	longestAlertPause = time.Hour
	// alertLifetime is as long as a warning waits to be sent by WhatsApp.
	alertLifetime = 3 * 24 * time.Hour
)

// alert gives a cause to alert_command and alert_url, in the background. Close waits for both, so that the last alert
// before an exit arrives too.
func (c *Core) alert(cause string) {
	settings := c.Settings.Current()
	if len(settings.AlertCommand) > 0 {
		c.alerts.Go(func() { c.runAlertCommand(settings.AlertCommand, cause) })
	}
	if settings.AlertURL != "" {
		c.alerts.Go(func() { c.postAlert(cause, firstAlertPause) })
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

// postAlert keeps trying while alert_url is out of reach, since trouble often comes with a network that is down, as
// just after a power cut. The pause doubles each time. Close ends the pauses, but waits for a try that has begun.
func (c *Core) postAlert(cause string, pause time.Duration) {
	raised := time.Now()
	text := cause
	for {
		url := c.Settings.Current().AlertURL
		if url == "" {
			return
		}
		err := monitor.PostAlert(context.Background(), url, text)
		if err == nil {
			return
		}
		if !monitor.IsOutOfReach(err) || time.Since(raised) > alertLifetime {
			c.Log.Error("alert_url failed", "error", err)
			return
		}
		c.Log.Error("alert_url failed, and is tried again while the bot runs", "error", err)
		select {
		case <-c.closing:
			return
		case <-time.After(pause):
		}
		pause = min(2*pause, longestAlertPause)
		text = fmt.Sprintf("Delayed since %s: %s", raised.UTC().Format("2006-01-02 15:04 MST"), cause)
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
		repeatsAlert := c.storageAlerted.Load() && followsFromStorageFault(topic)
		if !repeatsAlert {
			c.alert(text)
		}
	})
	return nil
}

// followsFromStorageFault reports whether a topic comes up by itself while messages can't be stored.
func followsFromStorageFault(topic string) bool {
	return strings.HasPrefix(topic, linkWarning) || topic == diskWarning || topic == feedWarning
}
