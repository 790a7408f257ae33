package config

import (
	"errors"
	"strings"
)

// The settings whose URLs tell the owner how the bot stands.
const (
	KeyAlertURL     = "alert_url"
	KeyHeartbeatURL = "heartbeat_url"
)

// SecretURLs are the URLs that are set and must never be shown.
func (s *Settings) SecretURLs() []string {
	var urls []string
	for _, url := range []string{s.AlertURL, s.HeartbeatURL} {
		if url != "" {
			urls = append(urls, url)
		}
	}
	return urls
}

// parseSecretURL never quotes what was typed.
func parseSecretURL(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed != "" && !isHTTPAddress(typed) {
		return "", errors.New(`must be an address that starts with "https://" or "http://", or be empty`)
	}
	return typed, checkLength(2000, typed)
}
