package doctor

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

const groupAndOthers fs.FileMode = 0o077

// checkPermissions checks that other users of the machine can't read the data folder or its files.
func checkPermissions(_ context.Context, e *exam) []Finding {
	home := string(e.Home)
	if isMissing(home) {
		return skipped("There is no data folder yet.")
	}
	const otherFolder = "Run Beckon as the user who owns the data folder, or name another folder with --home."
	folder, err := os.Stat(home)
	if err != nil {
		return failed(err.Error(), otherFolder)
	}
	entries, err := os.ReadDir(home)
	if err != nil {
		return failed(err.Error(), otherFolder)
	}
	if err := e.Home.CheckUse(); err != nil {
		return failed(err.Error(), "Leave this folder's mode as it is.")
	}
	remedy := `Run "chmod -R go-rwx" on ` + home + "."
	if mode := folder.Mode().Perm(); mode&groupAndOthers != 0 {
		detail := fmt.Sprintf(
			"The data folder, with the history and the pairing keys, is open to other users (mode %04o).", mode)
		return failed(detail, remedy)
	}
	if open := filesOpenToOthers(entries); len(open) > 0 {
		return warning("Only the folder's own mode keeps other users from "+strings.Join(open, ", ")+".", remedy)
	}
	return passed("The data folder is closed to other users.")
}

// filesOpenToOthers returns the names of the files whose mode gives other users any access.
func filesOpenToOthers(entries []fs.DirEntry) []string {
	var names []string
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			// The file has gone since the folder was listed.
			continue
		}
		if info.Mode().IsRegular() && info.Mode()&groupAndOthers != 0 {
			names = append(names, entry.Name())
		}
	}
	return names
}
