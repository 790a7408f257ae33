package e2e

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

const apiKey = "made-up-key-7f3a9c41d2e85b60"

// install is a data folder, and the world that a beckon run on it sees.
type install struct {
	t    testing.TB
	Home config.Home
	// Database is a PostgreSQL URL, or empty for SQLite.
	Database string
	WhatsApp *watest.Server
	Model    *modeltest.Server
	// Env is all of the environment: nothing is inherited, least of all a credential.
	Env []string
	// Binary, if set, is run in place of the stand-in build, and outside the checkout.
	Binary string
}

func newInstall(t testing.TB) *install { return newInstallIn(t, t.TempDir()) }

// newInstallIn makes scratch the user's home folder.
func newInstallIn(t testing.TB, scratch string) *install {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	dependOnSources(t)
	in := &install{t: t, Home: config.Home(filepath.Join(scratch, ".beckon")), WhatsApp: watest.New(t), Model: modeltest.NewServer(t)}
	in.Env = append(in.WhatsApp.Env(), "HOME="+scratch, "TMPDIR="+scratch, "TZ=UTC", "PATH="+os.Getenv(programs)+":/usr/bin:/bin",
		"ANTHROPIC_API_KEY="+apiKey, "BECKON_MODEL_URL="+in.Model.URL, "BECKON_DASHBOARD_LISTEN=127.0.0.1:0", "GORACE=atexit_sleep_ms=0")
	if storetest.OnPostgres() {
		in.UsePostgres(storetest.Postgres(t))
	}
	return in
}

// skipMigrations gives the data folder an empty SQLite file that has its tables already.
func (in *install) skipMigrations() {
	if in.Database != "" {
		return
	}
	must(in.t, os.MkdirAll(string(in.Home), 0o700))
	storetest.CopyTemplate(in.t, in.Home.Database())
}

func (in *install) command(args ...string) *exec.Cmd {
	cmd := exec.Command(program("beckon"), args...)
	if in.Binary != "" {
		cmd = exec.Command(in.Binary, args...)
		cmd.Dir = filepath.Dir(string(in.Home))
	}
	cmd.Env = in.Env
	return cmd
}

func (in *install) Spawn(args ...string) *process { return spawn(in.t, in.command(args...)) }

// Run runs a command that must succeed, and returns its standard output.
func (in *install) Run(args ...string) string {
	in.t.Helper()
	var complaint strings.Builder
	cmd := in.command(args...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		in.t.Fatalf("beckon %s: %v\n%s%s", args, err, output, &complaint)
	}
	return string(output)
}

// Refuses runs a command that must fail, and returns all that it printed.
func (in *install) Refuses(args ...string) string {
	in.t.Helper()
	p := in.Spawn(args...)
	if p.Wait() == 0 {
		in.t.Errorf("beckon %s succeeded", args)
	}
	return p.Output()
}

// report decodes each line of JSON that a command prints.
func report[T any](in *install, args ...string) []T {
	in.t.Helper()
	var values []T
	for line := range strings.Lines(in.Run(args...)) {
		var value T
		must(in.t, json.Unmarshal([]byte(line), &value))
		values = append(values, value)
	}
	return values
}

func (in *install) Status() control.Status { return report[control.Status](in, "status", "--json")[0] }

// Login links by QR. WhatsApp answers one scan with each of the refreshes before it takes one.
func (in *install) Login(refreshes ...watest.Refresh) {
	in.t.Helper()
	const qrText = `(?m)^(https://\S+)\n`
	in.WhatsApp.RefreshNextScans(refreshes...)
	login := in.Spawn("login")
	in.WhatsApp.ScanQR(login.Await(qrText))
	for range refreshes {
		login.Await(`Scan again`)
		in.WhatsApp.ScanQR(login.Await(qrText))
	}
	equal(in.t, "login's exit status", login.Wait(), 0)
	in.WhatsApp.WaitOffline()
}

// FilesHolding names the files of the data folder whose bytes hold a text.
func (in *install) FilesHolding(text string) string {
	in.t.Helper()
	var names []string
	if in.Database != "" {
		names = in.tablesHolding(text)
	}
	must(in.t, filepath.WalkDir(string(in.Home), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.Contains(data, []byte(text)) {
			names = append(names, entry.Name())
		}
		return err
	}))
	return strings.Join(names, " ")
}

// set changes a setting, as an edit of the file would.
func set[V config.Value](in *install, key string, value V) {
	in.t.Helper()
	must(in.t, config.Set(in.Home, key, value))
}
