package note

import (
	"slices"
	"strings"
)

// maxIntentWords bounds the reading of a long message. It is more than the longest note has.
const maxIntentWords = 600

// Intent is what an asker's own message shows that they want. It is checked against a model's use of a tool, which
// anyone may have planted. Where it misses a wish, the asker only has to say yes.
type Intent struct {
	// Stated is the message without its questions. "Is the run on Friday?" states nothing.
	Stated string
	// Keeps and Removes mean that a part of it begins with a verb such as "remember", or such as "delete".
	Keeps, Removes bool
}

// ReadIntent reads a message from which the trigger has been taken.
func ReadIntent(text string) Intent {
	var intent Intent
	var stated []string
	fields := fieldsOf(text)
	for _, sentence := range splitAfter(fields[:min(len(fields), maxIntentWords)], ".!?؟？") {
		clauses := splitAfter(sentence, ",;:،")
		isQuestion := slices.ContainsFunc(clauses, asks)
		// All that follows "remember:" is stated, even "when it rains, we meet in the gym".
		var followsVerb bool
		for _, clause := range clauses {
			keeps := orders(clause, plainVerbs, recallingVerbs, looseVerbs)
			removes := orders(clause, forgettingVerbs, deletingVerbs)
			intent.Keeps = intent.Keeps || keeps
			intent.Removes = intent.Removes || removes
			isOrder := keeps || removes || orders(clause, changingVerbs)
			if isOrder || !isQuestion || followsVerb && !hasQuestionMark(clause) {
				stated = append(stated, clause...)
			}
			followsVerb = followsVerb || keeps && strings.HasSuffix(clause[len(clause)-1], ":")
		}
	}
	intent.Stated = strings.Join(stated, " ")
	return intent
}

// splitAfter ends a part after each field that closes with one of the marks.
func splitAfter(fields []string, marks string) [][]string {
	var parts [][]string
	start := 0
	for i, field := range fields {
		if i == len(fields)-1 || strings.ContainsAny(closingMarks(field), marks) {
			parts = append(parts, fields[start:i+1])
			start = i + 1
		}
	}
	return parts
}

// asks reports whether a clause is a question, with or without its mark.
func asks(clause []string) bool {
	words, _ := withoutCourtesies(clause)
	words, _ = cutOpening(words, recallingVerbs)
	return hasQuestionMark(clause) || opensWith(words, questionWords, questionOpeners, memories)
}

// orders reports whether a clause tells the bot to do what one of the verbs says.
func orders(clause []string, verbs ...string) bool {
	words, isPolite := withoutCourtesies(clause)
	rest, hasVerb := cutOpening(words, verbs...)
	if !hasVerb || opensWith(rest, questionWords, memories) {
		return false
	}
	if !hasQuestionMark(clause) {
		return true
	}
	// "Can you remember the gate code?" asks for it, and "can you remember that it is 4821?" doesn't.
	return isPolite && (!opensWith(words, recallingVerbs) || opensWith(rest, connectors, pointers))
}
