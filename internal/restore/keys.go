package restore

import (
	"context"
	"fmt"
	"os"

	"beckon/internal/backup"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

// Keys says which pairing keys the data folder has after a restore.
type Keys int

// The keys change with every message, so those in the data folder are always preferred to a backup's.
const (
	KeysNone Keys = iota
	KeysKept
	KeysRestored
)

// chooseKeys takes the backup's keys out of the staging folder, unless they are to be used.
func (r *Restore) chooseKeys(ctx context.Context) error {
	isLinked, err := whatsapp.HoldsPairing(ctx, r.home.WhatsApp())
	if err != nil {
		return fmt.Errorf("read %s: %w; if it is damaged, move it out of the data folder", r.home.WhatsApp(), err)
	}
	staged := r.staged(backup.PairingName)
	if isLinked {
		r.Plan.Keys = KeysKept
		r.Plan.LeavesOutKeys = exists(staged)
		return os.RemoveAll(staged)
	}
	if !exists(staged) {
		return nil
	}
	if err := store.CheckFile(ctx, staged); err != nil {
		return fmt.Errorf("the backup's pairing keys can't be restored: %w", err)
	}
	hasPairing, err := whatsapp.HoldsPairing(ctx, staged)
	if err != nil {
		return fmt.Errorf("read the backup's pairing keys: %w", err)
	}
	if !hasPairing {
		return os.Remove(staged)
	}
	r.Plan.Keys = KeysRestored
	return nil
}
