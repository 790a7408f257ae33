package e2e

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"beckon/internal/programtest"
)

// imageStage is what the last stage of the Dockerfile says about running.
type imageStage struct {
	Env, Entrypoint, Command []string
	HealthCheck, Volume      string
	User                     syscall.Credential
}

func readImage(t testing.TB) imageStage {
	content, err := os.ReadFile("../Dockerfile")
	must(t, err)
	var stage imageStage
	for line := range strings.Lines(strings.ReplaceAll(string(content), "\\\n", "")) {
		instruction, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch instruction {
		case "FROM":
			stage = imageStage{}
		case "ENV":
			stage.Env = append(stage.Env, value)
		case "ENTRYPOINT":
			must(t, json.Unmarshal([]byte(value), &stage.Entrypoint))
		case "CMD":
			must(t, json.Unmarshal([]byte(value), &stage.Command))
		case "HEALTHCHECK":
			_, stage.HealthCheck, _ = strings.Cut(value, " CMD ")
		case "VOLUME":
			stage.Volume = value
		case "USER":
			user, group, _ := strings.Cut(value, ":")
			stage.User = syscall.Credential{Uid: parseID(t, user), Gid: parseID(t, group)}
		}
	}
	return stage
}

func parseID(t testing.TB, text string) uint32 {
	id, err := strconv.ParseUint(text, 10, 32)
	must(t, err)
	return uint32(id)
}

// container runs the image's commands without Docker. A folder stands for the volume, and the port is any free one.
// If the tests run as root, the commands run as the image's user.
type container struct {
	*install
	image imageStage
	// root holds the binary, the volume and the temporary folder.
	root string
	// port is the dashboard's, since the last start.
	port string
	Log  *process
}

func newContainer(t *testing.T) *container {
	programtest.Find(t, "curl", "install curl")
	c := &container{install: newInstall(t), image: readImage(t), port: "0"}
	if c.image.User.Uid == 0 {
		t.Fatal("the image runs as root")
	}
	// Only the test's own user can enter t.TempDir.
	root, err := os.MkdirTemp("", "beckon-container-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(root)) })
	c.root = root
	must(t, os.Chmod(root, 0o755))
	binary, err := os.ReadFile(program("beckon"))
	must(t, err)
	// A child that is forked while the file is open would keep it from being run.
	syscall.ForkLock.RLock()
	err = os.WriteFile(filepath.Join(root, "beckon"), binary, 0o755)
	syscall.ForkLock.RUnlock()
	must(t, err)
	for _, folder := range []string{c.image.Volume, "/tmp"} {
		must(t, os.Mkdir(root+folder, 0o700))
		if os.Geteuid() == 0 {
			must(t, os.Chown(root+folder, int(c.image.User.Uid), int(c.image.User.Gid)))
		}
	}
	return c
}

func (c *container) prepare(args ...string) *exec.Cmd {
	cmd := exec.Command("/usr/bin/env", args...)
	cmd.Dir = c.root + c.image.Volume
	cmd.Env = slices.Concat(c.Env, []string{"PATH=" + c.root + ":/usr/bin:/bin", "TMPDIR=" + c.root + "/tmp"})
	moved := strings.NewReplacer("="+c.image.Volume, "="+cmd.Dir, ":8199", ":"+c.port)
	for _, variable := range c.image.Env {
		cmd.Env = append(cmd.Env, moved.Replace(variable))
	}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &c.image.User}
	}
	return cmd
}

// Up is "docker compose up".
func (c *container) Up() {
	c.t.Helper()
	c.port = "0"
	c.Log = spawn(c.t, c.prepare(slices.Concat(c.image.Entrypoint, c.image.Command)...))
	c.awaitDashboard()
}

func (c *container) awaitDashboard() {
	c.t.Helper()
	c.port = c.Log.Await(`for=dashboard address=\S+:(\d+)\s`)
}

// SetupLink is "docker compose exec beckon beckon setup". The link must lead to the port that the host publishes.
func (c *container) SetupLink() string {
	c.t.Helper()
	setup := spawn(c.t, c.prepare("beckon", "setup"))
	link := setup.Await(setupLinkPattern)
	equal(c.t, "exit status", setup.Wait(), 0)
	parsed, err := url.Parse(link)
	must(c.t, err)
	if parsed.Host != "127.0.0.1:"+c.port {
		c.t.Fatalf("the link leads to %s", parsed.Host)
	}
	return link
}

// CheckHealth runs the image's health check, and returns what Docker would record.
func (c *container) CheckHealth() (isHealthy bool, output string) {
	check := spawn(c.t, c.prepare("/bin/sh", "-c", c.image.HealthCheck))
	status := check.Wait()
	return status == 0, check.Output()
}
