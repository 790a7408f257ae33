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
	// setting is the setting that names it.
	setting string
	command []string
	// launcher, if any, is run in its place, with command as its last arguments.
	launcher []string
	stdin    []byte
	// limit is the most bytes that it may give.
	limit int
}

// placeholders are the values for an engine's arguments. None comes from a member.
type placeholders struct{ input, output, language string }

func containing(placeholder string) func(string) bool {
	return func(argument string) bool { return strings.Contains(argument, placeholder) }
}

// runEngine returns the file {output} if the arguments name it, and else what the program printed.
func (j *job) runEngine(ctx context.Context, p program, values placeholders) ([]byte, error) {
	writesFile := slices.ContainsFunc(p.command, containing(outputPlaceholder))
	fill := strings.NewReplacer(inputPlaceholder, values.input, outputPlaceholder, values.output, languagePlaceholder, values.language)
	p.command = slices.Clone(p.command)
	for i, argument := range p.command {
		p.command[i] = fill.Replace(argument)
	}
	printed, err := j.run(ctx, p)
	if err != nil || !writesFile {
		return printed, err
	}
	info, err := os.Stat(values.output)
	if err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s wrote no file at %s; check its arguments", p.setting, outputPlaceholder)
	}
	if info.Size() > int64(p.limit) {
		return nil, fmt.Errorf("%s %w", p.setting, errOutputTooLarge)
	}
	written, err := os.ReadFile(values.output)
	if err != nil {
		return nil, folderError(err)
	}
	return written, nil
}

// run returns standard output. A deadline or too much output kills the job's whole group.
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
	command.Dir, command.Env = j.folder.Path, j.environ
	command.Stdin, command.Stdout = bytes.NewReader(p.stdin), output
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: j.group()}
	command.Cancel = j.killGroup
	// A child of the program may hold its output open after it has gone.
	command.WaitDelay = time.Second
	switch err := command.Run(); {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s %w", p.setting, context.Cause(ctx))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return nil, fmt.Errorf("%s failed (%w); run it by hand to see why", p.setting, err)
	}
	return output.data, nil
}

// fullPath is needed because the program starts in another folder.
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
