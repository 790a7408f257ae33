package service

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"howett.net/plist"

	"beckon/internal/config"
	"beckon/internal/programtest"
)

const awkward = `it's "50%h" $HOME ${USER} & <b> \n קלוד`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// jobIn has a program that prints its arguments, in a folder of the given name.
func jobIn(t *testing.T, folder string) job {
	scratch := t.TempDir()
	program, home := filepath.Join(scratch, folder, "beckon"), filepath.Join(scratch, awkward)
	must(t, os.MkdirAll(filepath.Dir(program), 0o700))
	must(t, os.WriteFile(program, []byte("#!/bin/sh\nprintf '%s\\n' \"$0\" \"$@\"\n"), 0o700))
	return job{
		name: "beckon-test", home: config.Home(home), program: program, directory: home,
		environment: []string{"PATH=" + home + ":/bin", "TZ=UTC"}, logPath: filepath.Join(home, "beckon.log"),
	}
}

// verify has systemd load the unit, without any running manager, and returns what it prints.
func verify(t *testing.T, j job, logLevel string) string {
	analyze := programtest.Find(t, "systemd-analyze", "install the systemd package")
	scratch := t.TempDir()
	unit := filepath.Join(scratch, j.name+".service")
	must(t, writeDefinition(unit, systemd{}.render(j)))
	command := exec.Command(analyze, "--user", "--man=no", "verify", unit)
	command.Env = []string{"HOME=" + scratch, "XDG_RUNTIME_DIR=" + scratch, "LANG=C.UTF-8",
		"SYSTEMD_LOG_LEVEL=" + logLevel}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func TestSystemdReadsTheUnitAsMeant(t *testing.T) {
	for _, folder := range []string{"bin", "my 100%h & more", "$HOME", awkward} {
		j := jobIn(t, folder)
		if complaints := verify(t, j, "info"); strings.Contains(complaints, j.name) {
			t.Errorf("systemd complains: %s", complaints)
		}
		dump := verify(t, j, "debug")
		for _, line := range []string{
			"Description: Beckon (" + string(j.home) + ")", "Environment: " + j.environment[0], "Environment: TZ=UTC",
			"StandardOutputFileToAppend: " + j.logPath, "Restart: on-failure", "UMask: 0077",
		} {
			if !strings.Contains(dump, line+"\n") {
				t.Errorf("systemd did not read %q", line)
			}
		}
		// The dump quotes as a shell does, and comes before systemd turns $$ into $.
		_, rest, _ := strings.Cut(dump, "Command Line: ")
		commandLine, _, _ := strings.Cut(rest, "\n")
		if strings.Contains(strings.ReplaceAll(commandLine, `\$\$`, ""), "$") {
			t.Errorf("systemd would expand a variable in %s", commandLine)
		}
		output, err := exec.Command("/bin/sh", "-c", strings.ReplaceAll(commandLine, `\$\$`, `\$`)).Output()
		must(t, err)
		if got := strings.Split(strings.TrimSpace(string(output)), "\n"); !slices.Equal(got, j.arguments()) {
			t.Errorf("the program got %q, want %q", got, j.arguments())
		}
	}
}

func TestThePlistParsesAsMeant(t *testing.T) {
	type agent struct {
		Label, WorkingDirectory, StandardOutPath, StandardErrorPath string
		ProgramArguments                                            []string
		EnvironmentVariables                                        struct{ PATH, TZ string }
		RunAtLoad                                                   bool
		KeepAlive                                                   struct{ SuccessfulExit *bool }
		ThrottleInterval, Umask                                     int
	}
	j := jobIn(t, awkward)
	want := agent{
		Label: j.name, WorkingDirectory: j.directory, StandardOutPath: j.logPath, StandardErrorPath: j.logPath,
		ProgramArguments: j.arguments(), RunAtLoad: true, ThrottleInterval: restartSeconds, Umask: 0o077,
	}
	want.EnvironmentVariables.PATH, want.EnvironmentVariables.TZ = string(j.home)+":/bin", "UTC"
	want.KeepAlive.SuccessfulExit = new(false)

	var got agent
	format, err := plist.Unmarshal([]byte(launchd{}.render(j)), &got)
	must(t, err)
	if format != plist.XMLFormat || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestThePathOutlastsTheShell(t *testing.T) {
	scratch := realPath(t.TempDir())
	installed, link := filepath.Join(scratch, "node-20"), filepath.Join(scratch, "shell-4711")
	must(t, os.Mkdir(installed, 0o700))
	must(t, os.Symlink(installed, link))
	if got, want := lastingPath(".:"+link+"::bin:"+link+"/:"+scratch), link+":"+installed+":"+scratch; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
