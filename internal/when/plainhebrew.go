package when

import (
	"strings"

	"beckon/internal/lazyregexp"
)

const (
	// hebrewPointingWords stand for something that was said elsewhere.
	hebrewPointingWords = "זה זאת זו אלה אלו הזה הזאת הזו האלה האלו ההוא ההיא ההם ההן לזה בזה מזה כזה כך ככה כנל הנל " +
		"לו לה להם להן אותו אותה אותם אותן אליו אליה אליהם אליהן איתו איתה איתם עליו עליה עליהם ממנו ממנה מהם " +
		"שלו שלה שלהם שלהן אצלו אצלה אצלם בו בה בהם בשבילו בשבילה שם לשם משם פה כאן הוא היא הם הן " +
		"דבר הדבר הדברים העניין הנושא משהו מישהו הכל הכול כולם לכולם השאר הקודם הקודמת למעלה " +
		"כאלה כאלו כזאת הקישור הלינק למספר המספר ההודעה להודעה הכתובת המקום למקום הרעיון ההצעה"
	// hebrewClauseWords begin or correct a statement, a question or a condition.
	hebrewClauseWords = "אני אנחנו אתה אתם לי לנו לך אותי אותנו יש אין היה יהיה או אבל אלא גם אז אם במידה " +
		"כי בגלל כדי רק בלי כמו לפי לא אל במקום בעצם שוב רגע סליחה אופס עזוב סתם אולי אגב בנוסף עכשיו קודם מראש " +
		"בתנאי במקרה מוקדם אחכ תודה אפשר " + courtesies
	// hebrewBotWords name something else that the bot may be asked for, or a way to deliver a reminder.
	hebrewBotWords = remindVerbs +
		" תזכורת התזכורת תזכורות סקר הסקר הצבעה סיכום סכם תסכם בטל מחק בפרטי בסוד בשקט"
	// hebrewNouns open with a letter that more often means "that", "and", "in" or "you will".
	hebrewNouns = "של שלי שלנו שיניים שכר שמן שוקולד שתייה שתיה שולחן שיעורי שיעור שמלה שקיות " +
		"תור תרופה תרופות תיק תינוק תפוחים תשלום תמונות תעודת ויטמין ויטמינים ועד וטרינר " +
		"בית ביצים בשר בירה בירות בגדים בקבוק ביטוח בלונים בננות"
	// maxHebrewWords is the length of "לאסוף את הילדים מבית הספר".
	maxHebrewWords = 5
)

var hebrewWord = lazyregexp.New(`^[א-ת]{2,}$`)

// readsHebrewSubject moves p past a plain subject, and reports whether there is one.
func (s *sentence) readsHebrewSubject(p *parser) bool {
	p.pos += s.dutyLength()
	opensWithVerb := strings.HasPrefix(p.word(0), "ל") && s.link != linkRecall
	isStatement := s.link == linkNews && p.take("יש")
	if isStatement {
		p.take("לי לנו")
	}
	isTopic := s.link == linkTopic || s.link == noLink && s.isSetOff()
	if !opensWithVerb && !isStatement && !isTopic {
		return false
	}
	// Whoever follows "תזכורת ל" may be the one to remind.
	if opensWithVerb && s.request.isNoun && !isInfinitive(p.word(0)) {
		return false
	}
	start := p.pos
	for p.pos-start < maxHebrewWords && (p.isPlainHebrewWord() || p.seesCommaInList()) {
		p.pos++
	}
	return p.pos > start
}

// seesCommaInList recognises the comma of "חלב, ביצים ולחם".
func (p *parser) seesCommaInList() bool {
	return p.is(",") && strings.HasPrefix(p.word(2), "ו")
}

// isPlainHebrewWord reports whether the next word can be part of one action or one noun.
func (p *parser) isPlainHebrewWord() bool {
	word := p.word(0)
	isLast := p.pos == len(p.tokens)-1
	if p.token(0).isNumeric() {
		return isCounted(p.word(1))
	}
	if p.is(hebrewNouns) {
		return true
	}
	// "And" may add a last noun, as in "חלב ולחם". With more words after it, it may add a request.
	mayAddAddressee := strings.HasPrefix(word, "ול") && word != "ולחם"
	if isLast && !mayAddAddressee {
		word = strings.TrimPrefix(word, "ו")
	}
	for _, list := range [...]string{hebrewPointingWords, hebrewClauseWords, hebrewBotWords, questionWords, relations} {
		if among(word, list) {
			return false
		}
	}
	// These letters open "שדנה הציעה", "ותבדוק" and "תעשה".
	mayOpenClause := strings.HasPrefix(word, "ש") || strings.HasPrefix(word, "ו") || strings.HasPrefix(word, "ת")
	isOnlyObject := isLast && !mayAddAddressee && isInfinitive(p.word(-1)) && !p.opensClause()
	return hebrewWord.MatchString(word) && (!mayOpenClause || isOnlyObject) && !isTimeWord(word)
}
