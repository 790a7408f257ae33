package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"beckon/internal/backup"
	"beckon/internal/daemon"
)

type backupCommand struct {
	File string `arg:"" optional:"" help:"A new file, or a folder for one (default: the current folder)."`
	All  bool   `help:"Make one archive of the history, the settings and the personas."`
	Keys bool   `help:"With --all, add the pairing and the files of API keys. Whoever has the archive then has the WhatsApp account."`
}

func (c backupCommand) Run(ctx context.Context, s *session) error {
	if c.Keys && !c.All {
		return errors.New("--keys works only with --all")
	}
	// An archive must not lack a file only because the line that names it can't be read.
	if c.All {
		s.needs = append(s.needs, "bot.persona")
	}
	if c.Keys {
		s.needs = append(s.needs, "model.api_key_file", "embeddings.api_key_file", "speech.")
	}
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(c.File)
	if err != nil {
		return err
	}
	if isFolder(path) {
		path = filepath.Join(path, c.defaultName())
	} else if strings.HasSuffix(c.File, "/") {
		return fmt.Errorf("there is no folder %s; make it, or name a file", oneLine(c.File))
	}
	if c.All {
		return c.writeArchive(ctx, s, core, path)
	}
	if err := core.Installation().CopyHistory(ctx, path); err != nil {
		return err
	}
	s.printf("The history is in %s. It holds what was taught too, but no pairing keys and no settings.\n", path)
	return nil
}

func (c backupCommand) defaultName() string {
	name := time.Now().Format("beckon-2006-01-02-150405")
	if c.All {
		return name + ".tar.gz"
	}
	return name + ".db"
}

func (c backupCommand) writeArchive(ctx context.Context, s *session, core *daemon.Core, path string) error {
	contents := backup.WithoutKeys
	if c.Keys {
		contents = backup.WithKeys
	}
	manifest, err := core.Installation().Create(ctx, path, contents)
	if err != nil {
		return err
	}
	s.printf("The history, what was taught, the settings and the personas are in %s.\n", path)
	s.printf("It is not encrypted, and it keeps what members erase from now on.\n")
	s.printf("It has any password or secret address that is written in the settings.\n")
	switch {
	case !c.Keys:
		s.printf("It has no pairing keys and no files of API keys.\n")
	case manifest.Has(backup.KindPairing):
		s.printf("It has the pairing keys: whoever has this file has the WhatsApp account.\n")
		s.printf("Those go out of date as the bot runs. For a move, stop the bot before this backup, " +
			"and don't start it here again.\n")
	default:
		s.printf("It has no pairing keys, because no number is linked.\n")
	}
	if manifest.Has(backup.KindAPIKey) {
		s.printf("It has the files of API keys that the settings name.\n")
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return info.IsDir()
}
