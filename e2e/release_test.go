//go:build release

// These tests build Beckon several times, with flags that share little of the build cache, so they need a tag.

package e2e

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"beckon/internal/programtest"
	"beckon/internal/storetest"
)

// tool runs a developer's program in a folder, with the developer's environment and some more.
func tool(t *testing.T, dir string, env []string, args ...string) {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", args, err, output)
	}
}

// clone returns a fresh clone of the last commit, which shows up any file that was never committed.
func clone(t *testing.T) string {
	programtest.Find(t, "git", "install git")
	root, err := filepath.Abs("..")
	must(t, err)
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		t.Skip("this test clones the repository, and these sources are not a git checkout")
	}
	dir := t.TempDir()
	tool(t, dir, nil, "git", "clone", "--quiet", "--depth=1", "file://"+root, ".")
	return dir
}

// doesItsMainJob has a binary without the stand-in's hook remember and answer, in the terminal and through the
// phone. WhatsApp is switched off, since such a binary would dial it.
func doesItsMainJob(o *observer, binary string) {
	o.t.Helper()
	equal(o.t, "the search finds a hook that is there", fileHolds(o.t, program("beckon"), "BECKON_STANDIN"), true)
	for _, hook := range []string{"BECKON_STANDIN", "whatsapp.standIn", "internal/watest", "internal/modeltest"} {
		equal(o.t, "the binary holds "+hook, fileHolds(o.t, binary, hook), false)
	}
	o.Binary = binary
	o.Env = append(o.Env, "BECKON_WHATSAPP_ENABLED=false")
	typed := o.Replies("")

	export := o.Export(exported(time.Now().Add(-time.Hour), "Omer", "the plumber is Yossi"))
	o.Run("import", export, "--group", "Book club")
	contains(o.t, o.Run("ask", "who is the plumber?"), "OK")
	contains(o.t, o.Model.Next().User, "the plumber is Yossi")
	contains(o.t, o.Chats([]string{"Dana: @claude who is the plumber?"}, "--import", export), "OK")
	contains(o.t, o.Model.Next().User, "the plumber is Yossi")

	o.Start().Notifies("Book club: Omer", "the electrician is Noa")
	o.Notifies("Book club: Dana", "@claude who is the electrician?")
	o.Bot.Await("msg=sent")
	equal(o.t, "reply", typed(), "OK")
	contains(o.t, o.Model.Next().User, "the electrician is Noa")
	equal(o.t, "exit status", o.Bot.Stop(), 0)
}

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return content
}

func fileHolds(t testing.TB, path, text string) bool {
	return bytes.Contains(readFile(t, path), []byte(text))
}

// hasLicences compares a folder of licences with the modules that the linker recorded in a binary.
func hasLicences(t *testing.T, binary, folder string) {
	t.Helper()
	built, err := buildinfo.ReadFile(binary)
	must(t, err)
	contains(t, built.String(), "CGO_ENABLED=0")
	for _, module := range built.Deps {
		if _, err := os.Stat(filepath.Join(folder, "modules", module.Path+"@"+module.Version)); err != nil {
			t.Errorf("%s is linked and has no licence: %v", module.Path, err)
		}
		if module.Path == "go.mau.fi/libsignal" {
			text := readFile(t, folder, "modules", module.Path+"@"+module.Version, "LICENSE")
			contains(t, string(text), "GNU GENERAL PUBLIC LICENSE")
		}
	}
	contains(t, string(readFile(t, folder, "go/LICENSE")), "The Go Authors")
	contains(t, string(readFile(t, folder, "data/NOTICE.txt")), "Time Zone Database")
}

func TestInstallingFromAClone(t *testing.T) {
	storetest.SQLiteOnly(t)
	o := newObserver(t)
	source, installed := clone(t), t.TempDir()
	// With a release's flags, the tests in this file share their compiled packages.
	tool(t, source, []string{"GOBIN=" + installed, "CGO_ENABLED=0", "GOFLAGS=-trimpath"}, "go", "install", ".")
	must(t, os.RemoveAll(source))
	doesItsMainJob(o, filepath.Join(installed, "beckon"))
}

func TestInstallingFromAReleasesArchives(t *testing.T) {
	storetest.SQLiteOnly(t)
	o := newObserver(t)
	source, dist := clone(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(source, "api-key"), []byte(apiKey), 0o600))
	const version = "v9.8.7"
	const platform = runtime.GOOS + "/" + runtime.GOARCH
	tool(t, source, []string{"BECKON_DIST=" + dist, "GOFLAGS=-tags=standin"}, "scripts/release", version, platform)
	must(t, os.RemoveAll(source))

	const binaryName = "beckon-" + version + "-" + runtime.GOOS + "-" + runtime.GOARCH
	const sourceName = "beckon-" + version + "-source"
	sums := string(readFile(t, dist, "beckon-"+version+"-checksums.txt"))
	for _, name := range []string{binaryName, sourceName} {
		archive := name + ".tar.gz"
		contains(t, sums, fmt.Sprintf("%x  %s\n", sha256.Sum256(readFile(t, dist, archive)), archive))
		tool(t, dist, nil, "tar", "-xzf", archive)
		contains(t, string(readFile(t, dist, name, "docs/settings.md")), "beckon.toml")
		_, err := os.Stat(filepath.Join(dist, name, "api-key"))
		equal(t, "an untracked file was left out", errors.Is(err, fs.ErrNotExist), true)
	}
	binary := filepath.Join(dist, binaryName, "beckon")
	hasLicences(t, binary, filepath.Join(dist, binaryName, "licences"))
	doesItsMainJob(o, binary)
	contains(t, o.Run("version"), "beckon "+version+" ", platform)

	rebuilt := t.TempDir()
	offline := []string{"GOPROXY=off", "GOMODCACHE=" + t.TempDir()}
	tool(t, filepath.Join(dist, sourceName), offline, "scripts/build", version, rebuilt)
	equal(t, "the source builds the same binary", bytes.Equal(readFile(t, rebuilt, "beckon"), readFile(t, binary)), true)
}

func TestInstallingFromWhatDockerIsSent(t *testing.T) {
	storetest.SQLiteOnly(t)
	o := newObserver(t)
	source, sent, built := clone(t), t.TempDir(), t.TempDir()
	for line := range strings.Lines(string(readFile(t, source, ".dockerignore"))) {
		name, isSent := strings.CutPrefix(strings.TrimSpace(line), "!")
		// Only the source archive has a vendor folder.
		if isSent && name != "vendor" {
			must(t, os.Rename(filepath.Join(source, name), filepath.Join(sent, name)))
		}
	}
	tool(t, sent, nil, "scripts/build", "dev", built)
	hasLicences(t, filepath.Join(built, "beckon"), filepath.Join(built, "licences"))
	doesItsMainJob(o, filepath.Join(built, "beckon"))
}
