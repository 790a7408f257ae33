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

// line makes a parser that accepts one line of text, and trims it.
func line(least, most int) func(string) (string, error) {
	return func(typed string) (string, error) {
		typed = strings.TrimSpace(typed)
		tooShort := len(squeeze(typed)) < least
		tooLong := utf8.RuneCountInString(typed) > most
		if tooShort || tooLong || strings.ContainsFunc(typed, unicode.IsControl) {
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

// triggerFor makes the trigger for a bot's name: "@Claude" for "Claude".
func triggerFor(name string) string { return "@" + strings.TrimPrefix(name, "@") }

// caller accepts a name or a phone number. It refuses a number that could never match a member, because
// the bot would then ignore that person without saying why.
func caller(typed string) (string, error) {
	if looksLikePhone(typed) {
		if _, err := ParsePhone(typed); err != nil {
			return "", err
		}
	}
	return line(1, 100)(typed)
}

// prefix keeps a prefix shorter than the lowest max_reply_chars, so that some of a reply always fits after it.
func prefix(typed string) (string, error) { return typed, atMost(32, typed) }

// argument accepts one argument of a command, exactly as it was typed.
func argument(typed string) (string, error) { return typed, atMost(maxPathChars, typed) }

// ParseGroupName limits only the length of a group's name. Members choose the name, so it may hold any character.
func ParseGroupName(typed string) (string, error) { return typed, atMost(maxGroupNameChars, typed) }

// atMost refuses a text that has more characters than most.
func atMost(most int, typed string) error {
	if utf8.RuneCountInString(typed) > most {
		return fmt.Errorf("must be at most %d characters", most)
	}
	return nil
}

func databaseURL(typed string) (string, error) {
	isPostgres := strings.HasPrefix(typed, "postgres://") || strings.HasPrefix(typed, "postgresql://")
	if typed != "" && !isPostgres {
		return "", errors.New(`must be a URL such as "postgres://beckon@db.example.org/beckon", ` +
			`or "" for the files in the data folder`)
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
	if typed != "" && !isHTTPAddress(typed) {
		return "", errors.New(`must be an http or https address, such as "http://127.0.0.1:8000/v1", or ""`)
	}
	return typed, atMost(2000, typed)
}

func isHTTPAddress(typed string) bool {
	parsed, err := url.Parse(typed)
	if err != nil {
		return false
	}
	return parsed.Hostname() != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}

func workspaceID(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed != "" && !workspaceIDShape.MatchString(typed) {
		return "", errors.New(`must be a workspace's ID from the Anthropic console, which starts with "wrkspc_", or ""`)
	}
	return typed, nil
}
