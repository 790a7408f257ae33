package model

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Stop is what a server's finish reason or stop reason says about the text that came with it.
type Stop int

// The kinds of stop.
const (
	// StopUnknown is a reason that says neither that the text is whole nor that it isn't.
	StopUnknown Stop = iota
	// StopWhole is a model that ended its answer by itself.
	StopWhole
	// StopCut is an answer that ran into a limit.
	StopCut
	// StopRefused is an answer that the model or a filter broke off or blocked.
	StopRefused
	// StopFailed is a server that failed while the model wrote.
	StopFailed
	// StopTool is a model that stopped to use a tool, so its text is not yet the answer.
	StopTool
)

// ParseStop reads any server's reason. Gateways pass on their providers' own names, such as "MAX_TOKENS" or
// "content_filter: RECITATION", so it goes by the words in a reason. A server that gives none has a whole answer.
func ParseStop(reason string) Stop {
	// Only the letters count, so that "end_turn", "END-TURN" and "endTurn" are alike.
	letters := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, reason)
	contains := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(letters, word) })
	}
	switch letters {
	case "", "stop", "stopped", "stopsequence", "stopword", "stoptoken", "stopstring", "eos", "eostoken", "eosfound",
		"eot", "end", "endturn", "endofturn", "endoftext", "endofsequence", "complete", "completed", "finish",
		"finished", "done", "normal", "success":
		return StopWhole
	}
	switch {
	case contains("malformed", "unexpected"):
		return StopFailed
	case contains("filter", "safety", "recitation", "refus", "block", "prohibited", "spii", "guardrail", "sensitive",
		"toxic", "moderat", "policy", "armor", "language"):
		return StopRefused
	case contains("length", "max", "limit", "context", "truncat", "incomplete", "repetit", "other"):
		return StopCut
	case contains("error", "fail", "abort", "cancel", "interrupt", "timeout", "insufficient", "overload", "unload"):
		return StopFailed
	case contains("tool", "function", "pause"):
		return StopTool
	}
	return StopUnknown
}

// CutsOff reports whether a text that came with this stop must be marked as unfinished. Where the reason is
// unknown, only the text can tell: it counts as whole if it ends a sentence.
func (s Stop) CutsOff(text string) bool {
	if s != StopUnknown {
		return s != StopWhole
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, " \n*_)\"'”»"))
	return !unicode.Is(unicode.Sentence_Terminal, last)
}
