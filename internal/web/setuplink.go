package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"beckon/internal/config"
)

const (
	// setupLinkLifetime is how long a set-up link waits for its one use.
	setupLinkLifetime = time.Hour
	// setupIdleLimit is how long a set-up session lasts after the visitor last did something.
	setupIdleLimit = 30 * time.Minute
	// timedOutMemory is how long a session that timed out is told from one that never was. The page keeps what was
	// typed only for the first kind.
	timedOutMemory = 7 * 24 * time.Hour

	linkPrefix    = "link-"
	sessionPrefix = "session-"
)

// errSetupLinkRefused is a link that was used, has expired, was replaced or was never made.
var errSetupLinkRefused = errors.New("the set-up link is not valid")

// setupState is how a request's set-up session stands. The page's script reads these words.
type setupState string

const (
	setupAbsent   setupState = "absent"
	setupActive   setupState = "active"
	setupTimedOut setupState = "timed-out"
)

// SetupLink returns a URL that opens the set-up once, at the dashboard that listens at address. It replaces any
// unused link. The secret is in the fragment, which a preview or a prefetch never sends.
func SetupLink(home config.Home, address string) (string, error) {
	host, err := linkHost(address)
	if err != nil {
		return "", err
	}
	token, err := Token(home)
	if err != nil {
		return "", err
	}
	secret, err := setupSignIns{home.SetupSignIns(), token}.newLink()
	if err != nil {
		return "", fmt.Errorf("make the set-up link: %w", err)
	}
	link := url.URL{Scheme: "http", Host: host, Path: setupSection().Path, Fragment: "link=" + secret}
	return link.String(), nil
}

// setupSignIns is a folder with an empty file for the link and for each session, so that every process of this
// installation sees the same ones. A file's name is a hash of its secret, and its time is that of its last use.
// The hash is keyed with the dashboard's token, so deleting the token ends them all.
type setupSignIns struct{ folder, token string }

func (s setupSignIns) path(prefix, secret string) string {
	hash := hmac.New(sha256.New, []byte(s.token))
	hash.Write([]byte("set-up " + prefix + secret))
	return filepath.Join(s.folder, prefix+hex.EncodeToString(hash.Sum(nil)))
}

func (s setupSignIns) newLink() (secret string, err error) {
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return "", err
	}
	if err := s.removeLinksAndOldSessions(); err != nil {
		return "", err
	}
	secret = rand.Text()
	return secret, os.WriteFile(s.path(linkPrefix, secret), nil, 0o600)
}

func (s setupSignIns) removeLinksAndOldSessions() error {
	entries, err := os.ReadDir(s.folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(s.folder, entry.Name())
		age, found, err := ageOfFile(path)
		if err != nil {
			return err
		}
		isObsolete := strings.HasPrefix(entry.Name(), linkPrefix) || age > timedOutMemory
		if !found || !isObsolete {
			continue
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// useLink trades a link's secret for a session.
func (s setupSignIns) useLink(secret string) (session string, err error) {
	link := s.path(linkPrefix, secret)
	age, found, err := ageOfFile(link)
	if err != nil {
		return "", err
	}
	if !found || age >= setupLinkLifetime {
		return "", errSetupLinkRefused
	}
	// A file can be renamed only once, so only one of several requests with the same link gets a session.
	session = rand.Text()
	err = os.Rename(link, s.path(sessionPrefix, session))
	if errors.Is(err, fs.ErrNotExist) {
		return "", errSetupLinkRefused
	}
	if err != nil {
		return "", err
	}
	return session, s.recordActivity(session)
}

func (s setupSignIns) stateOf(session string) (setupState, error) {
	age, found, err := ageOfFile(s.path(sessionPrefix, session))
	if err != nil {
		return setupAbsent, err
	}
	if !found {
		return setupAbsent, nil
	}
	if age >= setupIdleLimit {
		return setupTimedOut, nil
	}
	return setupActive, nil
}

func (s setupSignIns) recordActivity(session string) error {
	now := time.Now()
	return os.Chtimes(s.path(sessionPrefix, session), now, now)
}

// ageOfFile is how far a file's time is from now. A time in the future counts too, so that setting the clock back
// by a day doesn't give a link or a session another day.
func ageOfFile(path string) (age time.Duration, found bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, false, nil
	}
	if err != nil {
		return 0, false, err
	}
	return time.Since(info.ModTime()).Abs(), true, nil
}
