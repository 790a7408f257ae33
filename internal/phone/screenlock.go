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
	// Without the guard, two programs could both find the same file abandoned, and the slower one would
	// then remove the new file that the faster one had made.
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
	return createLockFile(path, holder)
}

// createLockFile creates the lock file with a claim in it. It returns ErrScreenBusy if the file exists.
func createLockFile(path, holder string) (release func(), err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, lockMode)
	if errors.Is(err, fs.ErrExist) {
		return nil, ErrScreenBusy
	}
	if err != nil {
		return nil, fmt.Errorf("take the screen lock: %w", err)
	}
	release = sync.OnceFunc(func() {
		// If someone removed our file by hand, the one that is there now belongs to another program.
		if isStillAt(file, path) {
			_ = os.Remove(path) // If this fails, the file counts as abandoned once it is closed.
		}
		_ = file.Close()
	})
	flocked := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
	own := claim{Holder: holder, PID: int32(os.Getpid()), Time: time.Now().Unix(), Flock: flocked}
	if err := json.NewEncoder(file).Encode(own); err != nil {
		release()
		return nil, fmt.Errorf("write the screen lock: %w", err)
	}
	return release, nil
}

// isStillAt reports whether path still names the open file.
func isStillAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	current, err := os.Stat(path)
	if err != nil {
		return false
	}
	return os.SameFile(opened, current)
}

// clearAbandoned removes a lock file whose holder is gone. It returns ErrScreenBusy if the holder may be alive.
func clearAbandoned(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the screen lock: %w", err)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; check phone.screen_lock", path)
	}
	held, alive := readClaim(path)
	switch {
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

// readClaim returns the claim in a lock file, and whether its holder is alive. An unreadable file gives no PID.
func readClaim(path string) (held claim, alive bool) {
	file, err := os.Open(path)
	if err != nil {
		return claim{}, false
	}
	defer file.Close()
	// The error is ignored because Decode fills what it can, so a malformed time or holder still leaves the pid.
	_ = json.NewDecoder(io.LimitReader(file, maxClaimBytes)).Decode(&held)
	switch {
	case held.PID <= 0:
		return held, false
	case held.Flock:
		stillLocked := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) != nil
		return held, stillLocked
	}
	// Signal 0 only asks whether the process exists.
	return held, !errors.Is(syscall.Kill(int(held.PID), 0), syscall.ESRCH)
}
