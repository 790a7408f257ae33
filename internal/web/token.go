package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"strings"

	"beckon/internal/config"
	"beckon/internal/lazyregexp"
)

var tokenForm = lazyregexp.New(`^[\w-]{26,}$`)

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

// storedToken reads the token. It returns "" if the file is missing or holds no token.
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

// Link returns the URL that signs in to the dashboard that listens at address.
func Link(home config.Home, address string) (string, error) {
	host, err := linkHost(address)
	if err != nil {
		return "", err
	}
	token, err := Token(home)
	if err != nil {
		return "", err
	}
	link := url.URL{Scheme: "http", Host: host, Path: "/", RawQuery: "token=" + token}
	return link.String(), nil
}

// linkHost is the host and port by which a browser on this machine reaches a listener's address.
func linkHost(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", fmt.Errorf("read the dashboard's address: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}
