package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"
)

type backupCommand struct {
	File string `arg:"" optional:"" help:"A new file, or a folder for one (default: the current folder)."`
}

func (c backupCommand) Run(ctx context.Context, s *session) error {
	core, err := s.openHistory(ctx)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(c.File)
	if err != nil {
		return err
	}
	if isFolder(path) {
		path = filepath.Join(path, time.Now().Format("beckon-2006-01-02-150405.db"))
	}
	if s.isInDataFolder(path) {
		return errors.New("a backup inside the data folder would keep what is later erased; put it elsewhere")
	}
	if err := core.DB.Backup(ctx, path); err != nil {
		return err
	}
	s.printf("The history is in %s. It holds what was taught too, but no pairing keys and no settings.\n", path)
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return info.IsDir()
}
