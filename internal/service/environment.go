package service

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"beckon/internal/config"
)

// variables is an environment, as NAME=value.
type variables []string

func (v variables) get(name string) string {
	for _, entry := range slices.Backward(v) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func proxyNames() []string { return []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"} }

// environment returns the shell's variables that the service gets. They are written to a file, so none is a secret.
func (s *Service) environment() []string {
	names := []string{
		"HOME", "USER", "LOGNAME", "TZ", "CLAUDE_CONFIG_DIR",
		"NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "NO_PROXY", "no_proxy",
	}
	names = append(names, config.ObserverVariableNames()...)
	names = append(names, slices.DeleteFunc(proxyNames(), s.proxyHasLogin)...)
	kept := []string{"PATH=" + lastingPath(s.shell.get("PATH"))}
	for _, name := range names {
		if value := s.shell.get(name); value != "" {
			kept = append(kept, name+"="+value)
		}
	}
	return kept
}

func (s *Service) proxyHasLogin(name string) bool { return strings.Contains(s.shell.get(name), "@") }

// lastingPath returns a PATH that still works after the shell has ended. Some Node.js version managers put a link
// in PATH that is removed with the shell, so each folder's real path is added after it.
func lastingPath(path string) string {
	var dirs []string
	for _, dir := range filepath.SplitList(path) {
		if !filepath.IsAbs(dir) {
			continue
		}
		for _, spelling := range []string{filepath.Clean(dir), realPath(dir)} {
			if !slices.Contains(dirs, spelling) {
				dirs = append(dirs, spelling)
			}
		}
	}
	return strings.Join(dirs, string(filepath.ListSeparator))
}

// lostSettings names the shell's variables without which the settings would differ.
func (s *Service) lostSettings() ([]string, error) {
	own := s.environment()
	without, err := config.Load(s.home, own)
	if err != nil {
		return nil, err
	}
	var lost []string
	for _, entry := range s.shell {
		name, _, _ := strings.Cut(entry, "=")
		with, err := config.Load(s.home, append(slices.Clip(own), entry))
		if err != nil {
			// A variable that makes the settings invalid has an effect on them too.
			lost = append(lost, name)
			continue
		}
		if !reflect.DeepEqual(with, without) {
			lost = append(lost, name)
		}
	}
	return lost, nil
}
