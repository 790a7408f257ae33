package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"beckon/internal/store"
)

const (
	restoredWarning = "restored:"
	// restoreRetry is longer than a look because each try may copy the whole history.
	restoreRetry = 5 * time.Second
)

// fileKeeper puts back the files of the data folder that are deleted, moved or replaced under a running bot.
type fileKeeper struct {
	*Bot
	sawDisplaced bool
}

func (k *fileKeeper) work(ctx context.Context) (time.Time, error) {
	err := k.DB.Check()
	displaced := errors.Is(err, store.ErrDisplaced)
	// The first look only takes note, so that a command that deletes or moves several files can finish.
	due := displaced && k.sawDisplaced
	k.sawDisplaced = displaced
	if err == nil {
		return time.Now().Add(checkStorageEvery), k.renewLock(ctx)
	}
	if !due {
		return time.Now().Add(checkStorageEvery), nil
	}
	if err := k.restoreFiles(ctx); err != nil {
		k.Log.Error("could not restore the database", "error", err)
		k.alertStorage(err)
		return time.Now().Add(restoreRetry), nil
	}
	return time.Now(), nil
}

// restoreFiles goes on when ctx ends, since what isn't saved before the process ends is lost.
func (b *Bot) restoreFiles(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	restored, err := b.DB.Restore(ctx)
	if len(restored) == 0 {
		return err
	}
	text := b.describeRestore(restored)
	b.Log.Warn(text)
	b.alert(text)
	told := b.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := b.outbox.Warn(ctx, tx, restoredWarning+time.Now().Format(time.RFC3339), text)
		return err
	})
	if told != nil {
		b.Log.Error("could not tell the owner of the restore", "error", told)
	}
	return err
}

func (b *Bot) describeRestore(restored []store.Restored) string {
	text := ""
	for _, file := range restored {
		text += fmt.Sprintf("%s or its log was deleted, moved or replaced while I ran, so I put it back whole. ",
			file.Path)
		if file.SetAside != "" {
			text += fmt.Sprintf("The file that had taken its place is now %s. Nothing is ever erased from that, "+
				"so delete it or move it away. ", file.SetAside)
		}
	}
	if _, err := os.Stat(b.Home.Settings()); err != nil {
		text += fmt.Sprintf("%s isn't there; write the settings again before the next start. ", b.Home.Settings())
	}
	return text + "Stop me before you change the data folder."
}
