package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/disk"
	"beckon/internal/forget"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

// copyFiles copies all that goes into an archive to a folder, and lists it.
func (i Installation) copyFiles(ctx context.Context, folder string, contents Contents) ([]File, error) {
	// Copying a database by its path would create an empty one, if the file has been deleted under the bot.
	if err := i.DB.Check(); err != nil {
		return nil, err
	}
	files, err := i.copyTextFiles(folder, contents)
	if err != nil {
		return nil, err
	}
	// The keys are copied before the history, so that the history has each message that they count as received.
	if contents == WithKeys {
		err := whatsapp.CopyKeys(ctx, i.Home.WhatsApp(), filepath.Join(folder, PairingName))
		if err == nil {
			files = append(files, File{Name: PairingName, Kind: KindPairing, Path: PairingName})
		} else if !errors.Is(err, whatsapp.ErrNotPaired) {
			return nil, err
		}
	}
	if err := i.copyHistory(ctx, folder); err != nil {
		return nil, err
	}
	return append(files, File{Name: HistoryName, Kind: KindHistory, Path: HistoryName}), nil
}

// copyHistory copies the database without what is due to be erased. A running bot may be in the middle of a long
// erasure, so that work is finished in a first copy. The second copy takes only the rows that are left, and none of
// the pieces of rows that stay in unused parts of the first one's pages.
func (i Installation) copyHistory(ctx context.Context, folder string) error {
	firstPath := filepath.Join(folder, "unerased.db")
	if err := i.DB.Backup(ctx, firstPath); err != nil {
		return err
	}
	first, err := store.Open(ctx, firstPath, i.DB.Now)
	if err != nil {
		return err
	}
	err = i.eraseAndCopy(ctx, first, filepath.Join(folder, HistoryName))
	return errors.Join(err, first.Close(), os.Remove(firstPath))
}

func (i Installation) eraseAndCopy(ctx context.Context, db *store.DB, path string) error {
	janitor := &forget.Janitor{
		DB: db, Settings: i.Settings, Log: slog.New(slog.DiscardHandler),
		// A copy of the pairing keys has no sent messages, so there are none to retract.
		Retract: func(context.Context, []string) (bool, error) { return true, nil },
	}
	if err := janitor.Finish(ctx); err != nil {
		return fmt.Errorf("erase what has expired from the backup: %w", err)
	}
	// An installation that is restored from this copy must tell its owner of its own failed backups.
	err := db.Write(ctx, func(tx *store.Tx) error { return tx.ClearWarnings(ctx, WarningPrefix, store.Forever()) })
	if err != nil {
		return err
	}
	return db.Backup(ctx, path)
}

// textFile is a small file that goes into an archive as it is.
type textFile struct {
	kind Kind
	path string
	// typed is the path as the settings write it.
	typed string
}

// outsidePath says where a file from outside the data folder belongs. It keeps a leading "~/", because the home folder
// may have another path on the computer where the backup is restored.
func (f textFile) outsidePath() string {
	if strings.HasPrefix(f.typed, "~/") {
		return f.typed
	}
	return f.path
}

func (i Installation) listTextFiles(contents Contents) []textFile {
	named := i.Settings.NamedFiles()
	files := []textFile{{kind: KindSettings, path: i.Home.Settings()}, {kind: KindPersona, path: i.Home.Persona()}}
	add := func(kind Kind, namedFiles []config.NamedFile) {
		for _, namedFile := range namedFiles {
			file := textFile{kind, filepath.Clean(namedFile.Path), namedFile.Typed}
			isSame := func(other textFile) bool { return other.kind == kind && other.path == file.path }
			if !slices.ContainsFunc(files, isSame) {
				files = append(files, file)
			}
		}
	}
	add(KindPersona, named.Personas)
	if contents == WithKeys {
		add(KindAPIKey, named.APIKeys)
	}
	return files
}

// copyTextFiles leaves out a file that doesn't exist. Beckon runs without a settings file or a persona.
func (i Installation) copyTextFiles(folder string, contents Contents) ([]File, error) {
	var files []File
	for _, source := range i.listTextFiles(contents) {
		file := File{Name: fmt.Sprintf("%s-%d", source.kind, len(files)+1), Kind: source.kind}
		if source.kind == KindSettings {
			file.Name = SettingsName
		}
		if relative, isInside := i.Home.PathWithin(source.path); isInside {
			file.Path = relative
		} else {
			file.Outside = source.outsidePath()
		}
		if err := disk.CheckLinks(source.path); err != nil {
			return nil, err
		}
		content, err := readTextFile(source.path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", source.path, withoutPath(err))
		}
		if err := os.WriteFile(filepath.Join(folder, file.Name), content, 0o600); err != nil {
			return nil, fmt.Errorf("copy %s: %w", source.path, withoutPath(err))
		}
		files = append(files, file)
	}
	return files, nil
}

func readTextFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	// Reading a pipe or a device might never end.
	if !info.Mode().IsRegular() {
		return nil, errors.New("not an ordinary file")
	}
	if info.Size() > maxTextBytes {
		return nil, fmt.Errorf("larger than %d KiB", maxTextBytes>>10)
	}
	return os.ReadFile(path)
}
