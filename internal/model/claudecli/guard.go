package claudecli

import (
	"fmt"
	"os/exec"
	"syscall"
)

// guard leads a process group, and kills it if Beckon dies. It is a shell that waits on a pipe whose
// other end only Beckon holds. Linux's parent-death signal would reach the program but not its
// children, and macOS has none.
type guard struct {
	shell *exec.Cmd
}

func startGuard() (guard, error) {
	shell := exec.Command("/bin/sh", "-c", "read -r line; kill -s KILL 0")
	shell.Env = []string{}
	shell.Dir = "/"
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// The Cmd keeps the writing end open until Wait.
	if _, err := shell.StdinPipe(); err != nil {
		return guard{}, fmt.Errorf("create pipe: %w", err)
	}
	if err := shell.Start(); err != nil {
		return guard{}, fmt.Errorf("start guard: %w", err)
	}
	return guard{shell}, nil
}

func (g guard) group() int { return g.shell.Process.Pid }

// killGroup kills every process of the group. It may be called only once: after it has waited for the shell,
// the system may give the group's number to other processes.
func (g guard) killGroup() {
	_ = syscall.Kill(-g.group(), syscall.SIGKILL) // This fails only if all have ended.
	_ = g.shell.Wait()                            // The error only reports the kill.
}
