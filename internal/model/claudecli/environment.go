package claudecli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
)

const (
	tokenVariable = "CLAUDE_CODE_OAUTH_TOKEN"
	// One retry is allowed for each retryShare of the timeout, up to maxRetries. Left alone, the
	// program retries for three minutes, and the deadline would hide the cause.
	retryShare = 15 * time.Second
	maxRetries = 2
)

// environment is the caller's variables, as NAME=value.
type environment []string

func (e environment) get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// pick returns those of the named variables that are set.
func (e environment) pick(names ...string) []string {
	var picked []string
	for _, name := range names {
		if value := e.get(name); value != "" {
			picked = append(picked, name+"="+value)
		}
	}
	return picked
}

func proxyVariables() []string {
	return []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"}
}

// usesStoredLogin reports whether the program must use its own login, because there is no key and no token.
func (e environment) usesStoredLogin(settings config.Model) bool {
	return settings.APIKey == "" && e.get(tokenVariable) == ""
}

// forChild builds a process's environment from nothing, so that it gets none of the caller's other secrets.
func (e environment) forChild(settings config.Model, f *folder) []string {
	env := slices.Concat(
		lockdownVariables(),
		e.pick("PATH", "TZ", "NO_PROXY", "no_proxy", "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"),
		e.pick(proxyVariables()...),
		[]string{"TMPDIR=" + f.temp()},
		e.credentialVariables(settings, f),
	)
	if settings.URL != "" {
		env = append(env, "ANTHROPIC_BASE_URL="+settings.URL)
	}
	if settings.WorkspaceID != "" {
		// The program ignores ANTHROPIC_WORKSPACE_ID.
		env = append(env, "ANTHROPIC_CUSTOM_HEADERS="+model.WorkspaceHeader+": "+settings.WorkspaceID)
	}
	return append(env, retryVariables(settings.Timeout)...)
}

// credentialVariables give the program one credential. Only for a stored login does it get the user's real HOME.
func (e environment) credentialVariables(settings config.Model, f *folder) []string {
	if e.usesStoredLogin(settings) {
		// macOS files the login in the keychain under the user's name.
		return e.pick("HOME", "CLAUDE_CONFIG_DIR", "USER", "LOGNAME")
	}
	if settings.APIKey != "" {
		return []string{"HOME=" + f.home(), "ANTHROPIC_API_KEY=" + settings.APIKey}
	}
	return []string{"HOME=" + f.home(), tokenVariable + "=" + e.get(tokenVariable)}
}

// retryVariables fit the program's own retries into the timeout of a call.
func retryVariables(timeout time.Duration) []string {
	retries := min(maxRetries, int(timeout/retryShare))
	wait := timeout
	if retries > 0 {
		wait /= 2 // This leaves time for a second try if the server stays silent.
	}
	env := []string{fmt.Sprintf("CLAUDE_CODE_MAX_RETRIES=%d", retries)}
	if wait > 0 {
		env = append(env, fmt.Sprintf("API_TIMEOUT_MS=%d", wait.Milliseconds()))
	}
	return env
}

// tempDir is where the processes' folders go. The program tells the model its working folder, so a
// TMPDIR that would give away the user's name is passed over.
func (e environment) tempDir() string {
	const shared = "/tmp"
	dir, err := filepath.EvalSymlinks(cmp.Or(e.get("TMPDIR"), shared))
	if err != nil {
		return shared
	}
	if !filepath.IsAbs(dir) {
		return shared
	}
	for _, name := range []string{e.get("USER"), e.get("LOGNAME"), filepath.Base(e.get("HOME"))} {
		isName := name != "" && name != "." && name != "/" // Base gives "." or "/" where HOME names nobody.
		if isName && strings.Contains(dir, name) {
			return shared
		}
	}
	return dir
}

// lookPath is exec.LookPath for the caller's PATH. Its result is absolute, since the child starts
// in another folder.
func (e environment) lookPath(command string) (string, error) {
	if strings.ContainsRune(command, os.PathSeparator) {
		path, err := filepath.Abs(command)
		if err != nil {
			return "", fmt.Errorf("resolve command: %w", err)
		}
		return exec.LookPath(path)
	}
	for _, dir := range filepath.SplitList(e.get("PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		path, err := exec.LookPath(filepath.Join(dir, command))
		if err != nil {
			continue
		}
		return path, nil
	}
	return "", exec.ErrNotFound
}

// IsInstalled reports whether the program that model.command names can be found. It doesn't run it.
func IsInstalled(command string, environ []string) bool {
	_, err := environment(environ).lookPath(command)
	return err == nil
}
