package claudecli

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"beckon/internal/config"
)

// secrets gathers what no reply may contain. It forgets nothing: a process may still hold a token
// that has since been replaced, and a file may be caught while it is rewritten.
type secrets struct {
	loginFiles []string

	mu    sync.Mutex
	known []string
}

// loginFile has the fields of both files in which the program keeps a login.
type loginFile struct {
	Account struct {
		// With a stored login, the program puts this in every prompt, and no flag stops it.
		Email string `json:"emailAddress"`
	} `json:"oauthAccount"`
	Tokens struct {
		Access  string `json:"accessToken"`
		Refresh string `json:"refreshToken"`
	} `json:"claudeAiOauth"`
	APIKey string `json:"primaryApiKey"`
}

func newSecrets(settings config.Model, host environment) *secrets {
	s := &secrets{}
	s.add(settings.APIKey, host.get(tokenVariable), password(settings.URL))
	for _, name := range proxyVariables() {
		s.add(password(host.get(name)))
	}
	if host.usesStoredLogin(settings) {
		s.loginFiles = loginPaths(host)
	}
	return s
}

// loginPaths are where the program keeps its account's details and its tokens.
func loginPaths(host environment) []string {
	if dir := host.get("CLAUDE_CONFIG_DIR"); dir != "" {
		return []string{filepath.Join(dir, ".claude.json"), filepath.Join(dir, ".credentials.json")}
	}
	if home := host.get("HOME"); home != "" {
		return []string{filepath.Join(home, ".claude.json"), filepath.Join(home, ".claude", ".credentials.json")}
	}
	return nil
}

// list returns every secret seen so far. It reads the login's files each time, since tokens rotate and the
// owner may log in while Beckon runs.
func (s *secrets) list() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range s.loginFiles {
		data, err := os.ReadFile(path)
		if err != nil {
			continue // There is no login, or it is kept in the macOS keychain.
		}
		var login loginFile
		_ = json.Unmarshal(data, &login) // If one field doesn't decode, the others are still wanted.
		s.add(login.Account.Email, login.Tokens.Access, login.Tokens.Refresh, login.APIKey)
	}
	return slices.Clone(s.known)
}

func (s *secrets) add(values ...string) {
	for _, value := range values {
		if value != "" && !slices.Contains(s.known, value) {
			s.known = append(s.known, value)
		}
	}
}

// password is the password in a URL, or empty if it has none.
func password(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	secret, _ := parsed.User.Password()
	return secret
}
