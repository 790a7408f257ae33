package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	restoredWarning = "restored:"
	// restoreRetry is longer than checkStorageEvery because each try may copy the whole history.
	restoreRetry = 5 * time.Second
	// restoreTimeout is how long a command waits for a running bot to put back a large database.
	restoreTimeout = time.Minute
)

// fileKeeper puts back the files of the data folder that are deleted, moved or replaced under a running bot.
type fileKeeper struct {
	*Bot
	sawDisplaced bool
}

// work restores the databases' files if they are displaced. While they are in order, it renews the folder's lock.
func (k *fileKeeper) work(ctx context.Context) (time.Time, error) {
	err := k.DB.Check()
	if errors.Is(err, store.ErrDisplaced) {
		return k.handleDisplaced(ctx), nil
	}
	k.sawDisplaced = false
	next := time.Now().Add(checkStorageEvery)
	if err != nil {
		// Restoring can't mend any other fault, and storageWatch reports it.
		return next, nil
	}
	return next, k.renewLock(ctx)
}

// handleDisplaced restores the files the second time in a row that they are found displaced, so that a command
// that deletes or moves several of them can finish first. It returns when to check again.
func (k *fileKeeper) handleDisplaced(ctx context.Context) time.Time {
	if !k.sawDisplaced {
		k.sawDisplaced = true
		return time.Now().Add(checkStorageEvery)
	}
	if err := k.restoreFiles(ctx); err != nil {
		k.Log.Error("could not restore the database", "error", err)
		k.alertStorage(err)
		return time.Now().Add(restoreRetry)
	}
	return time.Now()
}

// restoreFiles puts back any displaced file, and tells the owner. It goes on when ctx ends, since what isn't
// saved before the process ends is lost.
func (b *Bot) restoreFiles(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	restored, err := b.DB.Restore(ctx)
	// One file may have been restored even though another failed.
	if len(restored) > 0 {
		b.reportRestore(ctx, restored)
	}
	return err
}

// reportRestore tells of restored files in the log, by an alert and by WhatsApp.
func (b *Bot) reportRestore(ctx context.Context, restored []store.Restored) {
	text := b.describeRestore(restored, phrase.English().Warnings)
	b.Log.Warn(text)
	b.alert(text)
	err := b.DB.Write(ctx, func(tx *store.Tx) error {
		topic := restoredWarning + tx.Now().Format(time.RFC3339)
		_, err := b.outbox.Warn(ctx, tx, topic, b.describeRestore(restored, b.outbox.Warnings()))
		return err
	})
	if err != nil {
		b.Log.Error("could not tell the owner of the restore", "error", err)
	}
}

func (b *Bot) describeRestore(restored []store.Restored, say phrase.Warnings) string {
	var sentences []string
	for _, file := range restored {
		sentences = append(sentences, fmt.Sprintf(say.Restored, file.Path))
		if file.SetAside != "" {
			sentences = append(sentences, fmt.Sprintf(say.SetAside, file.SetAside))
		}
	}
	if _, err := os.Stat(b.Home.Settings()); err != nil {
		sentences = append(sentences, fmt.Sprintf(say.SettingsGone, b.Home.Settings()))
	}
	return strings.Join(append(sentences, say.StopFirst), " ")
}

// awaitRestoredDatabase waits while a running bot's database file is missing. The bot is about to put it back,
// and would set a new one aside, with whatever this command wrote to it.
func (c *Core) awaitRestoredDatabase(ctx context.Context) error {
	if c.Clustered() {
		return nil
	}
	deadline := time.After(restoreTimeout)
	for {
		if _, err := os.Stat(c.location); !errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		running, err := c.Running()
		if err != nil {
			return err
		}
		if !running {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return fmt.Errorf("%s is missing, and the running bot hasn't put it back; see its log", c.location)
		case <-time.After(lockRetry):
		}
	}
}
