package markup

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

const thinkingNames = `(?:\w+:)?(?:think|thinking|thoughts?|reasoning)`

var (
	// thinkingTag's first group matches a tag that closes.
	thinkingTag = lazyregexp.New(`(?i)` +
		`(<\s*/\s*` + thinkingNames + `\s*>|\[/think\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>|<channel\|>)|` +
		`<` + thinkingNames + `(?:\s[^<>]*)?>|\[think\]|◁think▷|` +
		`<\|(?:begin_of_thought|start_thinking)\|>|<\|channel>thought`)

	// Harmony is the format of gpt-oss, which writes its reasoning and its answer in separate channels.
	harmonyFinal = lazyregexp.New(`(?s)<\|channel\|>\s*final\b.*?<\|message\|>(.*?)` +
		`(?:<\|(?:end|return|start|channel)\|>|$)`)
	harmonyOther = lazyregexp.New(`(?s)<\|channel\|>.*?(?:<\|end\|>|$)|` +
		`<\|start\|>(?:assistant)?|<\|(?:message|return)\|>`)
	// Some servers drop harmony's special tokens, and leave the channels' names glued to the text.
	harmonyGlued = lazyregexp.New(`(?s)^\s*analysis(?:.*assistantfinal|\p{Lu}.*)`)
)

// StripThinking removes a model's reasoning. What follows a tag that never closes is reasoning, and so
// is what precedes a tag that was never opened.
func StripThinking(text string) string {
	text = finalChannel(text)
	var answer strings.Builder
	thinking := false
	done := 0
	for _, tag := range findThinkingTags(text) {
		switch {
		case !thinking && tag.closes:
			answer.Reset()
		case !thinking:
			answer.WriteString(text[done:tag.start])
		}
		thinking = !tag.closes
		done = tag.end
	}
	if !thinking {
		answer.WriteString(text[done:])
	}
	return strings.TrimSpace(answer.String())
}

// StartsInThinking reports whether a text closes its thinking without having opened it. That happens where the
// server's template puts the opening tag at the end of the prompt.
func StartsInThinking(text string) bool {
	tags := findThinkingTags(text)
	return len(tags) > 0 && tags[0].closes
}

// ClosesThinking reports whether a text has a tag that ends thinking.
func ClosesThinking(text string) bool {
	return slices.ContainsFunc(findThinkingTags(text), func(tag foundThinkingTag) bool { return tag.closes })
}

type foundThinkingTag struct {
	start, end int
	closes     bool
}

func findThinkingTags(text string) []foundThinkingTag {
	var tags []foundThinkingTag
	for _, match := range thinkingTag.FindAllStringSubmatchIndex(text, -1) {
		tag := foundThinkingTag{start: match[0], end: match[1], closes: match[2] >= 0}
		// A tag in backticks is being talked about.
		if strings.HasSuffix(text[:tag.start], "`") && strings.HasPrefix(text[tag.end:], "`") {
			continue
		}
		tags = append(tags, tag)
	}
	return tags
}

// finalChannel returns the answer from a reply in the harmony format, and any other reply unchanged.
func finalChannel(text string) string {
	// A token in backticks is being talked about.
	if strings.Count(text, "<|channel|>") == strings.Count(text, "`<|channel|>") {
		return harmonyGlued.ReplaceAllString(text, "")
	}
	if finals := harmonyFinal.FindAllStringSubmatch(text, -1); finals != nil {
		return finals[len(finals)-1][1]
	}
	return harmonyOther.ReplaceAllString(text, "")
}
