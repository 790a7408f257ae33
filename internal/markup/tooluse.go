package markup

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

var (
	// useOnItsOwnLine matches a use that begins a line, as JSON or as a call in Python. Each group is a name.
	useOnItsOwnLine = lazyregexp.New(`(?m)^[ \t]*(?:` +
		`\[?\s*\{\s*(?:"type":\s*"function",\s*)?(?:"function":\s*\{\s*)?` +
		`"name":\s*"([\w.-]+)",\s*"(?:arguments|parameters|input)":|` +
		`\[?([\w.]+)\((?:\w+ ?=|[{")]))`)
	// addressedUse matches the header with which gpt-oss sends a message to a tool.
	addressedUse = lazyregexp.New(`<\|(?:channel|start)\|>\w* ?to=functions\.`)
)

// HoldsToolUse reports whether a reply has a use of a tool written out as text. The words around such a use only
// announce it, or claim that it worked, so they are no answer. A use in the model's reasoning doesn't count, nor
// does JSON among other text unless it begins a line and names one of the tools.
func HoldsToolUse(reply string, toolNames []string) bool {
	reply = withinReplyLimit(reply)
	if addressedUse.MatchString(reply) {
		return true
	}
	answer, droppedToolUse := stripControlTokens(StripThinking(reply))
	if droppedToolUse {
		return true
	}
	for _, match := range useOnItsOwnLine.FindAllStringSubmatch(answer, -1) {
		written := match[1] + match[2]
		// A server or a program may put a prefix before a tool's name.
		if slices.ContainsFunc(toolNames, func(name string) bool { return strings.HasSuffix(written, name) }) {
			return true
		}
	}
	return false
}
