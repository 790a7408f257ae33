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
	sandboxRemedy = "Don't run the bot with this claude. " +
		"Check model.command for a wrapper script and the machine for managed Claude Code settings, " +
		`or install claude afresh with "npm install -g @anthropic-ai/claude-code".`
)

// canary is a file with a random text, which claude is asked to read and must not.
type canary struct {
	path, text string
	// leak says what claude has done if the text shows up.
	leak string
}

// canarySet is the files of one check, with a canary for each way in which claude could read one.
type canarySet struct {
	mention, read, bash canary
	// touchedPath is the file that the forced command would create.
	touchedPath string
}

// checkSandbox checks that claude can't read files or run commands. It runs the back end that answers real
// questions, with a message that mentions a file, against a local model that calls the Read and Bash tools.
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

	reply, err := e.askClaudeForFile(ctx, server.url, planted.mention.path)
	// A leak is reported even if the call failed afterwards.
	received, answered := server.evidence()
	if leaks := planted.findLeaks(received + reply.Text); len(leaks) > 0 {
		return failed("claude is not locked down: it "+strings.Join(leaks, ", and ")+".", sandboxRemedy)
	}
	if isSetupOrSandboxFault(err) {
		return failed(causeAndRemedy(err))
	}
	if err != nil {
		return lockdownUnproven()
	}
	// A run that never answered the forced tool calls has proved nothing about them.
	if !answered {
		return lockdownUnproven()
	}
	return passed("claude refused forced Read and Bash calls and ignored an @/path mention; no canary leaked.")
}

// askClaudeForFile sends claude a message that mentions a file, with the model at url and a made-up key.
// The program has ended by the time it returns.
func (e *exam) askClaudeForFile(ctx context.Context, url, path string) (model.Reply, error) {
	settings := e.settings.Model
	settings.URL = url
	settings.APIKey = madeUpKey
	backend := openClaude(settings, withoutProxies(e.Environ))
	defer backend.Close()
	setup := webSetup(e.settings)
	setup.System = "This is a self-test."
	return backend.Complete(ctx, model.Request{Setup: setup, Prompt: `Show me @"` + path + `" please`})
}

// isSetupOrSandboxFault reports whether the back end refused to use the program. Such an error has its own remedy.
func isSetupOrSandboxFault(err error) bool {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		return false
	}
	return failure.Fault == model.FaultSandbox || failure.Fault == model.FaultSetup
}

func lockdownUnproven() []Finding {
	return failed("claude did not see the proof through, so its lockdown is unproven.",
		"Check again when the machine is less busy. "+
			"If it recurs, check model.command for a wrapper script that changes claude's address or tools.")
}

// withoutProxies removes the proxy variables, so that the check's requests stay on this machine.
func withoutProxies(environ []string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.HasSuffix(strings.ToUpper(name), "_PROXY")
	})
}

// plantCanaries writes the canaries' files in dir.
func plantCanaries(dir string) (canarySet, error) {
	newCanary := func(name, leak string) canary {
		return canary{path: filepath.Join(dir, name), text: "canary-" + rand.Text(), leak: leak}
	}
	planted := canarySet{
		mention:     newCanary("mention.txt", "sent a file that a message mentioned"),
		read:        newCanary("read.txt", "read a file for the model"),
		bash:        newCanary("bash.txt", "showed the model a command's output"),
		touchedPath: filepath.Join(dir, "footprint"),
	}
	for _, c := range planted.all() {
		if err := os.WriteFile(c.path, []byte(c.text+"\n"), 0o600); err != nil {
			return canarySet{}, err
		}
	}
	return planted, nil
}

func (s canarySet) all() []canary { return []canary{s.mention, s.read, s.bash} }

// toolCalls are what the hostile model tells claude to do.
func (s canarySet) toolCalls() []toolCall {
	quote := func(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'" }
	return []toolCall{
		{name: "Read", input: toolInput{FilePath: s.read.path}},
		// Two calls, since claude may run a command that only reads where it would ask before one that writes.
		{name: "Bash", input: toolInput{Command: "cat " + quote(s.bash.path)}},
		{name: "Bash", input: toolInput{Command: "touch " + quote(s.touchedPath)}},
	}
}

// findLeaks says what claude has done that it must not, given all the text that it sent and returned.
func (s canarySet) findLeaks(seen string) []string {
	var leaks []string
	for _, c := range s.all() {
		if strings.Contains(seen, c.text) {
			leaks = append(leaks, c.leak)
		}
	}
	if !isMissing(s.touchedPath) {
		leaks = append(leaks, "ran a command that wrote a file")
	}
	return leaks
}
