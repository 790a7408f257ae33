package config

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"beckon/internal/lazyregexp"
)

// aboutDatabase matches a line that begins with the database's key, or has a server's URL outside a comment.
var aboutDatabase = lazyregexp.New(`^\s*database\s*=|^[^#]*postgres(ql)?:/`)

// FindDatabase reads the database setting alone, so it works while the rest of the settings are broken.
// An empty result means the files in the data folder.
func FindDatabase(home Home, environ []string) (string, error) {
	if typed, ok := lookupEnv(environ, variableFor("database")); ok {
		return parseDatabaseURL(strings.TrimSpace(typed))
	}
	file := takeSnapshot(home.Settings(), maxSettingsBytes)
	if file.unreadable() {
		return "", file.err
	}
	// Each line is parsed by itself, so that a mistake on another line doesn't matter.
	hasUnreadableLine := false
	for line := range strings.Lines(file.text) {
		var setting struct{ Database *string }
		_ = toml.Unmarshal([]byte(line), &setting) // A broken line sets nothing.
		if setting.Database != nil {
			return parseDatabaseURL(*setting.Database)
		}
		if aboutDatabase.MatchString(line) {
			hasUnreadableLine = true
		}
	}
	// Falling back to the files would act on a different database from the one that the owner meant.
	if hasUnreadableLine {
		return "", errors.New("the line that names the database can't be read; mend it, or set BECKON_DATABASE")
	}
	return "", nil
}
