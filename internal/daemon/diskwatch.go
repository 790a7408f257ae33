package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"beckon/internal/disk"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const diskWarning = "disk-nearly-full"

// watchDisk warns the owner while the warning can still be stored and sent.
func (c *Core) watchDisk(ctx context.Context) (time.Time, error) {
	space, err := disk.Measure(string(c.Home))
	if errors.Is(err, fs.ErrNotExist) {
		// storageWatch and fileKeeper tell of a data folder that is gone.
		return time.Time{}, nil
	}
	if err != nil {
		return time.Time{}, err
	}
	return time.Time{}, c.updateDiskWarning(ctx, space)
}

// updateDiskWarning warns once of a disk that is nearly full, and lets that happen again once it has room.
func (c *Core) updateDiskWarning(ctx context.Context, space disk.Space) error {
	wasTold, err := c.DB.HasWarningAfter(ctx, diskWarning, time.Time{})
	if err != nil {
		return err
	}
	if wasTold && space.HasRoom() {
		return c.DB.Write(ctx, func(tx *store.Tx) error { return tx.ClearWarnings(ctx, diskWarning, store.Forever()) })
	}
	if wasTold || !space.IsNearlyFull() {
		return nil
	}
	return c.warn(ctx, diskWarning, func(say phrase.Warnings) string {
		return fmt.Sprintf(say.DiskNearlyFull, c.Home, space.Free>>20)
	})
}
