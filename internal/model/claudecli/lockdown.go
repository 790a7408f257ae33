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

// Two things in a prompt act without any tool call: "@/some/path" puts that file into the request,
// and a leading "/" runs a command. Any one defence marked below stops its attack. There are several
// because the program ignores, without a word, a setting or a variable that it no longer knows.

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

// arguments holds no chat text, and joins each value to its flag so that none can be read as one.
func arguments(modelName string, setup model.Setup, systemFile string) []string {
	tools := strings.Join(allowedTools(setup), ",")
	args := []string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json",
		// The first decides which tools exist, and the second lets them run.
		"--tools=" + tools, "--allowedTools=" + tools,
		"--permission-mode=" + permissionMode,
		"--disallowedTools=Read(//**)", // against mentions
		"--restricted",                 // against mentions, given an empty working folder
		// Against mentions. One invalid value voids all of it, so it stays a constant.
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
	lead := strings.TrimLeftFunc(prompt, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if strings.HasPrefix(lead, "/") {
		prompt = "Message:\n" + prompt // against commands
	}
	content, _ := json.Marshal(blocks.Of(prompt, attachments)) // they are JSON already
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
	others := slices.DeleteFunc(slices.Clone(report.Tools), func(tool string) bool { return slices.Contains(allowed, tool) })
	switch {
	case report.Tools == nil || report.MCPServers == nil:
		return unconfined("did not list its tools and MCP servers")
	case len(others) > 0:
		return unconfined(fmt.Sprintf("has tools that Beckon did not allow (%.200s)", strings.Join(others, ", ")))
	case len(report.MCPServers) > 0:
		return unconfined("has MCP servers")
	case len(report.SlashCommands) > 0 || len(report.Skills) > 0:
		return unconfined("has slash commands or skills")
	case slices.ContainsFunc(report.Plugins, func(p plugin) bool { return p.Path != "builtin" }):
		return unconfined("has plugins")
	case report.PermissionMode != permissionMode:
		return unconfined(fmt.Sprintf("runs in permission mode %.40q", report.PermissionMode))
	}
	return nil
}

func unconfined(finding string) *model.Error {
	return fault(model.FaultSandbox, "claude %s, so Beckon stopped it and used nothing that it wrote. "+
		"Check for managed Claude Code settings or a wrapper script, or %s.", finding, installTested)
}
