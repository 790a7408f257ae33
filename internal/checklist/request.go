package checklist

import (
	"slices"
	"strings"
	"unicode"

	"beckon/internal/lazyregexp"
)

// Action is what a request wants done with a list.
type Action int

// The actions.
const (
	Show Action = iota
	Add
	Remove
	Clear
)

// Request is a plain request about a list, in English or Hebrew.
type Request struct {
	Action Action
	// Title is empty for "the list".
	Title string
	Items []string
	// IsPersonal is for "put me down for".
	IsPersonal bool
	// IsCertain means that this is all that the text asks for, and that it can be understood without the chat.
	IsCertain bool
}

// The parts of a request.
const (
	opening = `(?is)^(?:(?:please|pls|(?:can|could|would) you(?: please)?|בבקשה|אפשר|אתה יכול|תוכל),? )?`
	ending  = `(?:,? (?:please|pls|thanks|בבקשה|תודה))?[ .!?]*$`

	// The items take all that they can, so "tickets to Rome to the trip list" is parted at its last "to".
	items     = `(?P<items>.+)`
	lastItems = `(?P<items>.+?)`
	titleWord = `[\pL\pM\pN'’׳״"&-]+`
	title     = `(?P<title>` + titleWord + `(?: ` + titleWord + `){0,3}?)`

	bareList = `(?:` + title + ` )??list`
	theList  = `(?:the|our|my) ` + bareList
	anyList  = `(?:(?:the|our|my) )?` + bareList
	add      = `(?:add|put(?P<personal> me down for)?)`
	onto     = `\s(?:to|on|onto|in) `
	remove   = `(?:remove|delete|take|cross|tick|check)(?: off)?`
	from     = `\s(?:from|off|off of) `

	hebrewList = `ה?(?:רשימה|(?:רשימת|רשימה של) ` + title + `)`
	// Where the items follow with no colon, only the first word after "list" can be told to be the title.
	hebrewListFirst = `(?:רשימה|רשימת (?P<title>` + titleWord + `))`
	hebrewAdd       = `(?:תוסי[ףפ][יו]?|הוסף|הוסי[ףפ][יו]?|להוסיף|תרשום|תרשמי|תכניס)(?: לי| לנו)?(?: בבקשה)?`
	hebrewRemove    = `(?:תוריד[יו]?|הורד|להוריד|תמחק[יו]?|מחק|למחוק|תסיר[יו]?|הסר|להסיר|תוציא)(?: בבקשה)?`
)

var (
	showForm = lazyregexp.New(opening + `(?:` +
		`(?:what(?:['’]?s| is)(?: left| still)? (?:on|in)|show(?: me| us)?) ` + anyList + `|` +
		`מה(?: יש| נשאר)?(?: לנו)? ב` + hebrewList + `|(?:תראה|הראה|הצג|תציג)(?: לי| לנו)? את ` + hebrewList +
		`)` + ending)
	clearForm = lazyregexp.New(opening + `(?:` +
		`(?:clear|empty|delete) ` + theList + `|(?:תנקה|נקה|תרוקן|רוקן|תמחק|מחק) את ` + hebrewList +
		`)` + ending)
	addForm = lazyregexp.New(opening + `(?:` +
		`add to ` + anyList + ` *[:\n]\s*` + lastItems + `|` +
		add + `\s` + items + onto + theList + `|` + add + `\s` + items + onto + bareList + `|` +
		hebrewAdd + ` [לב]` + hebrewList + ` *[:\n]\s*` + lastItems + `|` +
		hebrewAdd + ` [לב]` + hebrewListFirst + ` ` + lastItems + `|` +
		hebrewAdd + `\s` + items + `\s[לב]` + hebrewList +
		`)` + ending)
	removeForm = lazyregexp.New(opening + `(?:` +
		`remove from ` + anyList + ` *[:\n]\s*` + lastItems + `|` +
		remove + `\s` + items + from + anyList + `|` +
		hebrewRemove + ` מ` + hebrewList + ` *[:\n]\s*` + lastItems + `|` +
		hebrewRemove + ` מה?` + hebrewListFirst + ` ` + lastItems + `|` +
		hebrewRemove + `\s` + items + `\sמ` + hebrewList +
		`)` + ending)
)

// Read reads a request such as "add milk and eggs to the shopping list". It reports false for any other text.
func Read(text string) (Request, bool) {
	text = strings.TrimSpace(strings.Map(withoutDirectionMark, text))
	forms := [...]*lazyregexp.Regexp{Show: showForm, Add: addForm, Remove: removeForm, Clear: clearForm}
	for action, form := range forms {
		match := form.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		request := Request{Action: Action(action), Title: captured(form, match, "title")}
		written := captured(form, match, "items")
		request.Items = splitItems(written)
		if written != "" && (len(request.Items) == 0 || slices.ContainsFunc(request.Items, standsAlone.MatchString)) {
			return Request{}, false
		}
		request.IsPersonal = captured(form, match, "personal") != ""
		request.IsCertain = isCertain(request, written)
		return request, true
	}
	return Request{}, false
}

// withoutDirectionMark drops the marks that phones add to Hebrew.
func withoutDirectionMark(r rune) rune {
	if unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}

// captured returns what a group of this name matched. Each way to ask has its own, and only one of them matches.
func captured(form *lazyregexp.Regexp, match []string, name string) string {
	for i, groupName := range form.SubexpNames() {
		if groupName == name && match[i] != "" {
			return match[i]
		}
	}
	return ""
}

var (
	// separator takes no comma that a digit follows at once, as in "1,5 kg".
	separator  = lazyregexp.New(`(?i),? and |[,،;] |;`)
	tightComma = lazyregexp.New(`,(\D)`)
	bullet     = lazyregexp.New(`^(?:[-*•]|\d{1,2}[.)])\s+`)
	article    = lazyregexp.New(`(?i)^(?:the|some|את) `)
	// hebrewAnd is a word that opens with the letter for "and", and ownVav one whose own first letter that is.
	hebrewAnd = lazyregexp.New(`^ו(?:-|\p{Hebrew}{2}|\d)`)
	ownVav    = lazyregexp.New(`^ו(?:ו?(?:ניל|פל|דקה|יסקי|סאבי)|רוד|רד|יטמי|ילו[ןנ]|זלין)`)
	// standsAlone matches what can't be an item, since it only points at something.
	standsAlone = lazyregexp.New(`(?i)^(?:it|this|that|these|those|them|me|us|him|her|all|everything|` +
		`זה|זאת|אלה|אותי|אותנו|אותו|אותה|אותם|הכו?ל)$`)
)

// splitItems splits at line breaks if there are any, and otherwise at commas and at "and".
func splitItems(text string) []string {
	parts := strings.Split(strings.TrimSpace(text), "\n")
	if len(parts) == 1 {
		parts = separator.Split(hebrewAndAsComma(tightComma.ReplaceAllString(text, ", $1")), -1)
	}
	var found []string
	for _, part := range parts {
		part = strings.Trim(strings.Join(strings.Fields(part), " "), " ,:")
		item := article.ReplaceAllString(bullet.ReplaceAllString(part, ""), "")
		if item != "" {
			found = append(found, item)
		}
	}
	return found
}

func hebrewAndAsComma(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if i > 0 && hebrewAnd.MatchString(word) && !ownVav.MatchString(word) {
			words[i] = ", " + strings.TrimPrefix(strings.TrimPrefix(word, "ו"), "-")
		}
	}
	return strings.Join(words, " ")
}
