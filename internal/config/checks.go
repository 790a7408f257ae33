package config

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
)

var (
	groupAddressShape = regexp.MustCompile(`^[\w-]{1,64}@g\.us$`)
	workspaceIDShape  = regexp.MustCompile(`^wrkspc_[\w-]{1,100}$`)
)

// line accepts one line of text, and trims it.
func line(least, most int) func(string) (string, error) {
	return func(typed string) (string, error) {
		typed = strings.TrimSpace(typed)
		if len(squeeze(typed)) < least || utf8.RuneCountInString(typed) > most || strings.ContainsFunc(typed, unicode.IsControl) {
			return "", fmt.Errorf("must be one line of %d to %d characters", least, most)
		}
		return typed, nil
	}
}

func trigger(typed string) (string, error) {
	if strings.Trim(squeeze(typed), "@") == "" {
		return "", errors.New(`must hold a word, such as "@claude"`)
	}
	return line(1, maxNameChars+len("@"))(typed)
}

func triggerFor(name string) string { return "@" + strings.TrimPrefix(name, "@") }

// caller refuses a number that could never match, which would lock its owner out in silence.
func caller(typed string) (string, error) {
	if looksLikePhone(typed) {
		if _, err := ParsePhone(typed); err != nil {
			return "", err
		}
	}
	return line(1, 100)(typed)
}

// prefix is shorter than the least max_reply_chars, so that a reply always has room.
func prefix(typed string) (string, error) { return typed, atMost(32, typed) }

func argument(typed string) (string, error) { return typed, atMost(maxPathChars, typed) }

// ParseGroupName allows any character, because the group's members choose it.
func ParseGroupName(typed string) (string, error) { return typed, atMost(maxGroupNameChars, typed) }

func atMost(most int, typed string) error {
	if utf8.RuneCountInString(typed) > most {
		return fmt.Errorf("must be at most %d characters", most)
	}
	return nil
}

func databaseURL(typed string) (string, error) {
	if typed != "" && !strings.HasPrefix(typed, "postgres://") && !strings.HasPrefix(typed, "postgresql://") {
		return "", errors.New(`must be a URL such as "postgres://beckon@db.example.org/beckon", or "" for the files in the data folder`)
	}
	return typed, atMost(maxPathChars, typed)
}

func groupAddress(typed string) (chat.Address, error) {
	if typed != "" && !groupAddressShape.MatchString(typed) {
		return "", errors.New(`must be a group's id, such as "120363000000000001@g.us"; "beckon groups" lists them`)
	}
	return chat.Address(typed), nil
}

func baseURL(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	parsed, err := url.Parse(typed)
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return "", errors.New(`must be an http or https address, such as "http://127.0.0.1:8000/v1", or ""`)
	}
	return typed, atMost(2000, typed)
}

func workspaceID(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed != "" && !workspaceIDShape.MatchString(typed) {
		return "", errors.New(`must be a workspace's ID from the Anthropic console, which starts with "wrkspc_", or ""`)
	}
	return typed, nil
}
