package config

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"beckon/internal/lazyregexp"
)

// noKeyFile, as the name of a key's file, means that no key is sent, not even one from the environment.
const noKeyFile = "none"

var (
	// ownKeyFileShape matches the names that newKeyFileName makes.
	ownKeyFileShape = lazyregexp.New(`^api-key-[a-z2-7]{12}$`)
	// keyShape is what an HTTP header can carry, without spaces.
	keyShape = lazyregexp.New(`^[!-~]*$`)
)

func newKeyFileName() string { return "api-key-" + strings.ToLower(rand.Text()[:12]) }

// CheckNewKey refuses what can't be a key. Its error never quotes the key.
func CheckNewKey(key string) error {
	if len(key) >= maxKeyBytes {
		return fmt.Errorf("must be shorter than %d KiB", maxKeyBytes>>10)
	}
	if !keyShape.MatchString(key) {
		return errors.New("must have only Latin letters, digits and signs, and no spaces; copy it again")
	}
	return nil
}

// removeOwnKeyFile removes a key's file if SaveServer made it. A file that the owner made stays.
func removeOwnKeyFile(home Home, name string) error {
	if !ownKeyFileShape.MatchString(name) {
		return nil
	}
	err := os.Remove(home.join(name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("remove a key that is no longer used: %w", err)
	}
	return nil
}
