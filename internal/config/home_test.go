package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestCreateTakesOnlyAFolderThatIsFreeOrBeckons(t *testing.T) {
	const shared = fs.ModeSticky | 0o777
	for name, c := range map[string]struct {
		mode  fs.FileMode
		files []string
		taken bool
	}{
		"empty":                      {shared, nil, true},
		"a new volume":               {0o755, []string{"lost+found", ".DS_Store", ".gitkeep"}, true},
		"prepared":                   {0o755, []string{"beckon.toml", "my-key.txt"}, true},
		"in use, with a user's file": {0o755, []string{"beckon.db", "notes.txt"}, true},
		"left by a failed start":     {0o755, []string{"beckon.log", "beckon.lock"}, true},
		"shared":                     {shared, []string{"report.pdf"}, false},
		"shared, with a stray file":  {shared, []string{"report.pdf", "beckon.db"}, false},
		"documents":                  {0o755, []string{"report.pdf", "beckon.log"}, false},
		"a user's home":              {0o750, []string{".bashrc"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for _, file := range c.files {
				if err := os.WriteFile(filepath.Join(folder, file), nil, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if err := os.Chmod(folder, c.mode); err != nil {
				t.Fatal(err)
			}
			if err := Home(folder).Create(); (err == nil) != c.taken {
				t.Errorf("Create: %v", err)
			}
			want := c.mode
			if c.taken {
				want = 0o700
			}
			info, err := os.Stat(folder)
			if err != nil {
				t.Fatal(err)
			}
			if got := info.Mode() &^ fs.ModeDir; got != want {
				t.Errorf("the mode is %v, want %v", got, want)
			}
		})
	}
}

func TestFindDatabaseReadsPastBrokenLines(t *testing.T) {
	const server = "postgres://beckon@db/beckon"
	for text, want := range map[string]string{
		"timezone = UTC\ndatabase = '" + server + "' # shared\n[bot\n": server,
		"# database = \"" + server + "\"\n[bot\n":                      "",
		"database = " + server + "\n":                                  "refused",
		"database = postgres\n":                                        "refused",
		"database = \"\"\n[bot\n":                                      "",
		"database = “” # files\n":                                      "",
		"alert_command = ['psql', '" + server + "']\n":                 "",
		"databse = \"" + server + "\"\n":                               "refused",
	} {
		home := Home(t.TempDir())
		if err := os.WriteFile(home.Settings(), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := FindDatabase(home, nil)
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
