package programtest

import (
	"fmt"
	"os/exec"
	"slices"
)

// Build compiles one of this module's programs to a path. The working directory must be inside the module.
func Build(importPath, path string, flags ...string) error {
	// "go build" links the program anew each time, which takes seconds. "go run" keeps it in the build cache, and
	// with -exec it has cp copy the program in place of running it.
	args := slices.Concat([]string{"run", "-buildvcs=false", "-exec=cp"}, flags, []string{importPath, path})
	output, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("build %s: %w\n%s", importPath, err, output)
	}
	return nil
}
