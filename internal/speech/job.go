package speech

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"beckon/internal/config"
	"beckon/internal/scratch"
)

const (
	folderPrefix = "beckon-sound-"
	// guardScript waits on a pipe whose other end only Beckon holds. If Beckon dies, the read ends, and the
	// script removes the folder and kills the process group.
	guardScript = `read -r line; /bin/rm -rf -- "$1"; kill -s KILL 0`
)

// job is the private folder and the process group of one transcript or voice note.
type job struct {
	settings config.Speech
	environ  []string
	folder   *scratch.Folder
	// guard is the leader of the process group. Until it is reaped, no other group can get the same number.
	guard  *exec.Cmd
	cancel context.CancelFunc
}

// SweepLeftovers removes the sound that stays in the temporary folder when Beckon is killed together with
// its children, as in a power cut. It spares what any live process uses, so it may be called at any time.
// environ is Beckon's environment, for TMPDIR.
func SweepLeftovers(environ []string) error {
	return scratch.Sweep(tempDir(environ), folderPrefix)
}

// startJob makes a job's folder and starts its guard. The returned context ends at the job's deadline.
func startJob(ctx context.Context, settings config.Speech, environ []string) (context.Context, *job, error) {
	_ = SweepLeftovers(environ) // A leftover that can't be removed is no reason to fail this job.
	folder, err := scratch.New(tempDir(environ), folderPrefix)
	if err != nil {
		return nil, nil, folderError(err)
	}
	guard, err := startGuard(folder.Path)
	if err != nil {
		_ = folder.Remove() // The next sweep tries again.
		return nil, nil, fmt.Errorf("start a process for speech: %w; check the limits on memory and processes", err)
	}
	tooSlow := fmt.Errorf("stopped after %s; raise speech.timeout, or choose a faster engine", settings.Timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, settings.Timeout, tooSlow)
	return ctx, &job{
		settings: settings,
		environ:  programEnvironment(environ, folder.Path),
		folder:   folder,
		guard:    guard,
		cancel:   cancel,
	}, nil
}

// startGuard starts the process that removes the folder and kills the job's programs if Beckon dies.
func startGuard(folder string) (*exec.Cmd, error) {
	guard := exec.Command("/bin/sh", "-c", guardScript, "guard", folder)
	guard.Env = []string{}
	guard.Dir = "/"
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// The Cmd keeps the writing end open until Wait.
	if _, err := guard.StdinPipe(); err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	return guard, nil
}

func (j *job) group() int { return j.guard.Process.Pid }

func (j *job) killGroup() error { return syscall.Kill(-j.group(), syscall.SIGKILL) }

// finish kills the job's programs and removes its folder.
func (j *job) finish() {
	j.cancel()
	_ = j.killGroup()     // It fails only if all have ended.
	_ = j.guard.Wait()    // It always reports the kill.
	_ = j.folder.Remove() // The next sweep tries again.
}

func (j *job) path(name string) string { return filepath.Join(j.folder.Path, name) }

func (j *job) writeFile(name string, data []byte) (path string, _ error) {
	if err := os.WriteFile(j.path(name), data, 0o600); err != nil {
		return "", folderError(err)
	}
	return j.path(name), nil
}

func folderError(err error) error {
	return fmt.Errorf("keep sound in the temporary folder: %w; check TMPDIR and its free space", err)
}
