package config

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"beckon/internal/lazyregexp"
)

// aboutDatabase matches a line that gives the database's key some words, or has a server's URL outside a comment.
// An empty value in curly quotes still means the files.
var aboutDatabase = lazyregexp.New(`^\s*database\s*=[^#]*[\pL\pN]|^[^#]*postgres(ql)?:/`)

// FindDatabase reads the database setting, also while the rest of the settings are broken.
// An empty result means the files in the data folder.
func FindDatabase(home Home, environ []string) (string, error) {
	if typed, ok := lookupEnv(environ, variableFor("database")); ok {
		return parseDatabaseURL(strings.TrimSpace(typed))
	}
	// Settings that are whole may have a server's URL in another key, such as a command.
	if settings, err := Load(home, environ); err == nil {
		return settings.Database, nil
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
