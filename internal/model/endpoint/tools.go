package endpoint

import (
	"errors"
	"strings"

	"beckon/internal/lazyregexp"
	"beckon/internal/model"
)

// maxExplanationBytes is how much of an error is searched for a refusal of tools. More than that quotes the request.
const maxExplanationBytes = 4096

const (
	toolWords = `\b(?:tools?|tool_choice|function[ _]call(?:s|ing)?)\b`
	lackWords = `(?:not |n't |un)(?:support|enabled|allowed|permitted|recogni[sz]ed|` +
		`known (?:field|parameter|argument))`
	fewWords    = `[^.{}\n]{0,40}`
	serverFlags = `requires --jinja|--enable-auto-tool-choice`
)

// toolsRefusal matches the ways in which servers say that they take no tools, such as Ollama's "does not support
// tools" and OpenRouter's "No endpoints found that support tool use".
var toolsRefusal = lazyregexp.New(serverFlags +
	`|` + toolWords + fewWords + lackWords +
	`|(?:` + lackWords + `|no endpoints found)` + fewWords + toolWords)

func (w serverWords) refuseTools() bool {
	// The server's own tools are a matter of other settings.
	if w.mention("web_search", "web search", "web_fetch", "web fetch") {
		return false
	}
	return toolsRefusal.MatchString(string(w[:min(len(w), maxExplanationBytes)]))
}

// reportBrokenUse knows the words of Ollama, llama.cpp and Groq.
func (w serverWords) reportBrokenUse() bool {
	return w.mention("error parsing tool call", "failed to parse tool call", "tool_use_failed")
}

// SaysNoTools reports whether the text of a server's error says that it takes no tools.
func SaysNoTools(text string) bool { return serverWords(strings.ToLower(text)).refuseTools() }

// RejectsToolsWithEffort reports whether err is from a server that takes tools only if the model doesn't reason.
func RejectsToolsWithEffort(err error) bool {
	rejection, rejected := errors.AsType[*Rejection](err)
	return rejected && rejection.words.refuseTools() && rejection.words.mention("effort")
}

// RejectsToolChoice reports whether err is a server's rejection of a request's tool_choice.
func RejectsToolChoice(err error) bool {
	rejection, rejected := errors.AsType[*Rejection](err)
	return rejected && rejection.words.mention("tool_choice", "tool choice", "toolchoice")
}

// ToolsFault returns the fault for a rejection that is about the tools of a request, and nil for any other error.
func ToolsFault(err error) *model.Error {
	rejection, rejected := errors.AsType[*Rejection](err)
	if !rejected {
		return nil
	}
	words := rejection.words
	switch {
	case rejection.isBrokenUse:
		return model.ToolsMisused()
	case !words.refuseTools():
		return nil
	case words.mention("--jinja"):
		return model.ToolsRefused("llama.cpp takes tools only if it is started with --jinja.")
	case words.mention("--enable-auto-tool-choice"):
		return model.ToolsRefused(
			"vLLM takes tools only if it is started with --enable-auto-tool-choice and --tool-call-parser.")
	case words.mention("effort"):
		return ToolsNeedNoReasoning()
	}
	return model.ToolsRefused("the server takes no tools for this model.")
}

// ToolsNeedNoReasoning is the fault of a model whose reasoning rules tools out, and can't be turned off.
func ToolsNeedNoReasoning() *model.Error {
	return model.ToolsRefused("the server takes tools only with reasoning turned off, " +
		"which this model or model.extra_body doesn't allow.")
}
