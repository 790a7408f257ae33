package cli

import (
	"fmt"
	"slices"

	"github.com/alecthomas/kong"
)

// refuseEmptyFlags rejects an empty flag in the commands that erase or that undo the kill switch. For them, a flag
// that is left out means "everyone", "every group" or "the default folder". An unset shell variable must not
// have that meaning by accident.
func refuseEmptyFlags(parsed *kong.Context) error {
	if !slices.Contains([]string{"forget", "on"}, parsed.Command()) {
		return nil
	}
	for _, step := range parsed.Path {
		if step.Flag != nil && parsed.FlagValue(step.Flag) == "" {
			return fmt.Errorf("--%s is empty; give it a value, or leave it out", step.Flag.Name)
		}
	}
	return nil
}
