package claudecli

import (
	"fmt"
	"slices"

	"beckon/internal/model"
)

const (
	// oldestVersion is the first to honour client_composed, which older ones ignore in silence.
	oldestVersion = "2.1.248"
	testedVersion = "2.1.358"
	// installTested is the remedy with which many errors end.
	installTested = `install the tested version with "npm install -g @anthropic-ai/claude-code@` + testedVersion + `"`
)

// checkVersion accepts a text that starts with a recent enough version.
func checkVersion(text string) error {
	found := parseVersion(text)
	if found == nil {
		return fault(model.FaultSandbox, "claude did not state its version, so Beckon can't trust its lockdown. "+
			"Check model.command, or %s.", installTested)
	}
	if slices.Compare(found, parseVersion(oldestVersion)) < 0 {
		return fault(model.FaultSandbox, "claude %d.%d.%d is too old to be locked down; Beckon needs %s or later. "+
			`Run "claude update", or %s.`, found[0], found[1], found[2], oldestVersion, installTested)
	}
	return nil
}

// parseVersion returns the three numbers with which a text starts, or nil.
func parseVersion(text string) []int {
	var major, minor, patch int
	if _, err := fmt.Sscanf(text, "%d.%d.%d", &major, &minor, &patch); err != nil {
		return nil
	}
	return []int{major, minor, patch}
}
