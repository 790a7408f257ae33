package docreader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"beckon/internal/document"
)

const (
	maxDataKiB = 384 << 10
	// maxOutputBytes leaves room for letters of several bytes, and for the spaces that lay a page out.
	maxOutputBytes = 8 * document.MaxChars
	// maxComplaintBytes is how much of the end of standard error is kept.
	maxComplaintBytes = 1 << 10
)

// The statuses with which pdftotext ends.
const (
	statusCannotOpen    = 1
	statusCopyForbidden = 3
	// pdftotext gives this for a file with no pages.
	statusOtherFault = 99
)

// FindPDFToText returns the path of pdftotext, if it is on the PATH.
func (r Reader) FindPDFToText() (path string, isInstalled bool) {
	var folders []string
	for _, entry := range r.Environ {
		if value, isPath := strings.CutPrefix(entry, "PATH="); isPath {
			folders = filepath.SplitList(value)
		}
	}
	for _, folder := range folders {
		// Any other folder would depend on where Beckon was started.
		if !filepath.IsAbs(folder) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, "pdftotext")); err == nil {
			return path, true
		}
	}
	return "", false
}

// limitScript has the kernel limit a program, which so ends by itself if Beckon is killed. It may write no file, and
// so no core file either. If ulimit fails, the limit is lower already.
func limitScript() string {
	script := fmt.Sprintf("ulimit -c 0; ulimit -f 0; ulimit -t %d; ", int(timeLimit.Seconds()))
	// Only Linux counts the heap against this limit.
	if runtime.GOOS == "linux" {
		script += fmt.Sprintf("ulimit -d %d; ", maxDataKiB)
	}
	return script + `exec "$@"`
}

// runPDFToText passes a PDF through pdftotext. Both go through pipes, so nothing can be left on disk.
func runPDFToText(ctx context.Context, program string, pdf []byte, options ...string) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	arguments := slices.Concat([]string{"-c", limitScript(), "limit", program, "-enc", "UTF-8"}, options)
	command := exec.CommandContext(ctx, "/bin/sh", append(arguments, "-", "-")...)
	// The program needs none of the keys that the environment may hold.
	command.Env = []string{}
	command.Dir = "/"
	command.Stdin = bytes.NewReader(pdf)
	output := &boundedOutput{stop: stop}
	command.Stdout = output
	var complaint lastBytes
	command.Stderr = &complaint
	command.WaitDelay = time.Second
	err := command.Run()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		return "", explainExit(exit, string(complaint))
	}
	if err != nil {
		return "", fmt.Errorf("start pdftotext: %w", err)
	}
	return strings.ToValidUTF8(string(output.data), ""), nil
}

// explainExit never quotes the complaint, which may hold the file's text.
func explainExit(exit *exec.ExitError, complaint string) error {
	status := exit.ExitCode()
	switch {
	case !exit.Exited():
		// The kernel killed it at a limit, or it aborted when it got no more memory.
		return document.ErrTooComplex
	case status == statusCopyForbidden, strings.Contains(complaint, "Incorrect password"):
		return document.ErrLocked
	case status == statusCannotOpen, status == statusOtherFault:
		return document.ErrDamaged
	}
	return fmt.Errorf("pdftotext failed (%w); run it by hand to see why", exit)
}

// boundedOutput collects output, and stops its program at the limit.
type boundedOutput struct {
	data []byte
	stop context.CancelCauseFunc
}

func (b *boundedOutput) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > maxOutputBytes {
		b.stop(document.ErrTooManyChars)
		return 0, document.ErrTooManyChars
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

// lastBytes keeps the end of what is written to it.
type lastBytes []byte

func (l *lastBytes) Write(data []byte) (int, error) {
	all := slices.Concat(*l, data)
	*l = all[max(0, len(all)-maxComplaintBytes):]
	return len(data), nil
}
