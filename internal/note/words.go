package note

import (
	"slices"
	"strings"

	"beckon/internal/terms"
)

// Each list has its phrases between commas, in the languages of the bot's own phrases. They are model-written.
const (
	// plainVerbs can only ask for something to be kept.
	plainVerbs = "make a note, take a note, take note, note down, write down, memorize, memorise, " +
		"תרשום לך, תרשמי לך, רשום לך, anota, apunta, anote, retiens, retenez, merk dir, merke dir, notiere, " +
		"запомни, запомните, запиши, запишите, دوّن"
	// recallingVerbs may instead ask whether the bot remembers something.
	recallingVerbs = "remember, note, keep in mind, bear in mind, don't forget, dont forget, " +
		"תזכור, זכור, recuerda, acuérdate, acordate, lembre-se, تذكر"
	// looseVerbs show that something is to be kept, but only a model can tell what.
	looseVerbs = "save, keep, store, learn, record, for the record, תרשום, תרשמי, רשום, שמור, תשמור, תשמרי, " +
		"guarda, guarde, salve, enregistre, garde, notez, speichere, merken, сохрани, احفظ, سجل"
	// changingVerbs may be about a note, or about a text that is to be mended.
	changingVerbs = "update, change, correct, replace, עדכן, תעדכן, actualiza, cambia, atualize, ändere, обнови"
	// forgettingVerbs ask for a note's removal whatever follows, and deletingVerbs may be about anything else.
	forgettingVerbs = "forget, unnote, unlearn, תשכח, שכח, תשכחי, olvida, olvídate, esqueça, esquece, oublie, " +
		"oubliez, vergiss, забудь, забудьте, انس, انسى"
	deletingVerbs = "delete, remove, drop, erase, scrap, discard, get rid of, מחק, תמחק, תמחקי, borra, elimina, " +
		"apague, apaga, remova, supprime, efface, lösche, lösch, entferne, удали, удалите, сотри, احذف, امسح"

	// courtesies may stand before a verb, and requests may too, though they make the sentence look like a question.
	courtesies = "please, pls, also, and, so, now, just, ok, okay, hey, oh, בבקשה, וגם, por favor, y, también, " +
		"também, s'il te plaît, et, bitte, und, пожалуйста, и, من فضلك"
	requests = "can you, could you, would you, will you, you can"
	// connectors join a verb to what is to be kept, and pointers stand for the message that is replied to.
	connectors = "that, de que, que, dass, что, أن"
	pointers   = "this, that, it, את זה, זאת, esto, de esto, eso, isto, isso, ça, ceci, das, dies, es, это, هذا, ذلك"

	// questionWords begin a question, or a request to be told something.
	questionWords = "what, whats, when, whens, where, wheres, who, whos, whose, which, why, how, if, whether, " +
		"מה, מהו, מהי, מתי, איפה, היכן, מי, איזה, איזו, למה, איך, כמה, האם, cuál, cuándo, dónde, quién, cómo, " +
		"cuánto, qual, quando, onde, quem, quanto, o que, quel, quelle, quand, qui, comment, combien, pourquoi, " +
		"wann, wo, wer, wie, warum, welche, welcher, ob, когда, где, кто, какой, какая, как, сколько, почему, " +
		"ما, ماذا, متى, أين, كيف, كم, هل, لماذا"
	questionOpeners = "is, isn't, are, aren't, was, were, do, does, did, can, could, should, will, would, has, have, " +
		"any, anyone, tell, show, give, say, explain, repeat, remind, translate, summarize, summarise, check, find, " +
		"write, draft, imagine, suggest, list, search, describe, " +
		"תגיד, תגידי, תזכיר, תרגם, qué, dime, diga, me diga, est-ce, dis, c'est quoi, ist, sag, что, скажи, " +
		"напомни, قل"
	// memories follow "remember" in talk of old times, and errands in a request for a reminder or a place on a list.
	memories = "that time, the time, that day, the day, that night, that one, that year, me, us"
	errands  = "to, תזכורת, напоминание, меня, нас"
	// relatives follow a noun, and go on to describe it.
	relatives = "who, whose, which, where, we went, we were, we had, we saw, we met, we ate, we stayed, we used, " +
		"you said, you told, you mentioned, i told, i mentioned"
	// indefinites follow a verb such as "write down" where something is to be made up, or someone to be signed up.
	indefinites = "a, an, some, something, un, una, um, uma, une, ein, eine, einen"

	// copulas end the subject of a statement.
	copulas = "is, are, costs, starts, moves, moved, has, הוא, היא, זה, es, son, está, é, são, est, sont, ist, " +
		"sind, это, هو, هي"
	// turningWords are too common for a search, but change what a statement says.
	turningWords = "no, not, nor, t, never, off, before, after, לא, אין, בלי, אסור, לפני, אחרי, não, sin, sem, pas, " +
		"sans, nicht, kein, keine, не, нет, без, لا, ليس, لن"
	// nouns are what members call a note, and labels the further words that don't say which note is meant.
	nouns  = "note, notes, פתק, הפתק, nota, notiz, заметку, الملاحظة, ملاحظة"
	labels = "old, please, ישן, הישן, הישנה, viejo, vieja, antiga, antigo, ancien, ancienne, alte, alten, старый, " +
		"старую, القديم"
	// selves follow "forget" in a request to erase the member's messages.
	selves = "me, about me, everything, all, my messages, אותי, הכל, את כל, de mí, todo, tudo, moi, tout, mich, " +
		"alles, меня, обо мне, про меня, всё"
)

// key is the same for words that differ only in case, accents or punctuation.
func key(text string) string { return strings.Join(terms.Split(text), " ") }

// cutOpening takes the longest phrase of some lists from the start of a text's fields.
func cutOpening(fields []string, lists ...string) (rest []string, found bool) {
	longest := 0
	for phrase := range strings.SplitSeq(strings.Join(lists, ", "), ", ") {
		length := strings.Count(phrase, " ") + 1
		if length > longest && length <= len(fields) && key(strings.Join(fields[:length], " ")) == key(phrase) {
			longest = length
		}
	}
	return fields[longest:], longest > 0
}

func opensWith(fields []string, lists ...string) bool {
	_, found := cutOpening(fields, lists...)
	return found
}

// isOnly reports whether the fields are one phrase of a list, and nothing else.
func isOnly(fields []string, list string) bool {
	rest, found := cutOpening(fields, list)
	return found && len(rest) == 0
}

// isListed reports whether a list has a single word.
func isListed(word, list string) bool { return isOnly([]string{word}, list) }

// withoutCourtesies drops the words before a verb. It reports whether they made a request of it, as "can you" does.
func withoutCourtesies(fields []string) (rest []string, isRequest bool) {
	for {
		isRequest = isRequest || opensWith(fields, requests)
		var found bool
		if fields, found = cutOpening(fields, courtesies, requests); !found {
			return fields, isRequest
		}
	}
}

// fieldsOf splits a text at its spaces, and drops the direction marks that phones put before Hebrew.
func fieldsOf(text string) []string {
	return strings.Fields(strings.NewReplacer("\u200e", "", "\u200f", "").Replace(text))
}

// hasQuestionMark doesn't count one inside a link.
func hasQuestionMark(fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		return strings.HasPrefix(field, "¿") || strings.ContainsAny(closingMarks(field), "?؟？")
	})
}

// closingMarks returns what follows the last letter or digit of a field.
func closingMarks(field string) string {
	return field[len(strings.TrimRightFunc(field, isNoLetterOrDigit)):]
}
