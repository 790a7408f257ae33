package when

import (
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

// These patterns are matched against tokens that are joined by spaces, with one more space at each end.
var (
	// inPrivate says how something is done, which may be the reminding or the task.
	inPrivate = lazyregexp.New(` (?:` + strings.Join([]string{
		`privately|secretly|discreetly|confidentially|in (?:private|secret)`,
		`(?:in|via|by|over|through|as|with|on) (?:an? |my |our |the )?` +
			`(?:dms?|(?:private|direct|personal) (?:chat|message|msg|text)s?)`,
		`(?:via|by|in a|as a) pm`,
		`ו?(?:בפרטי|לפרטי|בפרטיות|בסוד|בדיסקרטיות)|באופן (?:פרטי|אישי|דיסקרטי)`,
		`(?:בהודעה|בשיחה|בצאט) (?:ה?פרטית?|ה?אישית?)`,
	}, "|") + `) `)
	// hiddenFromGroup can only be about the reminder.
	hiddenFromGroup = lazyregexp.New(` (?:` + strings.Join([]string{
		`(?:private|secret|discreet|dm) reminder`,
		`without (?:the others|others|the group|the rest|anyone|anybody|everyone|everybody)(?: else)? ` +
			`(?:seeing|knowing|reading)`,
		`(?:no one|nobody|noone)(?: else)? (?:can |will |should )?(?:sees?|knows?)|only i (?:can |will )?see`,
		`(?:the others|others|the group) (?:don't|dont|doesn't|can't|cant|won't) (?:see|know)`,
		`(?:don't|dont|do not) (?:tell|show|let) (?:the others|the group|anyone|everyone)`,
		`(?:don't|dont|do not) post (?:it |this )?(?:here|in the group)`,
		`תזכורת (?:פרטית|אישית|סודית)|שרק אני אראה`,
		`(?:בלי|מבלי) (?:ש ?(?:כולם|האחרים|אחרים|השאר|הקבוצה|מישהו)|שאף אחד) (?:יראו|ידעו|יראה|ידע|תראה)`,
		`שאף אחד לא (?:יראה|ידע)`,
	}, "|") + `) `)
	// privateAside is about the reminder only where it stands apart from the subject, unlike "that Dana is not here".
	privateAside = lazyregexp.New(`(?:^| [,.;:(–—-]| but| please| you| me| אבל| לי) (?:` + strings.Join([]string{
		`(?:keep|make) (?:it|this|that) (?:private|secret|between us)`,
		`(?:dm|pm) me|not (?:here|in (?:the|this) (?:group|chat)|in front of \S+)`,
		`ו?לא (?:בקבוצה|פה|כאן|מול כולם)`,
	}, "|") + `) `)
	// otherMeaning is "in private school" or "בפרטי ההזמנה", which means "in the order's details".
	otherMeaning = lazyregexp.New(
		` (?:in private (?:school|lesson|class|care|practice|mode|browsing)\S*|בפרטי ה\S+)`)
	// endOfTask is what parts the task from a remark after it.
	endOfTask = lazyregexp.New(` (?:[,.;(–—-]|but|אבל) `)
	// wordsOfTalking make "in private" a part of the task, as in "to talk to Dana in private".
	wordsOfTalking = lazyregexp.New(` (?:to (?:\S+ )?(?:tell|ask|talk|speak|say|send|message|text|write|reply|` +
		`answer|respond|dm|thank|meet|discuss|chat|share|forward|contact|apologi[sz]e|congratulate|invite)|` +
		`לדבר|לשלוח|לכתוב|לענות|לשאול|להגיד|לומר|לספר|להודיע|לפנות|להעביר|לבקש|להודות|לעדכן|להיפגש) `)
	// opensTask ends the text before an adverb that belongs to the task, as in "to secretly buy a cake".
	opensTask = lazyregexp.New(`remind.* to $`)
	negation  = lazyregexp.New(` (?:not|no need to be|doesn't have to be|לא|לא חייב|לא צריך) $`)
)

// AsksForPrivacy reports whether a text asks for a reminder that the group won't see, with or without a time.
// "Remind me to book a private room" and "remind me to tell Dana privately" don't.
func AsksForPrivacy(text string) bool {
	tokens := tokenize(clip(text))
	if !asksToBeReminded(tokens) {
		return false
	}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.text
	}
	joined := otherMeaning.ReplaceAllString(" "+strings.Join(words, " ")+" ", "")
	if hiddenFromGroup.MatchString(joined) || privateAside.MatchString(joined) {
		return true
	}
	return slices.ContainsFunc(inPrivate.FindAllStringIndex(joined, -1), func(match []int) bool {
		return describesReminder(joined[:match[0]+1])
	})
}

// describesReminder reports whether an "in private" that follows these words is about the reminder, and not the task.
func describesReminder(before string) bool {
	if negation.MatchString(before) {
		return false
	}
	if opensTask.MatchString(before) {
		return false
	}
	parts := endOfTask.Split(before, -1)
	return !wordsOfTalking.MatchString(" " + parts[len(parts)-1])
}

// asksToBeReminded reports whether tokens ask for a reminder, rather than speak of one or ask to be told something now.
func asksToBeReminded(tokens []token) bool {
	// These words would hide the request, as in "can you privately remind me" and "set a private reminder".
	const privacyWords = "private privately secret secretly discreet discreetly dm בפרטי"
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return among(t.text, privacyWords) })
	// The grammar sets no reminder for "ping me", but a model would.
	for i := 1; i < len(tokens); i++ {
		if among(tokens[i-1].text, "ping nudge") && tokens[i].text == "me" {
			tokens[i-1].text = "remind"
		}
	}
	req, verdict := findRequest(tokens)
	if verdict != Understood {
		return verdict == Unclear
	}
	return !readSentence(tokens, req).isQuestion()
}
