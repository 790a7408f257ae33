// Package environ decides what of Beckon's environment the owner's own commands get.
package environ

import (
	"net/url"
	"slices"
	"strings"

	"beckon/internal/postgres"
)

// WithoutSecrets returns a copy of environ that has no model key, database password or secret URL. All else
// stays, since a command that alerts or replies may need variables of its own.
func WithoutSecrets(environ []string) []string {
	// It is never nil, which os/exec would take to mean the whole of this process's environment.
	kept := make([]string, 0, len(environ))
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		if isSecret(name) {
			continue
		}
		if !postgres.IsURL(value) {
			kept = append(kept, entry)
			continue
		}
		// The address stays, so that a command that runs beckon finds the same database.
		address, err := withoutPassword(value)
		if err != nil {
			continue
		}
		kept = append(kept, name+"="+address)
	}
	return kept
}

func isSecret(name string) bool {
	// The providers' families of variables, and the settings whose addresses and bodies can carry a key.
	prefixes := []string{
		"ANTHROPIC_", "CLAUDE_CODE_", "OPENAI_", "AZURE_OPENAI_", "OPENROUTER_",
		"BECKON_MODEL_", "BECKON_EMBEDDINGS_", "BECKON_SPEECH_",
	}
	if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return true
	}
	names := []string{
		"GEMINI_API_KEY", "GROQ_API_KEY", "PGPASSWORD", "PGSSLPASSWORD", "BECKON_ALERT_URL", "BECKON_HEARTBEAT_URL",
	}
	return slices.Contains(names, name)
}

func withoutPassword(database string) (string, error) {
	address, err := url.Parse(database)
	if err != nil {
		return "", err
	}
	if address.User != nil {
		address.User = url.User(address.User.Username())
	}
	query := address.Query()
	query.Del("password")
	query.Del("sslpassword")
	// PostgreSQL's clients don't read a plus sign as a space.
	address.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return address.String(), nil
}
