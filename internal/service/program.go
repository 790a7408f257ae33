package service

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"beckon/internal/lazyregexp"
)

// goRunPath matches where "go run" puts a program: a work folder, or the build cache.
var goRunPath = lazyregexp.New(`/go-build\d+/|/[0-9a-f]{2}/[0-9a-f]{64}-d/`)

// Program returns a path of the running program that will still work when the service starts.
func Program() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("find this program's path: %w", err)
	}
	if goRunPath.MatchString(self) {
		return "", errors.New(`"go run" makes a temporary program, which would vanish from under the service; ` +
			`run "go build -o ~/.local/bin/beckon .", and install the service with that`)
	}
	// A package manager's link in PATH outlasts the version that it points to.
	if link, found := linkInPath(self); found {
		return link, nil
	}
	return self, nil
}

// linkInPath returns the "beckon" in PATH, if that is program or a link to it.
func linkInPath(program string) (string, bool) {
	link, err := exec.LookPath("beckon")
	if err != nil {
		return "", false
	}
	return link, realPath(link) == realPath(program)
}
