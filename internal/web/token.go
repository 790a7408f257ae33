package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"beckon/internal/config"
)

var tokenForm = regexp.MustCompile(`^[\w-]{26,}$`)

// Token reads the secret that signs in, and makes one if there is none. Deleting its file therefore
// signs everyone out.
func Token(home config.Home) (string, error) {
	token, err := storedToken(home)
	if err != nil {
		return "", err
	}
	if token != "" {
		return token, nil
	}
	token = rand.Text()
	if err := writePrivate(home.DashboardToken(), []byte(token+"\n")); err != nil {
		return "", err
	}
	return token, nil
}

// storedToken is empty if the token's file is missing or holds no token.
func storedToken(home config.Home) (string, error) {
	stored, err := os.ReadFile(home.DashboardToken())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", fmt.Errorf("read the dashboard's token: %w", err)
	}
	token := strings.TrimSpace(string(stored))
	if !tokenForm.MatchString(token) {
		return "", nil
	}
	return token, nil
}

// Link signs in to the dashboard that listens at an address.
func Link(home config.Home, address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", fmt.Errorf("read the dashboard's address: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	token, err := Token(home)
	return (&url.URL{Scheme: "http", Host: net.JoinHostPort(host, port), Path: "/", RawQuery: "token=" + token}).String(), err
}

// writePrivate replaces a file whole, so that it keeps no looser mode and is never seen half written.
func writePrivate(path string, content []byte) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("write %s: it is not a plain file", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".beckon-*")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("write %s: %w", path, err), os.Remove(file.Name()))
	}
	return nil
}
