package restore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/config"
)

const (
	// lockTimeout lets a short command, such as a health check, end first.
	lockTimeout = time.Second
	lockRetry   = 20 * time.Millisecond
)

// The reasons why a restore and another process can't share a data folder.
var (
	ErrUnderWay = errors.New(`"beckon restore" is at work in this data folder; try again when it has ended`)
	ErrRunning  = errors.New("the bot is running; stop it first, and its service if it has one")
	ErrInUse    = errors.New(`another process is using this data folder, such as "beckon dashboard" or ` +
		`"beckon mcp"; end it first`)
)

// Enter must come before a command reads anything in the data folder. It completes or discards a restore that was
// killed, and keeps another from starting until leave is called.
func Enter(ctx context.Context, home config.Home) (leave func(), err error) {
	lock := folderLock(home)
	isHeld, err := tryFor(ctx, lock.TryRLockContext)
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), lock.Close())
	}
	if err != nil {
		// The folder is missing or can't be locked, so no restore has run in it. The command reports what it must.
		return func() {}, nil
	}
	if !isHeld {
		return nil, ErrUnderWay
	}
	if err := recoverInTurn(home); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return func() { _ = lock.Close() }, nil // Nothing was written to it.
}

// folderLock is on the folder itself, so that a command leaves no file in a folder that may not be Beckon's.
func folderLock(home config.Home) *flock.Flock {
	return flock.New(string(home), flock.SetFlag(os.O_RDONLY))
}

// recoverInTurn is recoverFolder for processes that may have started at the same moment.
func recoverInTurn(home config.Home) error {
	if !exists(stagingFolder(home)) && !exists(committedFolder(home)) {
		return nil
	}
	turn := flock.New(filepath.Join(string(home), ".beckon-restore.lock"))
	if err := turn.Lock(); err != nil {
		return fmt.Errorf("clear up after an interrupted restore: %w", err)
	}
	defer turn.Close()
	return recoverFolder(home)
}

// lockOutOthers takes the bot's lock, and the one that every other command shares.
func lockOutOthers(ctx context.Context, home config.Home) ([]*flock.Flock, error) {
	bot := flock.New(home.Lock())
	if err := take(ctx, bot, ErrRunning); err != nil {
		return nil, err
	}
	folder := folderLock(home)
	if err := take(ctx, folder, ErrInUse); err != nil {
		return nil, errors.Join(err, bot.Close())
	}
	return []*flock.Flock{folder, bot}, nil
}

func take(ctx context.Context, lock *flock.Flock, refusal error) error {
	isHeld, err := tryFor(ctx, lock.TryLockContext)
	if err != nil {
		return fmt.Errorf("lock the data folder: %w", err)
	}
	if !isHeld {
		return refusal
	}
	return nil
}

// tryFor reports false if a lock stays taken for lockTimeout.
func tryFor(ctx context.Context, try func(context.Context, time.Duration) (bool, error)) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	isHeld, err := try(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return false, nil
	}
	return isHeld, err
}
