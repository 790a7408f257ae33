package speech

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"beckon/internal/config"
)

const (
	folderPrefix = "beckon-sound-"
	// abandonedAfter is longer than speech.timeout can be.
	abandonedAfter = 2 * time.Hour
	// guardScript waits on a pipe whose other end only Beckon holds, so it goes on if Beckon dies.
	guardScript = `read -r line; /bin/rm -rf -- "$1"; kill -s KILL 0`
)

// job is the private folder and the process group of one transcript or voice note.
type job struct {
	settings config.Speech
	environ  []string
	folder   string
	// guard leads the group. Until it is reaped, the group's number can't pass to another.
	guard  *exec.Cmd
	cancel context.CancelFunc
}

// startJob also returns the context that ends at the job's deadline.
func startJob(ctx context.Context, settings config.Speech, environ []string) (context.Context, *job, error) {
	parent := tempDir(environ)
	sweep(parent, time.Now())
	folder, err := os.MkdirTemp(parent, folderPrefix)
	if err != nil {
		return nil, nil, folderError(err)
	}
	guard := exec.Command("/bin/sh", "-c", guardScript, "guard", folder)
	guard.Env, guard.Dir, guard.SysProcAttr = []string{}, "/", &syscall.SysProcAttr{Setpgid: true}
	// The Cmd keeps the writing end open until Wait.
	if _, err = guard.StdinPipe(); err == nil {
		err = guard.Start()
	}
	if err != nil {
		_ = os.Remove(folder) // It is empty, and sweep tries again.
		return nil, nil, fmt.Errorf("start a process for speech: %w; check the limits on memory and processes", err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, settings.Timeout,
		fmt.Errorf("stopped after %s; raise speech.timeout, or choose a faster engine", settings.Timeout))
	return ctx, &job{settings: settings, environ: forPrograms(environ, folder), folder: folder, guard: guard, cancel: cancel}, nil
}

func (j *job) group() int { return j.guard.Process.Pid }

func (j *job) killGroup() error { return syscall.Kill(-j.group(), syscall.SIGKILL) }

func (j *job) finish() {
	j.cancel()
	_ = j.killGroup()          // fails only if all have ended
	_ = j.guard.Wait()         // always reports the kill
	_ = os.RemoveAll(j.folder) // sweep tries again
}

func (j *job) path(name string) string { return filepath.Join(j.folder, name) }

func (j *job) write(name string, data []byte) (path string, _ error) {
	if err := os.WriteFile(j.path(name), data, 0o600); err != nil {
		return "", folderError(err)
	}
	return j.path(name), nil
}

func folderError(err error) error {
	return fmt.Errorf("keep sound in the temporary folder: %w; check TMPDIR and its free space", err)
}

// sweep removes what is left when the guard dies with Beckon, as in a power cut.
func sweep(parent string, now time.Time) {
	entries, _ := os.ReadDir(parent) // Making the job's folder reports a bad parent.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		info, err := entry.Info()
		if err != nil || now.Sub(info.ModTime()) < abandonedAfter {
			continue
		}
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && int(stat.Uid) == os.Geteuid() {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name())) // The next job tries again.
		}
	}
}
