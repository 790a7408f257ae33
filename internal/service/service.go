// Package service keeps the bot of a data folder running, as a systemd user unit or a launchd agent.
//
// Both restart the bot only when it fails. A logout or a ban ends it with status 0, since starting
// again can't help.
package service

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/config"
)

// restartSeconds is the pause after a crash.
const restartSeconds = 10

// manager is the system's supervisor, for one service.
type manager interface {
	name() string
	// file is where the definition belongs.
	file() string
	render(job) string
	// start enables the written definition and runs it, in place of any earlier one.
	start(context.Context) error
	// stop ends the process and keeps it from starting again. It is no error if there is none.
	stop(context.Context) error
	inspect(context.Context) (Process, error)
	// outliveLogout tries to keep the service running when its user logs out.
	outliveLogout(context.Context)
	// logoutCaveat is empty if the service outlives a logout, else says what to do.
	logoutCaveat(context.Context) string
}

// job is what a definition tells the manager to run.
type job struct {
	name        string
	home        config.Home
	program     string
	environment []string
	directory   string
	logPath     string
}

func (j job) arguments() []string { return []string{j.program, "--home", string(j.home), "start"} }

// Service is the service of one data folder, installed or not.
type Service struct {
	name     string
	home     config.Home
	shell    variables
	userHome string
	manager  manager
}

// For finds the system's service manager. Environ is that of the user's shell.
func For(home config.Home, environ []string) (*Service, error) {
	s := &Service{name: nameFor(home), home: home, shell: environ}
	s.userHome = s.shell.get("HOME")
	if !filepath.IsAbs(s.userHome) {
		return nil, errors.New("HOME is not set to a full path, so there is nowhere to keep a service; set it")
	}
	switch {
	case onPath("launchctl"):
		s.manager = launchd{label: s.name, userHome: s.userHome, uid: os.Getuid()}
	case onPath("systemctl"):
		s.manager = systemd{unit: s.name + ".service", userHome: s.userHome, uid: os.Getuid()}
	default:
		return nil, errors.New(`neither systemctl nor launchctl is in PATH; ` +
			`have another supervisor, such as pm2, run "beckon start" (see docs/service.md)`)
	}
	return s, nil
}

// nameFor returns the service's name. Every path to one folder gives the same name, so it never gets two services.
func nameFor(home config.Home) string {
	sum := sha256.Sum256([]byte(realPath(string(home))))
	return fmt.Sprintf("beckon-%x", sum[:4])
}

// realPath resolves the links in as much of a path as exists. A service may remain after its folder is deleted.
func realPath(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		parent := filepath.Dir(path)
		if parent == path {
			return path
		}
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return resolved
}

func (s *Service) logPath() string { return filepath.Join(string(s.home), "beckon.log") }

func (s *Service) isInstalled() bool {
	_, err := os.Lstat(s.manager.file())
	return err == nil
}

// Install writes the definition and starts the service, or restarts it if it is installed already.
func (s *Service) Install(ctx context.Context, program string) error {
	j := job{
		name:        s.name,
		home:        s.home,
		program:     program,
		environment: s.environment(),
		directory:   s.userHome,
		logPath:     s.logPath(),
	}
	for _, text := range append(j.arguments(), j.environment...) {
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("a service can't be given %q, which is not one line of text; rename it", text)
		}
	}
	isFirstInstall := !s.isInstalled()
	if err := createLog(j.logPath); err != nil {
		return fmt.Errorf("write the service's files: %w", err)
	}
	if err := writeDefinition(s.manager.file(), s.manager.render(j)); err != nil {
		return fmt.Errorf("write the service's files: %w", err)
	}
	s.manager.outliveLogout(ctx)
	if err := s.manager.start(ctx); err != nil {
		if !isFirstInstall {
			return err
		}
		// If the definition were left in place, the service would start unexpectedly at the next login.
		_ = s.manager.stop(context.WithoutCancel(ctx)) // It may well fail as start did.
		return errors.Join(err, os.Remove(s.manager.file()))
	}
	return nil
}

// createLog makes the log file private. If the manager created the file, everybody could read it.
func createLog(path string) error {
	log, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(log.Chmod(0o600), log.Close())
}

func writeDefinition(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// It holds no secret, and systemd complains of a unit that others can't read.
	return os.WriteFile(path, []byte(text), 0o644)
}

// Uninstall stops the service and removes its definition. It reports whether there was one.
func (s *Service) Uninstall(ctx context.Context) (bool, error) {
	if !s.isInstalled() {
		return false, nil
	}
	if err := s.manager.stop(ctx); err != nil {
		return true, err
	}
	return true, os.Remove(s.manager.file())
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// run returns what one of the manager's programs prints.
func run(ctx context.Context, program string, args ...string) (string, error) {
	var stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		printed := strings.TrimSpace(stderr.String())
		return "", fmt.Errorf("%s %s: %w (%s)", program, strings.Join(args, " "), err, printed)
	}
	return string(output), nil
}
