package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheFolderForBackupsIsOutsideTheDataFolder(t *testing.T) {
	home := Home(t.TempDir())
	for _, inside := range []string{"backups", ".", string(home), string(home) + "/a/../b"} {
		_, err := Load(home, []string{"BECKON_BACKUP_DIR=" + inside})
		if !strings.Contains(fmt.Sprint(err), "outside the data folder") {
			t.Errorf("%s: %v", inside, err)
		}
	}
	for typed, want := range map[string]string{"~/backups/": "/home/dana/backups", string(home) + "-old": string(home) + "-old"} {
		settings, err := Load(home, []string{"HOME=/home/dana", "BECKON_BACKUP_DIR=" + typed})
		if err != nil {
			t.Fatal(err)
		}
		if settings.Backup.Dir != want {
			t.Errorf("%s gives %s", typed, settings.Backup.Dir)
		}
	}
}
