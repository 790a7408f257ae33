package service

import (
	"os"
	"testing"

	"beckon/internal/config"
)

// launchd starts every agent whose file it finds at login, whether or not its install succeeded.
func TestInstallLeavesNoDefinitionIfTheLogCannotBeCreated(t *testing.T) {
	userHome := t.TempDir()
	s := &Service{
		name:     "beckon-test",
		home:     config.Home(t.TempDir()),
		userHome: userHome,
		manager:  launchd{label: "beckon-test", userHome: userHome},
	}
	must(t, os.Mkdir(s.logPath(), 0o700))

	if err := s.Install(t.Context(), "/bin/true"); err == nil {
		t.Fatal("Install succeeded although the log's path is a folder")
	}
	if s.isInstalled() {
		t.Errorf("the failed install left %s behind", s.manager.file())
	}
}
