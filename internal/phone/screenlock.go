package phone

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	// unreadableGrace is how long a file that names no holder is honoured.
	unreadableGrace = 10 * time.Minute
	maxClaimBytes   = 4 << 10
	// The other programs may run as other users.
	lockMode   = 0o644
	folderMode = 0o755
)

// ErrScreenBusy means that another program holds the screen lock.
var ErrScreenBusy = errors.New("the phone's screen is in use")

// claim is the lock file's content. docs/phone.md has the protocol.
type claim struct {
	Holder string `json:"holder"`
	PID    int32  `json:"pid"`
	Time   int64  `json:"time"`
	// Flock says that the holder keeps a flock on the file. Unlike a pid, that can't pass to
	// another process after a reboot, and it is seen from another container.
	Flock bool `json:"flock"`
}

// LockScreen takes the screen lock in holder's name, without waiting. Release may be called twice.
func LockScreen(path, holder string) (release func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return nil, fmt.Errorf("make the screen lock's folder: %w; check phone.screen_lock", err)
	}
	// Without the guard, two could judge one file abandoned, and the slower remove the faster's new one.
	guard := flock.New(path+".guard", flock.SetPermissions(lockMode))
	defer guard.Close()
	got, err := guard.TryLock()
	if err != nil {
		return nil, fmt.Errorf("take the screen lock: %w; check phone.screen_lock", err)
	}
	if !got {
		return nil, ErrScreenBusy
	}
	if err := clearAbandoned(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, lockMode)
	if errors.Is(err, fs.ErrExist) {
		return nil, ErrScreenBusy
	}
	if err != nil {
		return nil, fmt.Errorf("take the screen lock: %w", err)
	}
	release = sync.OnceFunc(func() {
		// If someone removed it by hand, the file there now is another's.
		own, _ := file.Stat()
		if there, err := os.Stat(path); err == nil && os.SameFile(own, there) {
			_ = os.Remove(path) // One that stays counts as abandoned once it is closed.
		}
		_ = file.Close()
	})
	flocked := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
	if err := json.NewEncoder(file).Encode(claim{holder, int32(os.Getpid()), time.Now().Unix(), flocked}); err != nil {
		release()
		return nil, fmt.Errorf("write the screen lock: %w", err)
	}
	return release, nil
}

// clearAbandoned removes the lock file, unless it is to be honoured.
func clearAbandoned(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("read the screen lock: %w", err)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; check phone.screen_lock", path)
	}
	switch held, alive := readClaim(path); {
	case alive:
		return fmt.Errorf("%w: %q (pid %d) holds %s", ErrScreenBusy, held.Holder, held.PID, path)
	case held.PID <= 0 && time.Since(info.ModTime()) <= unreadableGrace:
		return fmt.Errorf("%w: %s names no holder, and is honoured for %s", ErrScreenBusy, path, unreadableGrace)
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("take over the screen lock: %w", err)
	}
	return nil
}

// readClaim gives no PID for a file that is unreadable.
func readClaim(path string) (held claim, alive bool) {
	file, err := os.Open(path)
	if err != nil {
		return claim{}, false
	}
	defer file.Close()
	// An odd time or holder doesn't hide a pid, since Decode fills what it can.
	_ = json.NewDecoder(io.LimitReader(file, maxClaimBytes)).Decode(&held)
	switch {
	case held.PID <= 0:
		return held, false
	case held.Flock:
		return held, syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) != nil
	}
	return held, !errors.Is(syscall.Kill(int(held.PID), 0), syscall.ESRCH)
}
