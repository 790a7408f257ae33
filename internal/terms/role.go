package terms

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// Name returns the words of a display name by which someone may be meant. It leaves out stop words,
// numbers, emoji and initials.
func Name(name string) []string {
	return slices.DeleteFunc(Split(name), func(word string) bool {
		first, size := utf8.DecodeRuneInString(word)
		isOneCharacter := size == len(word)
		return isStopWord(word) || !unicode.IsLetter(first) || isOneCharacter
	})
}

// IsFirstPerson reports whether a word from Split makes the writer the subject.
func IsFirstPerson(word string) bool {
	switch word {
	case "i", "my", "אני", "שלי":
		return true
	}
	// A Hebrew verb carries its subject. These are "I said", "I wrote", "I sent" and "I told".
	return slices.ContainsFunc(Bare(word), func(bare string) bool {
		return bare == "אמרתי" || bare == "כתבתי" || bare == "שלחתי" || bare == "סיפרתי"
	})
}

// IsReporting reports whether a word from Split is part of asking what was said, as "say" is in "what did
// Dana say?". The message that is looked for is unlikely to hold such a word.
func IsReporting(word string) bool {
	switch word {
	case "say", "said", "tell", "told", "write", "wrote", "mention", "mentioned", "talk", "talked",
		"discuss", "discussed", "happen", "happened", "anyone", "someone", "anything",
		"אמר", "אמרה", "אמרו", "אמרתי", "אמרנו", "נאמר", "כתב", "כתבה", "כתבו", "כתבתי",
		"סיפר", "סיפרה", "סיפרתי", "דיברנו", "דיברו", "קרה", "מישהו":
		return true
	}
	return false
}
