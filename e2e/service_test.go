package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"beckon/internal/service"
	"beckon/internal/storetest"
)

// The stand-ins keep their state in files under $state, and use only what the shell has built in.
const (
	systemctl = `case $2 in
restart) [ -e "$state/no-bus" ] && { echo 'Failed to connect to bus' >&2; exit 1; }; echo active >"$state/unit" ;;
disable) echo inactive >"$state/unit" ;;
show) read -r active <"$state/unit"; echo MainPID=4711; echo "ActiveState=$active" ;;
esac`
	loginctl = `case $* in
*enable-linger*) [ -e "$state/no-linger" ] && exit 1; : >"$state/linger" ;;
*) [ -e "$state/linger" ] && echo Linger=yes || echo Linger=no ;;
esac`
	// Like the real one, it holds on to a job for a moment after bootout.
	launchctl = `job=; [ -e "$state/job" ] && read -r job <"$state/job"
case $1/$job in
bootstrap/) echo running >"$state/job" ;;
bootstrap/*) exit 5 ;;
bootout/*) echo SIGTERMed >"$state/job" ;;
print/) exit 113 ;;
print/SIGTERMed) echo 'state = SIGTERMed'; echo >"$state/job" ;;
print/*) printf 'job = {\n\tstate = %s\n\tpid = 4711\n\tcoalition = {\n\t\tstate = active\n\t}\n}\n' "$job" ;;
esac`
)

// host is a linked bot whose PATH has only stand-ins, so no real service manager is within reach.
type host struct {
	*room
	bin, state string
}

func newHost(t *testing.T) *host {
	storetest.SQLiteOnly(t) // The other engine is chosen by a variable, which a service refuses.
	h := &host{room: ownNumber(t), bin: t.TempDir(), state: t.TempDir()}
	must(t, os.Symlink(program("claude"), filepath.Join(h.bin, "claude")))
	h.Env = append(h.Env, "PATH="+h.bin)
	h.Unset("BECKON_MODEL_URL")
	h.Unset("BECKON_DASHBOARD_LISTEN")
	set(h.install, "dashboard.listen", "127.0.0.1:0")
	set(h.install, "model.url", h.Model.URL)
	must(t, os.WriteFile(filepath.Join(string(h.Home), "api-key"), []byte(apiKey), 0o600))
	set(h.install, "model.api_key_file", "api-key")
	return h
}

func systemdHost(t *testing.T) *host {
	return newHost(t).With("systemctl", systemctl).With("loginctl", loginctl)
}

func (h *host) With(name, body string) *host {
	h.writeProgram(filepath.Join(h.bin, name), fmt.Appendf(nil, "#!/bin/sh\nstate='%s'\necho %s \"$@\" >>\"$state/calls\"\n%s\n", h.state, name, body))
	return h
}

func (h *host) writeProgram(path string, content []byte) {
	// Without the lock, a parallel test's fork could hold the file open, and running it would fail.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	must(h.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(h.t, os.WriteFile(path, content, 0o700))
}

func (h *host) Unset(name string) {
	h.Env = slices.DeleteFunc(h.Env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
}

func (h *host) SetState(name, text string) {
	must(h.t, os.WriteFile(filepath.Join(h.state, name), []byte(text+"\n"), 0o600))
}

func (h *host) read(path string) string {
	data, err := os.ReadFile(path)
	must(h.t, err)
	return string(data)
}

func (h *host) Calls() string { return h.read(filepath.Join(h.state, "calls")) }

func (h *host) Service(flags ...string) service.Status {
	return report[service.Status](h.install, append(flags, "service", "status", "--json")...)[0]
}

func (h *host) RefusesToInstall(remedies ...string) {
	h.t.Helper()
	output := h.Refuses("service", "install")
	contains(h.t, output, remedies...)
	lacks(h.t, output, apiKey)
	equal(h.t, "installed", h.Service().Installed, false)
}

func TestASystemdServiceFromInstallToUninstall(t *testing.T) {
	h := systemdHost(t)
	h.Env = append(h.Env, "CLAUDE_CODE_OAUTH_TOKEN=made-up-token")
	contains(t, h.Run("service", "install"), "running as process 4711", "keeps running when you log out")
	status := h.Service()
	unit := status.Name + ".service"
	contains(t, h.Calls(), fmt.Sprintf("enable-linger %d\nsystemctl --user enable %s\nsystemctl --user daemon-reload\nsystemctl --user restart %s\n",
		os.Getuid(), status.File, unit))
	contains(t, h.read(status.File), `"PATH=`+h.bin, `"TZ=UTC"`, string(h.Home))
	lacks(t, h.read(status.File), apiKey, "made-up-token", "BECKON_")
	log, err := os.Stat(status.Log)
	must(t, err)
	equal(t, "the log's mode", log.Mode().Perm(), 0o600)
	equal(t, "calls to the model", len(h.Model.Requests()), 0)

	h.SetState("unit", "activating")
	equal(t, "after a crash", h.Service().State, service.Restarting)
	h.SetState("unit", "inactive")
	contains(t, h.Run("service", "status"), `"beckon service install" starts it again`)

	contains(t, h.Run("service", "uninstall"), "removed")
	contains(t, h.Calls(), "disable --now "+unit)
	contains(t, h.Run("service", "uninstall"), "No service is installed")
}

func TestALaunchdServiceWaitsForTheOldJobToGo(t *testing.T) {
	h := newHost(t).With("launchctl", launchctl)
	for range 2 {
		contains(t, h.Run("service", "install"), "running as process 4711", "only while you are logged in")
	}
	status := h.Service()
	domain := "gui/" + strconv.Itoa(os.Getuid())
	contains(t, h.Calls(), "bootstrap "+domain+" "+status.File, "bootout "+domain+"/"+status.Name)
	contains(t, status.File, "/Library/LaunchAgents/")
	h.Run("service", "uninstall")
	equal(t, "the job", h.read(filepath.Join(h.state, "job")), "\n")
	equal(t, "installed", h.Service().Installed, false)
}

func TestOnlyLaunchdWarnsOfTheLocalNetwork(t *testing.T) {
	h := systemdHost(t)
	// Installing calls no speech engine, so nothing dials this address.
	set(h.install, "speech.transcribe_url", "http://192.168.1.20:8000/v1")
	lacks(t, h.Run("service", "install"), "Local Network")
	h.With("launchctl", launchctl)
	contains(t, h.Run("service", "install"),
		"speech.transcribe_url", "System Settings > Privacy & Security > Local Network", "running as process")
}

func TestInstallCarriesTheObserversVariablesOver(t *testing.T) {
	h := systemdHost(t)
	h.Env = append(h.Env, `WHATSAPP_GROUP_NAME=לו"ז 100%`, "WHATSAPP_MAX_RESPONSES_PER_DAY=9", "WHATSAPP_TOKEN=made-up")
	h.Run("service", "install")
	unit := h.read(h.Service().File)
	contains(t, unit, `Environment="WHATSAPP_GROUP_NAME=לו\"ז 100%%"`, `"WHATSAPP_MAX_RESPONSES_PER_DAY=9"`)
	lacks(t, unit, "made-up")
}

func TestOneServicePerDataFolder(t *testing.T) {
	h := systemdHost(t)
	h.Run("service", "install")
	link := filepath.Join(t.TempDir(), "shortcut")
	must(t, os.Symlink(string(h.Home), link))
	equal(t, "installed for a link to the folder", h.Service("--home", link).Installed, true)
	equal(t, "installed for another folder", h.Service("--home", t.TempDir()).Installed, false)
}

func TestInstallSaysWhenItWontOutliveALogout(t *testing.T) {
	h := systemdHost(t)
	h.SetState("no-linger", "")
	contains(t, h.Run("service", "install"), "stops when you log out", "sudo loginctl enable-linger")
}

func TestInstallRefusesWhatOnlyTheShellHas(t *testing.T) {
	h := systemdHost(t)
	h.Env = append(h.Env, "HTTPS_PROXY=http://dana:"+apiKey+"@127.0.0.1:1")
	h.RefusesToInstall("HTTPS_PROXY holds a login")
	h.Unset("HTTPS_PROXY")

	set(h.install, "model.api_key_file", "")
	h.Env = append(h.Env, "BECKON_BOT_HOURLY_CAP=3")
	h.RefusesToInstall("ANTHROPIC_API_KEY: save the key", "BECKON_BOT_HOURLY_CAP: put its value in")
	h.Unset("ANTHROPIC_API_KEY")
	h.Unset("BECKON_BOT_HOURLY_CAP")

	h.Env = append(h.Env, "CLAUDE_CODE_OAUTH_TOKEN=made-up-token")
	h.Run("doctor", "model")
	h.RefusesToInstall("not logged in", "api_key_file")
}

func TestInstallRefusesABotThatCouldNotStart(t *testing.T) {
	h := systemdHost(t)
	h.Start()
	h.RefusesToInstall("stop it first")
	h.Stop()

	h.Env = append(h.Env, "CLAUDE_CONFIG_DIR=/two\nExecStartPre=/lines")
	h.RefusesToInstall("not one line")
	h.Unset("CLAUDE_CONFIG_DIR")

	h.SetState("no-bus", "")
	h.RefusesToInstall("Failed to connect to bus", "not su or sudo")

	h.Run("logout")
	h.RefusesToInstall("beckon login")
}

func TestInstallRestartsItsOwnRunningBot(t *testing.T) {
	h := systemdHost(t)
	h.Run("service", "install")
	h.Start()
	h.Run("service", "install")
	equal(t, "restarts", strings.Count(h.Calls(), "--user restart"), 2)
}

func TestInstallRefusesTheProgramOfGoRun(t *testing.T) {
	h := systemdHost(t)
	for _, folder := range []string{"go-build1234/b001/exe", "cache/3f/" + strings.Repeat("3f", 32) + "-d"} {
		path := filepath.Join(t.TempDir(), folder, "beckon")
		h.writeProgram(path, []byte(h.read(program("beckon"))))
		cmd := exec.Command(path, "service", "install")
		cmd.Env = h.Env
		p := spawn(t, cmd)
		equal(t, "exit status", p.Wait(), 1)
		contains(t, p.Output(), "go build -o")
	}
}

func TestWithoutAServiceManager(t *testing.T) {
	contains(t, newHost(t).Refuses("service", "install"), "pm2")
}
