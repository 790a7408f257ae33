package note

import (
	"slices"
	"strings"
	"unicode"
)

// maxOpeningWords is the length of "please can you make a note of this".
const maxOpeningWords = 8

// ReadRemember recognises a request to keep a fact, such as "remember: the run is on Thursday", and returns what
// follows the verb. That is empty for "remember this".
func ReadRemember(text string) (fact string, isRequest bool) {
	fields, isPolite := withoutCourtesies(fieldsOf(text))
	rest, isPlain := cutOpening(fields, plainVerbs)
	if !isPlain {
		var found bool
		if rest, found = cutOpening(fields, recallingVerbs); !found {
			return readAfterColon(text)
		}
	}
	if hasQuestionMark(fields) && !isPolite {
		return "", false
	}
	if len(rest) == 0 || isOnly(rest, pointers) {
		return "", true
	}
	if fact, found := readAfterColon(text); found {
		return fact, true
	}
	if opensWith(rest, questionWords, memories, errands) {
		return "", false
	}
	rest, isConnected := cutOpening(rest, connectors)
	// In "remember that guy who was late", "that" points at a memory.
	if len(rest) == 0 || isConnected && opensWith(rest[1:], relatives) {
		return "", false
	}
	fact = strings.TrimRight(strings.Join(rest, " "), "?")
	// Hebrew attaches its "that" to the next word. Only before "the" is it sure to be no part of that word.
	if strings.HasPrefix(fact, "שה") {
		return strings.TrimPrefix(fact, "ש"), true
	}
	isStatement := slices.ContainsFunc(rest, func(field string) bool { return isListed(field, copulas) })
	if !isConnected && !isStatement && opensWith(rest, indefinites) {
		return "", false
	}
	return fact, isPlain || isConnected || isStatement || len(rest) > 1 && strings.HasPrefix(fact, "ש")
}

// readAfterColon reads "remember: ..." and "remember this: ...".
func readAfterColon(text string) (fact string, isRequest bool) {
	head, tail, hasColon := strings.Cut(text, ":")
	opening := fieldsOf(head)
	if !hasColon || len(opening) > maxOpeningWords {
		return "", false
	}
	opening, _ = withoutCourtesies(opening)
	rest, hasVerb := cutOpening(opening, plainVerbs, recallingVerbs)
	if !hasVerb || len(rest) > 0 && !isOnly(rest, pointers) || hasQuestionMark(fieldsOf(tail)) {
		return "", false
	}
	return strings.TrimSpace(tail), true
}

// ReadForget recognises a request to remove a note, such as "forget the old gate code", and returns the words that
// name the note.
func ReadForget(text string) (name string, isRequest bool) {
	fields, isPolite := withoutCourtesies(fieldsOf(text))
	if hasQuestionMark(fields) && !isPolite {
		return "", false
	}
	rest, forgets := cutOpening(fields, forgettingVerbs)
	if !forgets {
		var deletes bool
		rest, deletes = cutOpening(fields, deletingVerbs)
		namesNote := slices.ContainsFunc(rest, func(field string) bool { return isListed(field, nouns) })
		if !deletes || !namesNote {
			return "", false
		}
	}
	name = strings.Join(rest, " ")
	if opensWith(rest, selves) || isOnly(rest, pointers) || len(namingWords(name)) == 0 {
		return "", false
	}
	return name, true
}

func isNoLetterOrDigit(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
