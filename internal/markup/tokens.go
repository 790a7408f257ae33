package markup

import (
	"strings"

	"beckon/internal/lazyregexp"
)

// tokenKind says what a control token does to the text around it.
type tokenKind int

const (
	// notControl only looks like a token, as <name> does.
	notControl tokenKind = iota
	// marker is removed, and the text around it stays.
	marker
	endOfTurn
	// turnHeader is followed by the name of a role.
	turnHeader
	assistantHeader
	// otherHeader begins a turn of the user, the system or a tool.
	otherHeader
	// channelHeader is followed by the name of one of gpt-oss's channels.
	channelHeader
	// toolBlock begins a call or a result that lasts until a closing token.
	toolBlock
	// toolValue begins a call that has no closing token.
	toolValue
)

type token struct {
	kind tokenKind
	// closer is the plain spelling of the token that ends a toolBlock.
	closer string
}

var (
	// tokenShape matches whatever may be a token. classify decides whether it is one.
	tokenShape = lazyregexp.New(`<</?SYS>>|\[e~\[|\]~!?b[\]\[]|\[gMASK\]|\[/?[A-Z_]{4,20}\]|\[\|\w{1,20}\|\]|` +
		`</? ?[|｜][^<>\n]{1,200}>|</?[A-Za-z][\w:]{0,40}(?:\||[ =][^<>\n]{0,200})?>`)
	// barredName matches plain spellings such as <|im_end|>, <|turn> and <turn|>, which no ordinary text holds.
	barredName = lazyregexp.New(`^(?:</?\|[\w:./"-]+\|?>|<\w+\|>|</?\|[a-z]{4}\|\w+>|\[\|\w+\|\])$`)
	// spareName matches the numbered tokens that makers keep in reserve.
	spareName = lazyregexp.New(`^<(?:unused|(?:reserved|special|dummy)(?:_token)?_?\d+>)`)
	// toolTagName matches the XML tags of tool calls, with or without a maker's prefix.
	toolTagName = lazyregexp.New(`^</?(?:\w+[:_]|\|[a-z]{4}\|)?` +
		`(?:tool_?calls?|tool_use|tool_code|tool_responses?|tool_results?|function_?calls?|function_results?)>$`)
	// namedCall matches tags whose names are ordinary words, so that only their attribute gives them away.
	namedCall = lazyregexp.New(`^<(?:function=|(?:\w+:|\|[A-Z]{4}\|)?(?:invoke|function) name=)`)

	tagAttributes = lazyregexp.New(`([\w:])[ =][^|]*>$`)
	spacedBars    = lazyregexp.New(` ?[|｜]+ ?`)
	underscores   = lazyregexp.New(`[▁_]+`)
)

// plainSpelling gives a token in lower case, with ASCII bars and underscores and without attributes.
func plainSpelling(written string) string {
	spelling := spacedBars.ReplaceAllString(written, "|")
	spelling = underscores.ReplaceAllString(spelling, "_")
	return strings.ToLower(tagAttributes.ReplaceAllString(spelling, "$1>"))
}

// classify says which token a text is, if any. It knows the spellings in the chat templates and tool-call parsers of
// llama.cpp and SGLang.
func classify(written string) token {
	spelling := plainSpelling(written)
	if kind := turnTokenKind(spelling); kind != notControl {
		return token{kind: kind}
	}
	if closer := toolBlockCloser(spelling); closer != "" {
		return token{kind: toolBlock, closer: closer}
	}
	isToolTag := toolTagName.MatchString(spelling) || namedCall.MatchString(spacedBars.ReplaceAllString(written, "|"))
	switch {
	case isToolTag && strings.HasPrefix(spelling, "</"), isToolTag && strings.HasSuffix(written, "/>"):
		return token{kind: marker}
	case isToolTag:
		return token{kind: toolBlock, closer: "</" + spelling[1:]}
	case thinkingTag.MatchString(written):
		return token{kind: notControl}
	case strings.HasPrefix(spelling, "<extra_id_"):
		return token{kind: turnHeader}
	case barredName.MatchString(spelling), spareName.MatchString(spelling):
		return token{kind: marker}
	}
	return token{kind: notControl}
}

// turnTokenKind looks a plain spelling up among the tokens that need no closer. It gives notControl for any other.
func turnTokenKind(spelling string) tokenKind {
	switch spelling {
	case "<|im_end|>", "<|endoftext|>", "<|end_of_text|>", "<|eot_id|>", "<|eom_id|>", "<|eot|>", "<|eom|>", "</s>",
		"<end_of_turn>", "<eos>", "<turn|>", "<|end_of_sentence|>", "<|end|>", "<|return|>", "<|call|>",
		"<|end_of_turn_token|>", "<|end_of_turn|>", "<eos_token>", "[|endofturn|]", "[e~[", "<seed:eos>", "<|eos|>":
		return endOfTurn
	case "<|im_start|>", "<|start_header_id|>", "<|header_start|>", "<start_of_turn>", "<|turn>", "<|start|>",
		"<|start_of_role|>", "<|role_start|>", "]~b]", "<seed:bos>":
		return turnHeader
	case "<|assistant|>", "<|chatbot_token|>", "<|im_assistant|>", "[|assistant|]", "[/inst]":
		return assistantHeader
	case "<|user|>", "<|system|>", "<|observation|>", "<|user_token|>", "<|system_token|>", "<|im_user|>",
		"<|im_system|>", "[|user|]", "[|system|]", "[inst]":
		return otherHeader
	case "<|channel|>":
		return channelHeader
	case "[tool_calls]", "<|python_tag|>", "<|function_call|>":
		return toolValue
	case "<s>", "<bos>", "<pad>", "<unk>", "<bos_token>", "<sop>", "<eop>", "[gmask]", "]~!b[", "<</sys>>",
		"<co>", "</co>", "<co:>", "</co:>", "<start_of_image>", "<end_of_image>",
		"[/tool_calls]", "[/tool_results]", "[/system_prompt]":
		return marker
	}
	return notControl
}

// toolBlockCloser returns the token that closes the block which a plain spelling opens, or "" if it opens none.
func toolBlockCloser(spelling string) string {
	switch spelling {
	case "<|tool_calls_begin|>", "<|tool_call_begin|>", "<|tool_calls_section_begin|>", "<|tool_outputs_begin|>",
		"<|tool_output_begin|>":
		return strings.Replace(spelling, "begin", "end", 1)
	case "<|tool_call_start|>", "<|tool_response_start|>", "<|python_start|>", "<|action_start|>", "<|start_action|>",
		"<|start_tool_result|>", "<start_function_call>", "<start_function_response>":
		return strings.Replace(spelling, "start", "end", 1)
	case "<|tool_call>", "<|tool_response>":
		return "<" + strings.Trim(spelling, "<|>") + "|>"
	case "<|tool_call|>", "<|tool_calls|>", "<|tool_response|>":
		return "<|/" + spelling[2:]
	case "[tool_call]", "[tool_results]", "[available_tools]", "[system_prompt]":
		return "[/" + spelling[1:]
	case "[tool_request]":
		return "[end_tool_request]"
	case "<|tools_prefix|>":
		return "<|tools_suffix|>"
	case "<<sys>>":
		return "<</sys>>"
	}
	return ""
}
