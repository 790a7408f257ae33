package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/storetest"
)

func TestOneBadLineStopsOnlyTheCommandsThatNeedIt(t *testing.T) {
	storetest.SQLiteOnly(t)
	in := newInstall(t)
	write := func(text string) { must(t, os.WriteFile(in.Home.Settings(), []byte(text), 0o600)) }
	must(t, in.Home.Create())
	const group = "[[groups]]\nname = \"Club\"\n"

	write("[bot]\nprefix = “Bot: ”\n" + group)
	backup := filepath.Join(t.TempDir(), "history.db")
	for _, args := range [][]string{{"status"}, {"backup", backup}, {"lock", "--", "true"}, {"notes"}, {"why"}} {
		output, err := in.command(args...).CombinedOutput()
		if err != nil || !strings.Contains(string(output), "line 2: the curly quote “") {
			t.Errorf("%v: got %v, %s", args, err, output)
		}
	}
	contains(t, in.Refuses("start"), "curly quote")

	write("[bot]\nretention = \"1d\"\n" + group + "retention = “0s”\n")
	contains(t, in.Refuses("backup", t.TempDir()), "line 5")
	write(group + "persona = “club.md”\n")
	contains(t, in.Refuses("backup", "--all", t.TempDir()), "line 3")
	write(group + "mode = “observe”\n")
	contains(t, in.Refuses("status"), "line 3")
	write("database = “postgres://127.0.0.1/beckon”\n")
	contains(t, in.Refuses("status"), "line 1")
}
