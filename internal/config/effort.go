package config

import (
	"fmt"
	"slices"
	"strings"
)

// Effort is how hard a model is asked to think: one of the values below, or a level such as "high".
type Effort string

// The values that Beckon gives a meaning or chooses itself.
const (
	// EffortAuto is written "auto". It is the zero value because it is the default.
	EffortAuto Effort = ""
	// EffortOmitted is written "", and leaves the choice to the server.
	EffortOmitted Effort = "omitted"
	EffortNone    Effort = "none"
	EffortMinimal Effort = "minimal"
	EffortLow     Effort = "low"
)

func parseEffort(typed string) (Effort, error) {
	levels := []Effort{EffortNone, EffortMinimal, EffortLow, "medium", "high", "xhigh", "max"}
	switch {
	case typed == "auto":
		return EffortAuto, nil
	case typed == "":
		return EffortOmitted, nil
	case slices.Contains(levels, Effort(typed)):
		return Effort(typed), nil
	}
	return "", fmt.Errorf(`must be "auto", "" to send no effort, or one of %s`, quoteAll(levels))
}

// Written is the effort as the settings file spells it.
func (e Effort) Written() string {
	if e == EffortAuto {
		return "auto"
	}
	if e == EffortOmitted {
		return ""
	}
	return string(e)
}

// checkEffort refuses a level that the back end does not have.
func (m Model) checkEffort() error {
	if m.Backend != BackendAnthropic && m.Backend != BackendClaudeCLI {
		return nil
	}
	if m.Effort == EffortNone || m.Effort == EffortMinimal {
		return fmt.Errorf(`model.effort: %q is only for the openai back end; the least that %s takes is "low"`,
			m.Effort, m.Backend)
	}
	return nil
}

// EffortLevel is the level to send to the model, or empty to send none.
func (m Model) EffortLevel() string {
	switch {
	case m.Effort == EffortOmitted:
		return ""
	case m.Effort != EffortAuto:
		return string(m.Effort)
	case m.isClaude():
		// Left alone, Claude thinks for longer than a chat waits, and its thinking uses up the output limit.
		return string(EffortLow)
	}
	return ""
}

func (m Model) isClaude() bool {
	name := strings.ToLower(m.Name)
	if strings.Contains(name, "claude") {
		return true
	}
	// The claude program also takes short names, which may have an ending, as in "sonnet[1m]".
	aliases := []string{"default", "best", "sonnet", "opus", "haiku", "fable"}
	isAlias := slices.ContainsFunc(aliases, func(alias string) bool { return strings.HasPrefix(name, alias) })
	return m.Backend == BackendClaudeCLI && isAlias
}
