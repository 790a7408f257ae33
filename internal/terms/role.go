package terms

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// Name returns the words of a display name by which someone may be meant. It leaves out stop words,
// numbers, emoji, initials, and the particles inside a name such as "Ana de la Cruz".
func Name(name string) []string {
	words := slices.DeleteFunc(Split(name), func(word string) bool {
		first, size := utf8.DecodeRuneInString(word)
		isOneCharacter := size == len(word)
		return isEnglishStopWord(word) || isHebrewStopWord(word) || !unicode.IsLetter(first) || isOneCharacter
	})
	var parts []string
	for i, word := range words {
		// A first or last name is kept whatever it means in another language, as in "Uma Das".
		isInside := i > 0 && i < len(words)-1
		if !isInside || !isLatinFunctionWord(word) {
			parts = append(parts, word)
		}
	}
	return parts
}

// IsFirstPerson reports whether a word from Split makes the writer the subject.
func IsFirstPerson(word string) bool {
	switch plainSpelling(word) {
	case "i", "my", "אני", "שלי":
		return true
	// "Yo", "eu", "io", "mon" and "ben" are left out, since they mean other things in English.
	case "dije", "escribi", "falei", "escrevi", "meu", "minha", "je", "mio", "miei", "ich", "mein", "meine",
		"meinen", "dedim", "demistim", "soyledim", "yazdim", "benim",
		"я", "мои", "моя", "мою", "انا", "मैं", "मैंने", "मेरा", "मेरी", "मेरे":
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
	switch plainSpelling(word) {
	case "say", "said", "tell", "told", "write", "wrote", "mention", "mentioned", "talk", "talked",
		"says", "tells", "asked", "according", "discuss", "discussed", "happen", "happened",
		"anyone", "someone", "anything",
		"אמר", "אמרה", "אמרו", "אמרתי", "אמרנו", "נאמר", "כתב", "כתבה", "כתבו", "כתבתי",
		"סיפר", "סיפרה", "סיפרתי", "דיברנו", "דיברו", "קרה", "מישהו":
		return true
	case "dijo", "dije", "dijeron", "dijimos", "dicho", "escribio", "escribi", "menciono", "hablo", "hablamos",
		"alguien",
		"disse", "disseram", "falou", "falei", "falamos", "escreveu", "escrevi", "mencionou", "alguem",
		"dit", "ecrit", "parle", "mentionne", "quelqu", "detto", "scritto", "parlato", "menzionato", "qualcuno",
		"sagte", "gesagt", "schrieb", "geschrieben", "erzahlt", "erwahnt", "gesprochen", "besprochen", "passiert",
		"jemand",
		"dedi", "dedim", "demisti", "demistim", "soyledi", "soyledim", "yazdi", "yazdim", "bahsetti", "konustuk",
		"сказал", "сказала", "сказали", "говорил", "говорила", "говорили", "писал", "писала", "написал",
		"написала", "обсуждали", "случилось",
		"قال", "قالت", "قالوا", "قلت", "ذكر", "ذكرت", "تحدثنا", "कहा", "बताया", "लिखा", "बोला":
		return true
	}
	return false
}
