package poll

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

const (
	maxQuestionWords = 12
	// maxOptionWords is for options that commas part. One on a line of its own may have maxLineWords.
	maxOptionWords = 4
	maxLineWords   = 8
)

var (
	// plainText is words, numbers, emoji, and the marks that stand inside a time, a price or a name.
	plainText = lazyregexp.New(`^(?:[\pL\pM\pN\p{So}\p{Sk}\p{Sc}\p{Cf} '’׳״%+&]|` +
		`\d[:.,/]\d|\pL-[\pL\d]|\d-\d|\p{Hebrew}"\p{Hebrew})+!*$`)
	// otherScript finds the languages in which a further request would go unnoticed.
	otherScript = lazyregexp.New(`[^\p{Latin}\p{Hebrew}\PL]`)
	// questionWord opens a question that needs no colon before it, as in "poll when? Friday or Sunday".
	questionWord = lazyregexp.New(`(?i)^(?:what|what's|when|where|who|who's|which|how|` +
		`מה|מי|מתי|איפה|לאן|כמה|ב?איז[הו])(?: .*)?[?؟]$`)
	// needsModel matches the words that point at the chat, speak to the bot, or say how the poll is to be run.
	needsModel = lazyregexp.New(wordStart +
		`those|these|them|above|same|previous|earlier|suggested|mentioned|said|sent|proposed|` +
		`discussed|listed|etc|whatever|options|remind\w*|ping|tag|poll|summar\w+|recap|translate|also|then|instead|` +
		`actually|anonymous\w*|multiple|deadline|btw|` +
		`ה?אלה|ה?אלו|ההם|הנ"?ל|למעלה|הקודמ\S+|ש?הציע\S*|שהצענו|שאמר\S*|שדיברנו|שעלו|וכו'?|אפשרויות|האפשרויות|` +
		`ו?תזכיר\S*|ו?תזכורת|ה?סקר|ו?תסכם|וגם|ואז|בעצם|במקום|אנונימי` + wordEnd)
	// instruction matches the words that no plain option has: it is a name or an answer, not a sentence.
	instruction = lazyregexp.New(wordStart +
		`and|or|you|u|your|we|us|everyone|everybody|people|what|what's|whats|who|when|where|` +
		`this|that|one|ones|ideas?|suggestions?|usual|every|each|\d+ to \d+|זה|זאת|ההוא|ההיא|ה?רעיון|ה?הצעה|כל|` +
		`why|how|which|if|unless|until|add|make|close[sd]?|ends?|pin|post|send|tell|let|allow|pick|choose|vote|keep|` +
		`cancel|delete|remove|show|list|suggest|give|find|all|please|pls|thanks|thx|plus|` +
		`מה|מי|מתי|איפה|איך|כמה|אם|עד|או|לנו|כולם|בבקשה|תודה|אפשר|` +
		`תוסיף|תסגור|תשלח|תגיד|תעשה|תבדוק|תצביעו|תבחרו|לסגור|נסגר|סגור|הוסף|שלח|בטל|מחק|תן` + wordEnd)
	// standardAnswer matches the options that are plain although they have such a word.
	standardAnswer = lazyregexp.New(`(?i)^(?:can['’]?t(?: make it| come)?|yes please|no thanks|not sure(?: yet)?|` +
		`(?:don['’]?t|doesn['’]?t) (?:care|mind|know|matter)|not (?:coming|me)|something else|no preference|` +
		`i['’]?m (?:in|out)|(?:this|next) (?:week|weekend|month)|כן בבקשה|לא תודה|לא משנה לי)$`)
	// nameOrTime is a longer last option that can't be a remark. In Hebrew, a verb that asks for something
	// mostly opens with ת or ל.
	nameOrTime = lazyregexp.New(`^(?:[\p{Lu}\d]\S*(?: [\p{Lu}\d]\S*| [ap]m)+|[א-כמ-ש]\S* \S+|לא \S+)$`)
	// hebrewAnd is a word that opens with "and", and so adds a last option or a request.
	hebrewAnd = lazyregexp.New(wordStart +
		`ו\S{2,}` + wordEnd)
)

// A pattern between these matches a whole word. Go's \b knows only Latin letters.
const wordStart, wordEnd = `(?i)(?:^|\s)(?:`, `)(?:\s|$)`

// IsCertain reports whether Read finds a poll without a flaw, and that poll is all that the text asks for. That takes
// a question and then a list of short options, which can be understood without the chat.
func IsCertain(text string) bool {
	p, flaw, isPoll := Read(text)
	if !isPoll || flaw != None || otherScript.MatchString(text) {
		return false
	}
	body, _, _ := cutRequest(text)
	_, list := cutQuestion(multipleInBrackets.ReplaceAllString(body, " "))
	list = strings.TrimSpace(list)
	// Without a colon, the words after "poll" may be about it: "make a poll next week", "poll results?".
	request := strings.TrimRight(text[:strings.LastIndex(text, body)], " ")
	isSetOff := strings.LastIndexAny(request, ":\n-") == len(request)-1 || questionWord.MatchString(p.Question)
	if list == "" || !isSetOff || !isPlainQuestion(p.Question) {
		return false
	}
	maxWords := maxOptionWords
	if strings.Contains(list, "\n") {
		maxWords = maxLineWords
	}
	hasOddOption := slices.ContainsFunc(p.Options, func(option string) bool {
		return countWords(option) > maxWords || !isPlainOption(option)
	})
	return !hasOddOption && !endsDifferently(list, p.Options)
}

func isPlainQuestion(question string) bool {
	question = strings.TrimRight(question, "?؟ ")
	return countWords(question) <= maxQuestionWords && plainText.MatchString(question) &&
		!needsModel.MatchString(question)
}

func isPlainOption(option string) bool {
	if standardAnswer.MatchString(option) {
		return true
	}
	return plainText.MatchString(option) && !needsModel.MatchString(option) && !instruction.MatchString(option)
}

// endsDifferently reports whether the last option is unlike the others, as a remark after the list would be.
func endsDifferently(list string, options []string) bool {
	lines := strings.Split(list, "\n")
	lostBullet := bullet.MatchString(lines[0]) && !bullet.MatchString(strings.TrimSpace(lines[len(lines)-1]))
	if lostBullet || strings.Contains(list, "\n\n") {
		return true
	}
	last := options[len(options)-1]
	if hebrewAnd.MatchString(last) {
		return true
	}
	longest := 0
	for _, option := range options[:len(options)-1] {
		longest = max(longest, countWords(option))
	}
	// A bullet marks an option as one, whatever its length.
	isSurelyOption := bullet.MatchString(lines[0]) || standardAnswer.MatchString(last) || nameOrTime.MatchString(last)
	return countWords(last) > longest && !isSurelyOption
}

func countWords(text string) int { return len(strings.Fields(text)) }
