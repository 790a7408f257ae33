package daemon

import (
	"context"
	"fmt"

	"beckon/internal/backup"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Installation is what a backup copies.
func (c *Core) Installation() backup.Installation {
	return backup.Installation{Home: c.Home, Settings: c.Settings, DB: c.DB}
}

// backupScheduler tells the owner of a failed backup once, and again only after one has worked or the folder
// has been changed.
func (b *Bot) backupScheduler() *backup.Scheduler {
	return &backup.Scheduler{
		Installation: b.Installation(),
		Log:          b.Log,
		OnFailure: func(ctx context.Context, cause error) error {
			describe := func(say phrase.Warnings) string { return fmt.Sprintf(say.BackupFailed, cause) }
			return b.warn(ctx, backup.WarningPrefix+b.Settings.Current().Backup.Dir, describe)
		},
		OnSuccess: func(ctx context.Context) error {
			return b.DB.Write(ctx, func(tx *store.Tx) error {
				return tx.ClearWarnings(ctx, backup.WarningPrefix, store.Forever())
			})
		},
	}
}

// refuseBackupsOnPostgres keeps a node from starting while its owner counts on backups that it can't make.
func (c *Core) refuseBackupsOnPostgres() error {
	if c.Settings.Current().Backup.Dir == "" {
		return nil
	}
	return fmt.Errorf("backup.dir can't be used, so remove it from the settings: %w", backup.ErrPostgres)
}
