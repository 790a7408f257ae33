package markup

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
)

// maxMadeUpTurn is in bytes. It bounds the search for the end of a turn.
const maxMadeUpTurn = 2048

// codePattern matches a closed code block or code span.
const codePattern = "(?s:```.*?```)|(?s:~~~.*?~~~)|``[^\n]+?``|`[^`\n]+`"

// citationPattern matches the marks with which OpenAI's and Google's models point at sources that readers can't see.
const citationPattern = ` ?(?:【[^【】\n†]{0,40}†[^【】\n]{0,200}】|【oaicite:\d+】|` +
	`\x{E200}\w*cite[^\x{E201}\n]{0,200}\x{E201}|` +
	`:?contentReference\[oaicite:\d+\]\{index=\d+\}|\[cite: ?\d[\d, -]{0,40}\])|\[cite_(?:start|end)\]`

var (
	codeOrToken = lazyregexp.New(`(` + codePattern + `)|(` + citationPattern + `)|` + tokenShape.String())
	// bracketedWord matches Mistral's tokens, which are also how people write the label of a button.
	bracketedWord = lazyregexp.New(`^\[/?[A-Z_]+\]$`)
	// toolFence matches the code blocks in which Gemma and Gemini write calls and their results.
	toolFence = lazyregexp.New("^```tool_(?:code|calls?|outputs?)\\b")

	roleName = lazyregexp.New(`^\s*(assistant|model|ai|user|human|system|developer|tool|ipython|functions\.\w+)` +
		`(?: to=[\w.]+)?\b:?`)
	// nemotronRole has a capital like any first word, so it counts only on a line of its own.
	nemotronRole = lazyregexp.New(`^(Assistant|User|System|Tool)(?:\n|$)`)
	// kimiRole is the role's name that Kimi repeats after the token for that role.
	kimiRole    = lazyregexp.New(`^\w+<\|im_middle\|>`)
	finalHeader = lazyregexp.New(`^\s*final(?:[^\n]{0,40}?<\|message\|>)?`)
	channelEnd  = lazyregexp.New(`<\|(?:end|call|return)\|>`)

	// brokenEdges matches a role's name whose tokens the server has dropped, and a token that was cut short.
	brokenEdges = lazyregexp.New(`^assistant\n|<[|｜][A-Za-z_▁]*[|｜]?$`)

	// sentenceGoesOn matches the text after a token that the answer is talking about.
	sentenceGoesOn = lazyregexp.New(`^,? [\p{Ll}\p{Lo}]+(?:[ .,]|$)`)
	// htmlStrike tells HTML's tag for struck text from the tokens with which Llama 2 begins and ends a reply.
	htmlStrike = lazyregexp.New(`^<s>[^<\n]{1,200}</s> *[^\s<\[]`)

	// mistralCallName is what newer Mistral models write before a call's arguments.
	mistralCallName = lazyregexp.New(`^\s*[\w.-]*(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?`)
	// bareCall matches a reply that is a call whose tokens the server has already dropped.
	bareCall = lazyregexp.New(`(?s)^(?:\[[\w.]+\(\w+=.*\)\]|functools\[.*|` +
		`(?:assistant)?(?:commentary)? ?to=(?:functions|browser)\..*|` +
		`\[?\s*\{\s*(?:"type":\s*"function",\s*)?"name":\s*"[\w.-]+",\s*"(?:arguments|parameters)":.*[}\]])$`)
)

// StripControlTokens removes a chat template's tokens, raw tool calls, and any turns that the model made up after
// its own. Tokens inside code stay. Call it after StripThinking, because reasoning may mention any token.
func StripControlTokens(text string) string {
	answer, _ := stripControlTokens(text)
	return answer
}

// stripControlTokens also reports whether a tool call or its result was among what it removed.
func stripControlTokens(text string) (answer string, droppedToolUse bool) {
	s := tokenStripper{rest: withinReplyLimit(text)}
	for s.rest != "" {
		s.step()
	}
	answer = strings.TrimSpace(brokenEdges.ReplaceAllString(s.answer.String(), ""))
	if bareCall.MatchString(answer) {
		return "", true
	}
	return answer, s.droppedToolUse
}

// tokenStripper moves a reply from rest to answer, without its control tokens and what they enclose.
type tokenStripper struct {
	rest   string
	answer strings.Builder
	// answered is set once the answer holds something visible.
	answered bool
	// inOtherTurn is set while the model repeats a turn of its prompt.
	inOtherTurn bool
	// turnEnded is set once the model has ended a turn of its own.
	turnEnded bool
	// droppedToolUse is set once a tool call or its result has been skipped.
	droppedToolUse bool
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
	isCitation := match[4] >= 0
	switch {
	case isCitation:
		// It is dropped.
	case !isCode:
		s.handleToken(written)
	case toolFence.MatchString(written):
		s.droppedToolUse = true
	default:
		s.keep(written)
	}
}

// handleToken acts on what was just read and has the shape of a token.
func (s *tokenStripper) handleToken(written string) {
	found := classify(written)
	if bracketedWord.MatchString(written) && s.isLabel(found.kind) {
		s.keep(written)
		return
	}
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
		if bracketedWord.MatchString(written) || !s.isMidSentence() {
			s.beginOtherTurn()
		}
	case channelHeader:
		s.readChannel()
	case toolBlock:
		s.skipBlock(found.closer)
	case toolValue:
		s.take(len(mistralCallName.FindString(s.rest)))
		s.skipValue()
	}
}

// take removes a number of bytes from the start of rest, and returns them.
func (s *tokenStripper) take(length int) string {
	taken := s.rest[:length]
	s.rest = s.rest[length:]
	return taken
}

// keep adds text to the answer, unless it is part of another speaker's turn.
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

// isLabel reports whether the word in square brackets just read is part of a sentence, as in "Press [INST] twice".
func (s *tokenStripper) isLabel(kind tokenKind) bool {
	if kind != otherHeader {
		return !s.inOtherTurn && s.isMidSentence()
	}
	// A made-up turn has an end, after which the model answers it.
	_, afterTurn, isClosed := strings.Cut(s.rest[:min(len(s.rest), maxMadeUpTurn)], "[/INST]")
	if isClosed {
		return s.isMidSentence() && sentenceGoesOn.MatchString(afterTurn)
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s.answer.String(), " "))
	isSentenceOpen := s.answered && !strings.ContainsRune(".!?\n", last)
	return isSentenceOpen || sentenceGoesOn.MatchString(s.rest)
}

// endTurn acts on a token that ends a turn. Once the model has answered, all that follows is made up.
func (s *tokenStripper) endTurn() {
	switch {
	case s.inOtherTurn:
		s.inOtherTurn = false
	case s.isMidSentence():
		// The answer is only talking about the token.
	case s.answered:
		s.rest = ""
	default:
		s.turnEnded = true
	}
}

// readRole reads the "user" or "assistant" after a token that begins a turn, and notes whose turn it is.
func (s *tokenStripper) readRole() {
	match := roleName.FindStringSubmatch(s.rest)
	if match == nil {
		match = nemotronRole.FindStringSubmatch(s.rest)
	}
	if match == nil {
		return
	}
	s.take(len(match[0]))
	switch strings.ToLower(match[1]) {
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
	// Repeated parts of the prompt are skipped in the same way.
	isPrompt := closer == "<</sys>>" || closer == "[/system_prompt]" || closer == "[/available_tools]"
	s.droppedToolUse = s.droppedToolUse || !isPrompt
	from := 0
	for {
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
	s.droppedToolUse = true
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
