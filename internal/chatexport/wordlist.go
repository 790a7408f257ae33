package chatexport

import (
	"strings"
)

// wordList is phrases in folded form, with bars between them.
type wordList string

// has reports whether s is one of the phrases.
func (l wordList) has(s string) bool { return l.find(func(p string) bool { return s == p }) }

// occursIn reports whether one of the phrases is anywhere in s.
func (l wordList) occursIn(s string) bool {
	return l.find(func(p string) bool { return strings.Contains(s, p) })
}

// endsText reports whether s ends with one of the phrases.
func (l wordList) endsText(s string) bool {
	return l.find(func(p string) bool { return strings.HasSuffix(s, p) })
}

// startsText reports whether s starts with one of the phrases.
func (l wordList) startsText(s string) bool {
	return l.find(func(p string) bool { return strings.HasPrefix(s, p) })
}

func (l wordList) find(match func(phrase string) bool) bool {
	for phrase := range strings.SplitSeq(string(l), "|") {
		if match(phrase) {
			return true
		}
	}
	return false
}
