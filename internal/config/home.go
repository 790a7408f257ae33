package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const personaFile = "persona.md"

// Home is the absolute path of the data folder.
type Home string

// FindHome chooses the data folder: the flag, else BECKON_HOME, else ~/.beckon.
func FindHome(flag string, environ []string) (Home, error) {
	path := flag
	if path == "" {
		path, _ = lookupEnv(environ, "BECKON_HOME")
	}
	if path == "" {
		path = "~/.beckon"
	}
	path, err := expandTilde(path, environ)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return "", fmt.Errorf("find the data folder: %w; give its full path with --home or BECKON_HOME", err)
	}
	return Home(path), nil
}

// Create makes the folder if need be, and closes it to other users.
func (h Home) Create() error {
	err := os.MkdirAll(string(h), 0o700)
	if err == nil {
		err = os.Chmod(string(h), 0o700)
	}
	if err != nil {
		return fmt.Errorf("create the data folder: %w; choose one that you own with --home or BECKON_HOME", err)
	}
	return nil
}

// Settings is the path of the settings file.
func (h Home) Settings() string { return h.join("beckon.toml") }

// Persona is the path of the default persona file.
func (h Home) Persona() string { return h.join(personaFile) }

// Database is the path of the history and the bot's state.
func (h Home) Database() string { return h.join("beckon.db") }

// WhatsApp is the path of the pairing keys.
func (h Home) WhatsApp() string { return h.join("whatsapp.db") }

// Lock is the path of the file that a running bot holds locked.
func (h Home) Lock() string { return h.join("beckon.lock") }

// ImportLock is the path of the file that an import holds locked.
func (h Home) ImportLock() string { return h.join("import.lock") }

// editLock is apart from Lock because settings are edited while the bot runs.
func (h Home) editLock() string { return h.join("settings.lock") }

func (h Home) join(name string) string { return filepath.Join(string(h), name) }

// resolve finds a file that a setting names.
func (h Home) resolve(path string, environ []string) (string, error) {
	path, err := expandTilde(path, environ)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	return h.join(path), nil
}

func expandTilde(path string, environ []string) (string, error) {
	if path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path, nil
	}
	for _, name := range []string{"HOME", "USERPROFILE"} {
		if dir, _ := lookupEnv(environ, name); dir != "" {
			return filepath.Join(dir, path[1:]), nil
		}
	}
	return "", errors.New(`HOME is not set, so "~" has no meaning`)
}

// lookupEnv takes the last of several values, as os/exec does.
func lookupEnv(environ []string, name string) (string, bool) {
	for _, pair := range slices.Backward(environ) {
		if text, ok := strings.CutPrefix(pair, name+"="); ok {
			return text, true
		}
	}
	return "", false
}
