package claudecli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beckon/internal/model"
	"beckon/internal/model/blocks"
)

// Two things in a prompt act without any tool call. A mention, "@/some/path", puts that file into the request,
// and a leading "/" runs a command. Each defence below is marked "against mentions" or "against commands", and
// is enough by itself. There are several because the program silently ignores a setting or a variable that it
// no longer knows.

const (
	permissionMode = "dontAsk"
	// A search takes two turns. Both limits only stop a runaway: the deadline usually comes first.
	maxTurns     = "8"
	maxBudgetUSD = "1.00"
)

func allowedTools(setup model.Setup) []string {
	var tools []string
	if setup.WebSearch {
		tools = append(tools, "WebSearch")
	}
	if setup.WebFetch {
		tools = append(tools, "WebFetch")
	}
	return tools
}

// arguments are the program's flags for a call. They hold no chat text, and each value is joined to its flag
// with "=", so that no value can be read as a flag.
func arguments(modelName string, setup model.Setup, systemFile string) []string {
	tools := strings.Join(allowedTools(setup), ",")
	args := []string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json",
		// The first decides which tools exist, and the second lets them run.
		"--tools=" + tools, "--allowedTools=" + tools,
		"--permission-mode=" + permissionMode,
		"--disallowedTools=Read(//**)", // against mentions
		"--restricted",                 // against mentions, given an empty working folder
		// Against mentions. One invalid value makes the program ignore all of this JSON, so it stays a constant.
		`--settings={"permissions":{"deny":["Read"]},"disableAllHooks":true}`,
		"--disable-slash-commands", // against commands
		"--safe-mode", "--setting-sources=", "--strict-mcp-config", "--no-session-persistence",
		"--system-prompt-file=" + systemFile,
		"--max-turns=" + maxTurns, "--max-budget-usd=" + maxBudgetUSD,
	}
	if modelName != "" {
		args = append(args, "--model="+modelName)
	}
	return args
}

func lockdownVariables() []string {
	return []string{
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // against mentions
		"CLAUDE_CODE_DISABLE_CLAUDE_MDS=1",
		"CLAUDE_CODE_DISABLE_AUTO_MEMORY=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
}

// inputLine is the whole of a process's standard input.
func inputLine(prompt string, attachments ...model.Attachment) []byte {
	isInvisible := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	if strings.HasPrefix(strings.TrimLeftFunc(prompt, isInvisible), "/") {
		prompt = "Message:\n" + prompt // against commands
	}
	content, _ := json.Marshal(blocks.Of(prompt, attachments)) // This can't fail, since the blocks are JSON already.
	// client_composed is against both mentions and commands.
	return fmt.Appendf(nil,
		`{"type":"user","client_composed":true,"message":{"role":"user","content":%s}}`+"\n", content)
}

// checkInit compares what a process says of itself with what it was told. The report comes only
// after the prompt, so it can stop a run and void its reply, but not hold back the first request.
func checkInit(report event, setup model.Setup) error {
	if err := checkVersion(report.Version); err != nil {
		return err
	}
	allowed := allowedTools(setup)
	var others []string
	for _, tool := range report.Tools {
		if !slices.Contains(allowed, tool) {
			others = append(others, tool)
		}
	}
	switch {
	case report.Tools == nil || report.MCPServers == nil:
		return notLockedDown("did not list its tools and MCP servers")
	case len(others) > 0:
		return notLockedDown(fmt.Sprintf("has tools that Beckon did not allow (%.200s)", strings.Join(others, ", ")))
	case len(report.MCPServers) > 0:
		return notLockedDown("has MCP servers")
	case len(report.SlashCommands) > 0 || len(report.Skills) > 0:
		return notLockedDown("has slash commands or skills")
	case slices.ContainsFunc(report.Plugins, func(p plugin) bool { return p.Path != "builtin" }):
		return notLockedDown("has plugins")
	case report.PermissionMode != permissionMode:
		return notLockedDown(fmt.Sprintf("runs in permission mode %.40q", report.PermissionMode))
	}
	return nil
}

// notLockedDown is the fault of a process that isn't locked down. finding completes the sentence "claude ...".
func notLockedDown(finding string) *model.Error {
	return fault(model.FaultSandbox, "claude %s, so Beckon stopped it and used nothing that it wrote. "+
		"Check for managed Claude Code settings or a wrapper script, or %s.", finding, installTested)
}
