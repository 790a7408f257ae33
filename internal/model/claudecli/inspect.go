package claudecli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"beckon/internal/model"
)

const maxReport = 16 << 10

// Credential is what the program would show the server. Each value fits in a sentence.
type Credential string

// The credentials, in the order in which they are preferred.
const (
	CredentialKey   Credential = "an API key"
	CredentialToken Credential = "the token in " + tokenVariable
	CredentialLogin Credential = "claude's own login"
)

// Installation is the program that calls would run.
type Installation struct {
	Path       string
	Version    string
	Credential Credential
}

// Inspect finds the program and its credential without calling a model, so it can't tell whether the
// server would accept the credential. A failure is a *model.Error, as from Complete.
func (b *Backend) Inspect(ctx context.Context) (Installation, error) {
	l := b.launcher
	output, err := l.outputOf(ctx, "--version")
	if err != nil {
		return Installation{}, err
	}
	if len(output) == 0 {
		return Installation{}, fault(model.FaultSetup, `claude does not run. See what "%s --version" says, `+
			"and whether PATH has node, or %s.", l.settings.Command, installTested)
	}
	if err := checkVersion(string(output)); err != nil {
		return Installation{}, err
	}
	version := parseVersion(string(output))
	found := Installation{Version: fmt.Sprintf("%d.%d.%d", version[0], version[1], version[2])}
	if found.Path, err = l.host.lookPath(l.settings.Command); err != nil {
		return Installation{}, err
	}
	found.Credential, err = l.credential(ctx)
	return found, err
}

// credential finds which credential calls would use. It asks the program about a stored login, since on macOS
// that is in the keychain and not in a file.
func (l *launcher) credential(ctx context.Context) (Credential, error) {
	switch {
	case l.settings.APIKey != "":
		return CredentialKey, nil
	case !l.host.usesStoredLogin(l.settings):
		return CredentialToken, nil
	}
	output, err := l.outputOf(ctx, "auth", "status")
	if err != nil {
		return "", err
	}
	var status struct {
		LoggedIn bool `json:"loggedIn"`
	}
	notLoggedIn := apiFailure{kind: "authentication_failed"}
	if err := json.Unmarshal(output, &status); err != nil {
		return "", notLoggedIn.explain()
	}
	if !status.LoggedIn {
		return "", notLoggedIn.explain()
	}
	return CredentialLogin, nil
}

// outputOf runs the program with no prompt, and returns what it prints.
func (l *launcher) outputOf(ctx context.Context, args ...string) ([]byte, error) {
	p, err := l.spawn("", func(*folder) []string { return args })
	if err != nil {
		return nil, err
	}
	defer p.stopGently()
	stopWatching := context.AfterFunc(ctx, p.interruptReads)
	defer stopWatching()
	_ = p.stdin.Close()                                          // This fails only if the program has ended.
	output, _ := io.ReadAll(io.LimitReader(p.stdout, maxReport)) // The callers check what they get, even a part.
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fault(model.FaultTimeout, "claude did not respond in time. "+
			"Check model.command, or %s.", installTested)
	}
	return output, ctx.Err()
}
