package claudecli

import (
	"cmp"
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
	home, configDir := host.get("HOME"), host.get("CLAUDE_CONFIG_DIR")
	if host.usesStoredLogin(settings) && cmp.Or(configDir, home) != "" {
		s.loginFiles = []string{
			filepath.Join(cmp.Or(configDir, home), ".claude.json"),
			filepath.Join(cmp.Or(configDir, filepath.Join(home, ".claude")), ".credentials.json"),
		}
	}
	return s
}

// list reads the login afresh, since tokens rotate and the owner may log in while Beckon runs.
func (s *secrets) list() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range s.loginFiles {
		data, err := os.ReadFile(path)
		if err != nil {
			continue // no login, or one that is kept in the macOS keychain
		}
		var login loginFile
		_ = json.Unmarshal(data, &login) // one odd field must not lose the others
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

func password(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	secret, _ := parsed.User.Password()
	return secret
}
