package config

import (
	"errors"
	"fmt"
	"io/fs"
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
	path, err := absolutePath(path, environ)
	if err != nil {
		return "", fmt.Errorf("find the data folder: %w; give its full path with --home or BECKON_HOME", err)
	}
	return Home(path), nil
}

func absolutePath(path string, environ []string) (string, error) {
	path, err := ExpandTilde(path, environ)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// Create makes the folder if need be, and closes it to other users. It refuses one that CheckUse refuses.
func (h Home) Create() error {
	const remedy = "choose one that you own with --home or BECKON_HOME"
	if err := os.MkdirAll(string(h), 0o700); err != nil {
		return fmt.Errorf("create the data folder: %w; %s", err, remedy)
	}
	if err := h.CheckUse(); err != nil {
		return err
	}
	if err := os.Chmod(string(h), 0o700); err != nil {
		return fmt.Errorf("close the data folder to other users: %w; %s", err, remedy)
	}
	return nil
}

// CheckUse refuses an existing folder that serves another purpose. Create would set its mode to 0700, and
// lock its other users out.
func (h Home) CheckUse() error {
	folder, err := os.Stat(string(h))
	if err != nil {
		return fmt.Errorf("read the data folder: %w", err)
	}
	entries, err := os.ReadDir(string(h))
	if err != nil {
		return fmt.Errorf("read the data folder: %w; choose one that you own with --home or BECKON_HOME", err)
	}
	foreign := slices.IndexFunc(entries, h.isForeign)
	if foreign < 0 {
		return nil
	}
	// The sticky bit marks a folder that many users share, where one stray file of Beckon's proves nothing.
	shared := folder.Mode()&fs.ModeSticky != 0
	if !shared && slices.ContainsFunc(entries, h.marksInstallation) {
		return nil
	}
	return fmt.Errorf("%s holds files that aren't Beckon's, such as %q, so it can't be the data folder; "+
		"give --home or BECKON_HOME a folder of its own, such as %s", h, entries[foreign].Name(), h.join("beckon"))
}

// marksInstallation reports whether a file shows that Beckon already uses this folder.
func (h Home) marksInstallation(entry fs.DirEntry) bool {
	return slices.Contains([]string{h.Settings(), h.Persona(), h.Database(), h.WhatsApp()}, h.join(entry.Name()))
}

// isForeign reports whether a file is neither Beckon's own nor one that systems and tools put into an empty folder.
func (h Home) isForeign(entry fs.DirEntry) bool {
	own := []string{
		"*beckon.toml*", "*persona.md*", "beckon.db*", "whatsapp.db*", "beckon.lock", "beckon.log", "api-key*",
		".beckon-*", "dashboard.token", "dashboard.address", "import.lock", "settings.lock", "setup-unfinished",
		"setup-voice-unfinished", "speech-models", "setup.lock", "setup-sign-ins",
	}
	incidental := []string{
		"lost+found", ".DS_Store", ".localized", ".Trash*", ".fseventsd", ".Spotlight-V100", "@eaDir", ".snapshot*",
		".keep", ".gitkeep", ".gitignore",
	}
	return !slices.ContainsFunc(slices.Concat(own, incidental), func(pattern string) bool {
		matches, _ := filepath.Match(pattern, entry.Name()) // The patterns are valid.
		return matches
	})
}

// Settings is the path of the settings file.
func (h Home) Settings() string { return h.join("beckon.toml") }

// Persona is the path of the default persona file.
func (h Home) Persona() string { return h.join(personaFile) }

// Database is the path of the history and the bot's state.
func (h Home) Database() string { return h.join("beckon.db") }

// WhatsApp is the path of the pairing keys.
func (h Home) WhatsApp() string { return h.join("whatsapp.db") }

// SpeechModels is the path of the folder of downloaded speech models.
func (h Home) SpeechModels() string { return h.join("speech-models") }

// Lock is the path of the file that a running bot holds locked.
func (h Home) Lock() string { return h.join("beckon.lock") }

// SetupLock is the path of the file that a process holds locked while it waits for the set-up to be done.
func (h Home) SetupLock() string { return h.join("setup.lock") }

// ImportLock is the path of the file that an import holds locked.
func (h Home) ImportLock() string { return h.join("import.lock") }

// editLock is the path of the file that is held during an edit. It isn't Lock, because the settings
// are edited while the bot runs.
func (h Home) editLock() string { return h.join("settings.lock") }

func (h Home) join(name string) string { return filepath.Join(string(h), name) }

// resolve returns the full path of a file that a setting names. A relative path starts from the data folder.
func (h Home) resolve(path string, environ []string) (string, error) {
	path, err := ExpandTilde(path, environ)
	if err != nil {
		return "", err
	}
	if filepath.IsAbs(path) {
		return path, nil
	}
	return h.join(path), nil
}

// ExpandTilde puts the user's home folder in place of a leading "~".
func ExpandTilde(path string, environ []string) (string, error) {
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

// lookupEnv finds a variable. If it is given several times, the last value wins, as it does in os/exec.
func lookupEnv(environ []string, name string) (string, bool) {
	for _, pair := range slices.Backward(environ) {
		if text, ok := strings.CutPrefix(pair, name+"="); ok {
			return text, true
		}
	}
	return "", false
}
