package e2e

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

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

// answersThroughThePhone has a binary without the stand-in's hook do the main job. WhatsApp is
// switched off, since such a binary would dial it.
func answersThroughThePhone(o *observer, binary string) {
	o.t.Helper()
	content, err := os.ReadFile(binary)
	must(o.t, err)
	for _, hook := range []string{"BECKON_STANDIN", "whatsapp.standIn", "internal/watest", "internal/modeltest"} {
		equal(o.t, "the binary holds "+hook, bytes.Contains(content, []byte(hook)), false)
	}

	o.Binary, o.Env = binary, append(o.Env, "BECKON_WHATSAPP_ENABLED=false")
	typed := o.Replies("")
	o.Start().Notifies("Book club: Omer", "the plumber is Yossi")
	o.Notifies("Book club: Dana", "@claude who is the plumber?")
	o.Bot.Await("msg=sent")
	equal(o.t, "reply", typed(), "OK")
	contains(o.t, o.Model.Next().User, "the plumber is Yossi")
	equal(o.t, "exit status", o.Bot.Stop(), 0)
}

func TestGoInstallFromAClone(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	source, plain, standIn := clone(t), t.TempDir(), t.TempDir()
	tool(t, source, []string{"GOBIN=" + plain}, "go", "install", ".")
	tool(t, source, []string{"GOBIN=" + standIn}, "go", "install", "-tags=standin", ".")
	must(t, os.RemoveAll(source))

	r.Binary = filepath.Join(standIn, "beckon")
	content, err := os.ReadFile(r.Binary)
	must(t, err)
	equal(t, "the search finds a hook that is there", bytes.Contains(content, []byte("BECKON_STANDIN")), true)
	r.Start().Omer.Says(r.Group, "the plumber is Yossi")
	equal(t, "reply", r.ReplyTo(r.Dana.Says(r.Group, "@claude who is the plumber?")).Text, "🤖 OK")
	contains(t, r.Prompt(), "the plumber is Yossi")

	t.Run("without the tag", func(t *testing.T) { answersThroughThePhone(newObserver(t), filepath.Join(plain, "beckon")) })
}

func TestAReleaseArchive(t *testing.T) {
	storetest.SQLiteOnly(t)
	o := newObserver(t)
	source, dist := clone(t), t.TempDir()
	const version, platform = "v9.8.7", runtime.GOOS + "/" + runtime.GOARCH
	tool(t, source, []string{"BECKON_DIST=" + dist, "GOFLAGS=-tags=standin"}, "scripts/release", version, platform)
	must(t, os.RemoveAll(source))

	name := "beckon-" + version + "-" + strings.ReplaceAll(platform, "/", "-")
	archive, err := os.ReadFile(filepath.Join(dist, name+".tar.gz"))
	must(t, err)
	sums, err := os.ReadFile(filepath.Join(dist, "beckon-"+version+"-checksums.txt"))
	must(t, err)
	equal(t, "checksums", string(sums), fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), name))
	tool(t, dist, nil, "tar", "-xzf", name+".tar.gz")
	for _, page := range []string{"README.md", "docs/settings.md"} {
		_, err := os.Stat(filepath.Join(dist, name, page))
		must(t, err)
	}

	binary := filepath.Join(dist, name, "beckon")
	built, err := buildinfo.ReadFile(binary)
	must(t, err)
	contains(t, built.String(), "CGO_ENABLED=0")
	answersThroughThePhone(o, binary)
	contains(t, o.Run("version"), "beckon "+version+" ", platform)
}
