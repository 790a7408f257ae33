package checklist

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

const maxPlainItemWords = 3

// A pattern between these matches a whole word. Go's \b knows only Latin letters.
const wordStart, wordEnd = `(?i)(?:^|\s)(?:`, `)(?:\s|$)`

var (
	// plainItem is words in Latin or Hebrew letters, numbers and emoji, with the marks that stand inside them.
	plainItem = lazyregexp.New(`^(?:[\p{Latin}\p{Hebrew}\pM\pN\p{So} '’%&-]|\d[.,/]\d|\p{Hebrew}"\p{Hebrew})+$`)
	// needsModel matches the words that point at the chat or at a person, set a condition, or ask for more.
	needsModel = lazyregexp.New(wordStart +
		`it|this|that|these|those|them|ones?|same|other|rest|above|last|first|second|third|usual|items?|things?|` +
		`stuff|ingredients|everything|anything|something|whatever|all|etc|more|back|too|again|` +
		`i|me|my|mine|we|us|our|you|your|he|him|his|she|her|they|their|everyone|\S+['’]s|` +
		`what|which|who|when|if|unless|until|or|but|not|no|except|instead|also|then|to|for|from|on|off|` +
		`said|mentioned|suggested|add|put|remove|delete|take|remind|show|tell|make|clear|list|` +
		`ה?(?:זה|זאת|אלה|אלו|דברים|מצרכים|שאר|ראשון|אחרון)|הכו?ל|כל|עוד|שוב|משהו|בחזרה|וכו'?|` +
		`אני|לי|לנו|שלי|שלנו|של|אותי|מה|מי|אם|או|אבל|לא|חוץ|במקום|גם|אז|בשביל|ש?אמר\S*|` +
		`תוסיף|תוריד|תמחק|תזכיר|תראה|תגיד|תעשה|[לבמ]?ה?רשימ[הת]` + wordEnd)
	// onePair is an item that has "and" in its name.
	onePair = lazyregexp.New(`(?i)\b(?:mac(?:aroni)? and cheese|fish and chips|half and half|salt and vinegar|` +
		`sweet and sour|gin and tonic|black and white|cookies and cream)\b`)
)

// isCertain reports whether a request names its list, and has only short items that need nothing from the chat.
// written is its items before they were split.
func isCertain(request Request, written string) bool {
	if request.Title == "" || onePair.MatchString(written) {
		return false
	}
	return !slices.ContainsFunc(request.Items, func(item string) bool {
		return len(strings.Fields(item)) > maxPlainItemWords || !plainItem.MatchString(item) ||
			needsModel.MatchString(item)
	})
}
