package main

import (
	"os/exec"
	"strings"
	"testing"
)

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	output, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(output))
}

// modernc.org/sqlite is C code translated against one version of modernc.org/libc, and its authors support no other.
// Any other dependency can raise that version unnoticed.
func TestLibcIsTheVersionThatSQLiteWasTranslatedFor(t *testing.T) {
	sqlite := goCommand(t, "list", "-m", "-f", "{{.Path}}@{{.Version}}", "modernc.org/sqlite")
	libc := goCommand(t, "list", "-m", "-f", "{{.Path}}@{{.Version}}", "modernc.org/libc")
	for line := range strings.Lines(goCommand(t, "mod", "graph")) {
		module, required, _ := strings.Cut(strings.TrimSpace(line), " ")
		if module != sqlite || !strings.HasPrefix(required, "modernc.org/libc@") {
			continue
		}
		if required != libc {
			t.Errorf(`%s needs exactly %s, and the build has %s; "go mod graph" shows which module raised it`,
				sqlite, required, libc)
		}
		return
	}
	t.Errorf("%s does not require modernc.org/libc", sqlite)
}
