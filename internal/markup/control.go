package markup

import (
	"encoding/json"
	"regexp"
	"strings"
)

// codePattern matches a closed code block or code span.
const codePattern = "(?s:```.*?```)|(?s:~~~.*?~~~)|``[^\n]+?``|`[^`\n]+`"

var (
	codeOrToken = regexp.MustCompile(`(` + codePattern + `)|` + tokenShape.String())
	// toolFence matches the code blocks in which Gemma and Gemini write calls and their results.
	toolFence = regexp.MustCompile("^```tool_(?:code|calls?|outputs?)\\b")

	roleName = regexp.MustCompile(`^\s*(assistant|model|ai|user|human|system|developer|tool|ipython|functions\.\w+)` +
		`(?: to=[\w.]+)?\b:?`)
	// kimiRole is the role's name that Kimi repeats after the token for that role.
	kimiRole    = regexp.MustCompile(`^\w+<\|im_middle\|>`)
	finalHeader = regexp.MustCompile(`^\s*final(?:[^\n]{0,40}?<\|message\|>)?`)
	channelEnd  = regexp.MustCompile(`<\|(?:end|call|return)\|>`)

	// brokenEdges matches a role's name whose tokens the server has dropped, and a token that was cut short.
	brokenEdges = regexp.MustCompile(`^assistant\n|<[|｜][A-Za-z_▁]*[|｜]?$`)

	// sentenceGoesOn matches the text after a token that the answer is talking about.
	sentenceGoesOn = regexp.MustCompile(`^,? [\p{Ll}\p{Lo}]+(?:[ .,]|$)`)
	// htmlStrike tells HTML's tag for struck text from the tokens with which Llama 2 begins and ends a reply.
	htmlStrike = regexp.MustCompile(`^<s>[^<\n]{1,200}</s> *[^\s<\[]`)

	// mistralCallName is what newer Mistral models write before a call's arguments.
	mistralCallName = regexp.MustCompile(`^\s*[\w.-]*(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?`)
	// bareCall matches a reply that is a call whose tokens the server has already dropped.
	bareCall = regexp.MustCompile(`(?s)^(?:\[[\w.]+\(\w+=.*\)\]|functools\[.*|` +
		`(?:assistant)?(?:commentary)? ?to=(?:functions|browser)\..*|` +
		`\[?\s*\{\s*(?:"type":\s*"function",\s*)?"name":\s*"[\w.-]+",\s*"(?:arguments|parameters)":.*[}\]])$`)
)

// StripControlTokens removes a chat template's tokens, raw tool calls, and any turns that the model made up after
// its own. Tokens inside code stay. Call it after StripThinking, because reasoning may mention any token.
func StripControlTokens(text string) string {
	s := tokenStripper{rest: withinReplyLimit(text)}
	for s.rest != "" {
		s.step()
	}
	answer := strings.TrimSpace(brokenEdges.ReplaceAllString(s.answer.String(), ""))
	if bareCall.MatchString(answer) {
		return ""
	}
	return answer
}

type tokenStripper struct {
	rest   string
	answer strings.Builder
	// answered is set once the answer holds something visible.
	answered bool
	// inOtherTurn is set while the model repeats a turn of its prompt.
	inOtherTurn bool
	// turnEnded is set once the model has ended a turn of its own.
	turnEnded bool
}

// step reads up to the next token, and acts on it.
func (s *tokenStripper) step() {
	match := codeOrToken.FindStringSubmatchIndex(s.rest)
	if match == nil {
		s.keep(s.take(len(s.rest)))
		return
	}
	s.keep(s.take(match[0]))
	if strike := htmlStrike.FindString(s.rest); strike != "" {
		s.keep(s.take(len(strike)))
		return
	}
	written := s.take(match[1] - match[0])
	isCode := match[2] >= 0
	switch {
	case !isCode:
		s.handleToken(written)
	case !toolFence.MatchString(written):
		s.keep(written)
	}
}

func (s *tokenStripper) handleToken(written string) {
	found := classify(written)
	switch found.kind {
	case notControl:
		s.keep(written)
	case marker:
	case endOfTurn:
		s.endTurn()
	case turnHeader:
		s.readRole()
	case assistantHeader:
		s.take(len(kimiRole.FindString(s.rest)))
		s.inOtherTurn = false
	case otherHeader:
		s.beginOtherTurn()
	case channelHeader:
		s.readChannel()
	case toolBlock:
		s.skipBlock(found.closer)
	case toolValue:
		s.take(len(mistralCallName.FindString(s.rest)))
		s.skipValue()
	}
}

func (s *tokenStripper) take(length int) string {
	taken := s.rest[:length]
	s.rest = s.rest[length:]
	return taken
}

func (s *tokenStripper) keep(text string) {
	if s.inOtherTurn {
		return
	}
	// A token that stood between two spaces leaves one.
	if strings.HasSuffix(s.answer.String(), " ") {
		text = strings.TrimPrefix(text, " ")
	}
	s.answer.WriteString(text)
	s.answered = s.answered || hasVisible(text)
}

// isMidSentence reports whether the token just read stands between the words of one sentence.
func (s *tokenStripper) isMidSentence() bool {
	return s.answered && strings.HasSuffix(s.answer.String(), " ") && sentenceGoesOn.MatchString(s.rest)
}

func (s *tokenStripper) endTurn() {
	switch {
	case s.inOtherTurn:
		s.inOtherTurn = false
	case s.isMidSentence():
	case s.answered:
		s.rest = ""
	default:
		s.turnEnded = true
	}
}

func (s *tokenStripper) readRole() {
	match := roleName.FindStringSubmatch(s.rest)
	if match == nil {
		return
	}
	s.take(len(match[0]))
	switch match[1] {
	case "assistant", "model", "ai":
		s.inOtherTurn = false
	default:
		s.beginOtherTurn()
	}
}

// beginOtherTurn ends the answer, unless the model has only begun by repeating its prompt.
func (s *tokenStripper) beginOtherTurn() {
	if s.answered || s.turnEnded {
		s.rest = ""
	}
	s.inOtherTurn = true
}

// readChannel skips a message unless it is in the final channel, which alone is meant for readers.
func (s *tokenStripper) readChannel() {
	if header := finalHeader.FindString(s.rest); header != "" {
		s.take(len(header))
		return
	}
	end := channelEnd.FindStringIndex(s.rest)
	if end == nil {
		s.rest = ""
		return
	}
	s.take(end[1])
}

// skipBlock skips to the end of closer. A block that never closes lasts to the end of the reply,
// unless the answer only names its tag.
func (s *tokenStripper) skipBlock(closer string) {
	if s.isMidSentence() {
		return
	}
	for from := 0; ; {
		match := tokenShape.FindStringIndex(s.rest[from:])
		if match == nil {
			break
		}
		written := s.rest[from+match[0] : from+match[1]]
		from += match[1]
		if plainSpelling(written) == closer {
			s.take(from)
			return
		}
	}
	s.rest = ""
}

// skipValue skips a call's JSON. A call that is anything else lasts to the end of the reply.
func (s *tokenStripper) skipValue() {
	decoder := json.NewDecoder(strings.NewReader(s.rest))
	var call json.RawMessage
	if err := decoder.Decode(&call); err != nil {
		s.rest = ""
		return
	}
	s.take(int(decoder.InputOffset()))
	// Llama separates several calls with semicolons.
	if strings.HasPrefix(s.rest, ";") {
		s.rest = ""
	}
}
