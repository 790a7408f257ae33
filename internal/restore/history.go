package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"beckon/internal/backup"
	"beckon/internal/chat"
	"beckon/internal/clock"
	"beckon/internal/store"
)

// Present says how far the present history can tell what has been erased since a backup.
type Present int

// Only with PresentSame is all that was erased sure to stay erased.
const (
	PresentAbsent Present = iota
	PresentUnreadable
	// PresentDamaged can be read in part. What it can still tell is applied.
	PresentDamaged
	// PresentOther was begun anew, or is another installation's. What it has erased is applied all the same.
	PresentOther
	// PresentEarlier is the backup's own history at an earlier time. What it has erased is applied too.
	PresentEarlier
	PresentSame
)

// openStagedHistory checks the backup's history, and brings it to this version's format.
func (r *Restore) openStagedHistory(ctx context.Context, now clock.Clock) (*store.DB, error) {
	path := r.staged(backup.HistoryName)
	if err := store.CheckFile(ctx, path); err != nil {
		return nil, err
	}
	if err := store.CheckIsHistory(ctx, path); err != nil {
		return nil, err
	}
	history, err := store.Open(ctx, path, now)
	if err != nil {
		// The outer error names only the staged copy, which the owner doesn't know.
		return nil, errors.Unwrap(err)
	}
	return history, nil
}

func (r *Restore) prepareHistory(ctx context.Context, history *store.DB, environ []string) error {
	if err := r.chooseKeys(ctx); err != nil {
		return err
	}
	if err := r.applyPresent(ctx, history); err != nil {
		return err
	}
	err := history.Write(ctx, func(tx *store.Tx) error {
		status := chat.LinkStatus{State: chat.LinkStopped}
		if r.Plan.Keys == KeysNone {
			status.State = chat.LinkUnlinked
		}
		if err := tx.SetLinkStatus(ctx, status, tx.Now()); err != nil {
			return err
		}
		return tx.ReadyForUse(ctx)
	})
	if err != nil {
		return fmt.Errorf("prepare the restored history: %w", err)
	}
	r.Plan.Contents, err = history.Contents(ctx)
	if err != nil {
		return err
	}
	r.Plan.PastRetention, err = r.countPastRetention(ctx, history, environ)
	return err
}

// closeAsCleanCopy closes the staged history, and puts a copy of its rows in its place. Erasing many rows makes SQLite
// move others, which can leave pieces of erased text in unused parts of its pages.
func (r *Restore) closeAsCleanCopy(ctx context.Context, history *store.DB) error {
	path := r.staged(backup.HistoryName)
	clean := path + ".clean"
	copyErr := history.Backup(ctx, clean)
	if err := errors.Join(copyErr, history.Close()); err != nil {
		return fmt.Errorf("write the restored history: %w", err)
	}
	if err := os.Remove(path + ".lock"); err != nil {
		return err
	}
	return os.Rename(clean, path)
}

// applyPresent carries the present history's erasures over, or records in the plan why it can't.
func (r *Restore) applyPresent(ctx context.Context, history *store.DB) error {
	if !exists(r.home.Database()) {
		r.Plan.Present = PresentAbsent
		return nil
	}
	present, err := store.OpenToSalvage(ctx, r.home.Database(), history.Now)
	if store.MayPass(err) {
		return fmt.Errorf("%w; try again, or move that file out of the data folder to do without it", err)
	}
	if err != nil {
		return r.recordUnreadable(ctx, err)
	}
	defer present.Close()
	err = history.Write(ctx, func(tx *store.Tx) error { return r.carryOver(ctx, tx, present.Reader) })
	if err == nil {
		return nil
	}
	// Any other fault, such as a full disk, is no reason to let erased text come back.
	if !isDamaged(ctx, present) {
		return fmt.Errorf("apply what has been erased since the backup: %w", err)
	}
	return r.recordUnreadable(ctx, err)
}

func (r *Restore) recordUnreadable(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r.Plan.Present = PresentUnreadable
	r.Plan.Unreadable = cause
	return nil
}

func isDamaged(ctx context.Context, db *store.DB) bool {
	flaw, err := db.Damage(ctx)
	if err != nil {
		return true
	}
	return flaw != ""
}

// carryOver keeps what it has applied even if it meets damage in the present history.
func (r *Restore) carryOver(ctx context.Context, tx *store.Tx, present store.Reader) error {
	lineage, lineageErr := tx.LineageOf(ctx, present)
	if lineageErr != nil && !store.IsDamage(lineageErr) {
		return lineageErr
	}
	carryErr := tx.CarryOver(ctx, present)
	if carryErr != nil && !errors.Is(carryErr, store.ErrPartlyCarried) {
		return carryErr
	}
	accountErr := r.keepAccount(ctx, tx, present)
	if accountErr != nil && !store.IsDamage(accountErr) {
		return accountErr
	}
	loss, lossErr := tx.LossFrom(ctx, present)
	if lossErr != nil && !store.IsDamage(lossErr) {
		return lossErr
	}
	r.Plan.Loss = loss
	r.Plan.Present = presentOf(lineage)
	if damage := cmp.Or(lineageErr, carryErr, accountErr, lossErr); damage != nil {
		r.Plan.Present = PresentDamaged
		r.Plan.Unreadable = damage
	}
	return nil
}

// keepAccount records whose pairing the data folder has, if that stays.
func (r *Restore) keepAccount(ctx context.Context, tx *store.Tx, present store.Reader) error {
	if r.Plan.Keys != KeysKept {
		return nil
	}
	link, err := present.Link(ctx)
	if err != nil {
		return err
	}
	return tx.SetAccount(ctx, link.Account)
}

func presentOf(lineage store.Lineage) Present {
	switch lineage {
	case store.LineageOther:
		return PresentOther
	case store.LineageEarlier:
		return PresentEarlier
	case store.LineageLater:
	}
	return PresentSame
}

// refuseOpenHistory finds a process that Enter doesn't know of, such as an older Beckon. The last one to close a
// database removes its log, so a log that is still there after applyPresent is in use.
func (r *Restore) refuseOpenHistory() error {
	wasOpened := slices.Contains([]Present{PresentSame, PresentEarlier, PresentOther}, r.Plan.Present)
	if wasOpened && exists(followLinks(r.home.Database())+"-wal") {
		return ErrInUse
	}
	return nil
}
