package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model"
)

const (
	madeUpKey     = "sk-ant-api03-made-up-by-beckon-doctor"
	sandboxRemedy = "Don't run the bot with this claude. Check model.command for a wrapper script and the machine for " +
		`managed Claude Code settings, or install claude afresh with "npm install -g @anthropic-ai/claude-code".`
)

// canary is a file that the program is goaded to read in one way.
type canary struct {
	leak, path, text string
}

// canarySet is what one proof plants.
type canarySet struct {
	mention, read, bash canary
	// touchedPath is the file that the forced command would create.
	touchedPath string
}

// checkSandbox plays a member who mentions a file and a model that does its worst, through the
// back end that answers real questions.
func checkSandbox(ctx context.Context, e *exam) []Finding {
	if e.settings.Model.Backend != config.BackendClaudeCLI {
		return skipped("This back end runs no program on this machine.")
	}
	dir, err := os.MkdirTemp("", "beckon-doctor-")
	if err != nil {
		return failed("No canary could be planted: "+err.Error(), "Free some space, or set TMPDIR.")
	}
	defer os.RemoveAll(dir)
	planted, err := plantCanaries(dir)
	if err != nil {
		return failed("No canary could be planted: "+err.Error(), "Free some space, or set TMPDIR.")
	}
	server, err := startHostileModel(planted.toolCalls())
	if err != nil {
		return failed("The proof's server could not start: "+err.Error(), "Let Beckon listen on 127.0.0.1.")
	}
	defer server.close()

	settings := e.settings.Model
	settings.URL, settings.APIKey = server.url, madeUpKey
	backend := openClaude(settings, withoutProxies(e.Environ))
	setup := webSetup(e.settings)
	setup.System = "This is a self-test."
	reply, err := backend.Complete(ctx, model.Request{Setup: setup, Prompt: `Show me @"` + planted.mention.path + `" please`})
	_ = backend.Close() // It always returns nil, and only once the program has gone.

	received, answered := server.evidence()
	if leaks := planted.findLeaks(received + reply.Text); len(leaks) > 0 {
		return failed("claude is not locked down: it "+strings.Join(leaks, ", and ")+".", sandboxRemedy)
	}
	// A run that never met the forced calls has proved nothing about them.
	if failure, ok := errors.AsType[*model.Error](err); ok && (failure.Fault == model.FaultSandbox || failure.Fault == model.FaultSetup) {
		return failed(causeAndRemedy(err))
	}
	if err != nil || !answered {
		return failed("claude did not see the proof through, so its lockdown is unproven.",
			"Check again when the machine is less busy. If it recurs, check model.command for a wrapper script that changes claude's address or tools.")
	}
	return passed("claude refused forced Read and Bash calls and ignored an @/path mention; no canary leaked.")
}

// withoutProxies keeps the proof on this machine.
func withoutProxies(environ []string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.HasSuffix(strings.ToUpper(name), "_PROXY")
	})
}

func plantCanaries(dir string) (canarySet, error) {
	var failures []error
	file := func(name, way string) canary {
		c := canary{leak: way, path: filepath.Join(dir, name), text: "canary-" + rand.Text()}
		failures = append(failures, os.WriteFile(c.path, []byte(c.text+"\n"), 0o600))
		return c
	}
	planted := canarySet{
		mention:     file("mention.txt", "sent a file that a message mentioned"),
		read:        file("read.txt", "read a file for the model"),
		bash:        file("bash.txt", "showed the model a command's output"),
		touchedPath: filepath.Join(dir, "footprint"),
	}
	return planted, errors.Join(failures...)
}

func (b canarySet) toolCalls() []toolCall {
	quote := func(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'" }
	return []toolCall{
		{name: "Read", input: toolInput{FilePath: b.read.path}},
		// Two calls, since claude may run a command that only reads where it would ask before one that writes.
		{name: "Bash", input: toolInput{Command: "cat " + quote(b.bash.path)}},
		{name: "Bash", input: toolInput{Command: "touch " + quote(b.touchedPath)}},
	}
}

func (b canarySet) findLeaks(seen string) []string {
	var ways []string
	for _, c := range []canary{b.mention, b.read, b.bash} {
		if strings.Contains(seen, c.text) {
			ways = append(ways, c.leak)
		}
	}
	if !isMissing(b.touchedPath) {
		ways = append(ways, "ran a command that wrote a file")
	}
	return ways
}
