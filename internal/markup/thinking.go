package markup

import (
	"regexp"
	"strings"
)

const thinkingNames = `(?:\w+:)?(?:think|thinking|thoughts?|reasoning)`

var (
	// thinkingTag's first group matches a tag that closes.
	thinkingTag = regexp.MustCompile(`(?i)` +
		`(<\s*/\s*` + thinkingNames + `\s*>|\[/think\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>|<channel\|>)|` +
		`<` + thinkingNames + `(?:\s[^<>]*)?>|\[think\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>|<\|channel>thought`)

	harmonyFinal = regexp.MustCompile(`(?s)<\|channel\|>\s*final\b.*?<\|message\|>(.*?)(?:<\|(?:end|return|start|channel)\|>|$)`)
	harmonyOther = regexp.MustCompile(`(?s)<\|channel\|>.*?(?:<\|end\|>|$)|<\|start\|>(?:assistant)?|<\|(?:message|return)\|>`)
	// Some servers drop harmony's special tokens, and leave the channels' names glued to the text.
	harmonyGlued = regexp.MustCompile(`(?s)^\s*analysis(?:.*assistantfinal|\p{Lu}.*)`)
)

// StripThinking removes a model's reasoning. What follows a tag that never closes is reasoning, and so
// is what precedes a tag that was never opened.
func StripThinking(text string) string {
	text = finalChannel(text)
	var answer strings.Builder
	thinking, done := false, 0
	for _, tag := range thinkingTag.FindAllStringSubmatchIndex(text, -1) {
		// A tag in backticks is being talked about.
		if strings.HasSuffix(text[:tag[0]], "`") && strings.HasPrefix(text[tag[1]:], "`") {
			continue
		}
		closes := tag[2] >= 0
		switch {
		case !thinking && closes:
			answer.Reset()
		case !thinking:
			answer.WriteString(text[done:tag[0]])
		}
		thinking, done = !closes, tag[1]
	}
	if !thinking {
		answer.WriteString(text[done:])
	}
	return strings.TrimSpace(answer.String())
}

func finalChannel(text string) string {
	if !strings.Contains(text, "<|channel|>") {
		return harmonyGlued.ReplaceAllString(text, "")
	}
	if finals := harmonyFinal.FindAllStringSubmatch(text, -1); finals != nil {
		return finals[len(finals)-1][1]
	}
	return harmonyOther.ReplaceAllString(text, "")
}
