package config

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/lazyregexp"
)

var (
	groupAddressShape = lazyregexp.New(`^[\w-]{1,64}@g\.us$`)
	workspaceIDShape  = lazyregexp.New(`^wrkspc_[\w-]{1,100}$`)
)

// oneLine makes a parser that accepts one line of text, and trims it.
func oneLine(least, most int) func(string) (string, error) {
	return func(typed string) (string, error) {
		typed = strings.TrimSpace(typed)
		tooShort := len(withoutSpaces(typed)) < least
		tooLong := utf8.RuneCountInString(typed) > most
		if tooShort || tooLong || strings.ContainsFunc(typed, unicode.IsControl) {
			return "", fmt.Errorf("must be one line of %d to %d characters", least, most)
		}
		return typed, nil
	}
}

func parseTrigger(typed string) (string, error) {
	if strings.Trim(withoutSpaces(typed), "@") == "" {
		return "", errors.New(`must hold a word, such as "@claude"`)
	}
	return oneLine(1, maxNameChars+len("@"))(typed)
}

// triggerFor makes the trigger for a bot's name: "@Claude" for "Claude".
func triggerFor(name string) string { return "@" + strings.TrimPrefix(name, "@") }

// parseCaller accepts a name or a phone number. It refuses a number that could never match a member, because
// the bot would then ignore that person without saying why.
func parseCaller(typed string) (string, error) {
	if looksLikePhone(typed) {
		if _, err := ParsePhone(typed); err != nil {
			return "", err
		}
	}
	return oneLine(1, 100)(typed)
}

// parsePrefix keeps a prefix shorter than the lowest max_reply_chars, so that some of a reply always fits after it.
func parsePrefix(typed string) (string, error) { return typed, checkLength(32, typed) }

// parseArgument accepts one argument of a command, exactly as it was typed.
func parseArgument(typed string) (string, error) { return typed, checkLength(maxPathChars, typed) }

// ParseGroupName limits only the length of a group's name. Members choose the name, so it may hold any character.
func ParseGroupName(typed string) (string, error) {
	return typed, checkLength(maxGroupNameChars, typed)
}

// checkLength refuses a text that has more characters than most.
func checkLength(most int, typed string) error {
	if utf8.RuneCountInString(typed) > most {
		return fmt.Errorf("must be at most %d characters", most)
	}
	return nil
}

func parseDatabaseURL(typed string) (string, error) {
	isPostgres := strings.HasPrefix(typed, "postgres://") || strings.HasPrefix(typed, "postgresql://")
	if typed != "" && !isPostgres {
		return "", errors.New(`must be a URL such as "postgres://beckon@db.example.org/beckon", ` +
			`or "" for the files in the data folder`)
	}
	return typed, checkLength(maxPathChars, typed)
}

func parseGroupAddress(typed string) (chat.Address, error) {
	if typed != "" && !groupAddressShape.MatchString(typed) {
		return "", errors.New(`must be a group's id, such as "120363000000000001@g.us"; "beckon groups" lists them`)
	}
	return chat.Address(typed), nil
}

func parseBaseURL(typed string) (string, error) {
	if typed != "" && !isHTTPAddress(typed) {
		return "", errors.New(`must be an http or https address, such as "http://127.0.0.1:8000/v1", or ""`)
	}
	return typed, checkLength(2000, typed)
}

func isHTTPAddress(typed string) bool {
	parsed, err := url.Parse(typed)
	if err != nil {
		return false
	}
	return parsed.Hostname() != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}

func parseWorkspaceID(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed != "" && !workspaceIDShape.MatchString(typed) {
		return "", errors.New(`must be a workspace's ID from the Anthropic console, which starts with "wrkspc_", or ""`)
	}
	return typed, nil
}
