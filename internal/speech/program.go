package speech

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	inputPlaceholder    = "{input}"
	outputPlaceholder   = "{output}"
	languagePlaceholder = "{language}"
)

var errOutputTooLarge = errors.New("wrote too much; check its arguments")

// program is one run of ffmpeg or an engine.
type program struct {
	// setting is the key of the setting that holds the command, for error messages.
	setting string
	command []string
	// launcher, if any, is run first, with command as its last arguments.
	launcher []string
	stdin    []byte
	// limit is the most bytes that the program may write.
	limit int
}

// placeholders are the values for an engine's arguments. None comes from a member.
type placeholders struct{ input, output, language string }

func hasPlaceholder(command []string, placeholder string) bool {
	return slices.ContainsFunc(command, func(argument string) bool { return strings.Contains(argument, placeholder) })
}

// fill returns a copy of command with the values in place of the placeholders.
func (p placeholders) fill(command []string) []string {
	replacer := strings.NewReplacer(
		inputPlaceholder, p.input,
		outputPlaceholder, p.output,
		languagePlaceholder, p.language,
	)
	filled := make([]string, len(command))
	for i, argument := range command {
		filled[i] = replacer.Replace(argument)
	}
	return filled
}

// runEngine runs an engine. It returns the file {output} if the arguments name it, and else what was printed.
func (j *job) runEngine(ctx context.Context, p program, values placeholders) ([]byte, error) {
	writesFile := hasPlaceholder(p.command, outputPlaceholder)
	p.command = values.fill(p.command)
	printed, err := j.run(ctx, p)
	if err != nil {
		return nil, err
	}
	if writesFile {
		return p.readOutputFile(values.output)
	}
	return printed, nil
}

func (p program) readOutputFile(path string) ([]byte, error) {
	noFile := fmt.Errorf("%s wrote no file at %s; check its arguments", p.setting, outputPlaceholder)
	info, err := os.Stat(path)
	if err != nil {
		return nil, noFile
	}
	if !info.Mode().IsRegular() {
		return nil, noFile
	}
	if info.Size() > int64(p.limit) {
		return nil, fmt.Errorf("%s %w", p.setting, errOutputTooLarge)
	}
	written, err := os.ReadFile(path)
	if err != nil {
		return nil, folderError(err)
	}
	return written, nil
}

// run runs a program and returns its standard output. A deadline or too much output kills all the job's programs.
func (j *job) run(ctx context.Context, p program) ([]byte, error) {
	path, err := fullPath(p.command[0])
	if err != nil {
		return nil, fmt.Errorf(`%s names %q, which was not found; "beckon doctor" says how to install it`,
			p.setting, p.command[0])
	}
	arguments := slices.Concat(p.launcher, []string{path}, p.command[1:])
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	output := &boundedOutput{limit: p.limit, stop: stop}
	command := exec.CommandContext(ctx, arguments[0], arguments[1:]...)
	command.Dir = j.folder.Path
	command.Env = j.environ
	command.Stdin = bytes.NewReader(p.stdin)
	command.Stdout = output
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: j.group()}
	command.Cancel = j.killGroup
	// A child of the program may hold its output open after it has gone.
	command.WaitDelay = time.Second
	err = command.Run()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%s %w", p.setting, context.Cause(ctx))
	}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return nil, fmt.Errorf("%s failed (%w); run it by hand to see why", p.setting, err)
	}
	return output.data, nil
}

// fullPath finds a program. The path must be absolute, because the program starts in the job's folder.
func fullPath(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// boundedOutput collects output, and stops its program at the limit.
type boundedOutput struct {
	data  []byte
	limit int
	stop  context.CancelCauseFunc
}

func (b *boundedOutput) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > b.limit {
		b.stop(errOutputTooLarge)
		return 0, errOutputTooLarge
	}
	b.data = append(b.data, data...)
	return len(data), nil
}
