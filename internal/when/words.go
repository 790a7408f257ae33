package when

import (
	"strings"

	"beckon/internal/lazyregexp"
)

// In these lists an entry's position gives its value. Spaces part the entries, and "|" the spellings of one entry.
const (
	weekdayWords = "sunday|sun|ראשון monday|mon|שני tuesday|tue|tues|שלישי wednesday|wed|weds|רביעי " +
		"thursday|thu|thur|thurs|חמישי friday|fri|שישי|ששי saturday|sat|שבת"
	weekdayPlurals = "sundays mondays tuesdays wednesdays thursdays fridays saturdays|שבתות"
	weekdayLetters = "א'|א ב' ג'|ג ד'|ד ה' ו' ש'"
	monthWords     = "january|jan|ינואר february|feb|פברואר march|mar|מרץ|מרס april|apr|אפריל may|מאי " +
		"june|jun|יוני july|jul|יולי august|aug|אוגוסט september|sep|sept|ספטמבר october|oct|אוקטובר " +
		"november|nov|נובמבר december|dec|דצמבר"
	smallNumbers = "one|אחת|אחד two|שתיים|שתים|שניים|שתי|שני three|שלוש|שלושה|שלושת four|ארבע|ארבעה " +
		"five|חמש|חמישה six|שש|שישה seven|שבע|שבעה eight|שמונה nine|תשע|תשעה ten|עשר|עשרה " +
		"eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
	tens = "twenty|עשרים thirty|שלושים forty|ארבעים fifty|חמישים sixty|שישים " +
		"seventy|שבעים eighty|שמונים ninety|תשעים"
	ordinals = "first|ראשון second|שני third|שלישי fourth|רביעי fifth|חמישי sixth|שישי seventh|שביעי eighth|שמיני " +
		"ninth|תשיעי tenth|עשירי eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth " +
		"eighteenth nineteenth twentieth"
	unitWords = "minute|minutes|min|mins|m|דקה|דקות|דק hour|hours|hr|hrs|h|שעה|שעות day|days|d|יום|ימים " +
		"week|weeks|wk|wks|w|שבוע|שבועות month|months|חודש|חודשים year|years|yr|yrs|שנה|שנים " +
		"second|seconds|sec|secs|שניה|שנייה|שניות"
	dualUnits    = "דקותיים שעתיים יומיים שבועיים חודשיים שנתיים"
	unitAdverbs  = "minutely hourly daily|everyday weekly monthly yearly|annually"
	dayPartWords = "morning|mornings|בוקר lunchtime|צהריים|צהרים afternoon|afternoons|אחהצ|אחרהצ " +
		"evening|evenings|ערב night|nights|לילה"
)

// These lists are plain sets of words.
const (
	tomorrowWords = "tomorrow tmrw tmr tmw tomorow tommorow tommorrow מחר"
	courtesies    = "please pls plz kindly בבקשה אנא נא פליז"
	roughlyWords  = "about around approximately approx roughly exactly like ~ בערך בדיוק כ"
	linkWords     = "to that about of re על את לגבי ש"
	determiners   = "the a an my our your his her their that some"
	copulas       = "is are was were be it's its starts begins ends opens closes due"
	relations     = "before after until till til since during between prior except unless starting " +
		"לפני אחרי לאחר עד בין חוץ מלבד למעט החל במהלך"
	holidays = "christmas xmas easter thanksgiving halloween passover pesach hanukkah chanukah purim sukkot " +
		"shavuot rosh yom ramadan eid diwali valentine's year's payday weekend weekends shabbat " +
		"פסח חנוכה פורים סוכות כיפור חג חגים סופש סופשבוע"
)

// isTimeWord reports whether word can be part of a time.
func isTimeWord(word string) bool {
	const others = "today tonight tonite noon midday midnight every each next מחרתיים מוחרתיים חצות חצי רבע " +
		"עוד כל ימי מוצש מוצאי ליל בא קרוב זה סביבות תאריך אתמול סוף תחילת אמצע"
	for _, list := range [...]string{
		weekdayWords, weekdayPlurals, monthWords, smallNumbers, tens, ordinals, unitWords, dualUnits,
		unitAdverbs, dayPartWords, tomorrowWords, holidays, others,
	} {
		if among(word, list) {
			return true
		}
	}
	return false
}

// infinitiveShape matches the two commonest forms of a Hebrew infinitive, as in "לקנות" and "להזמין".
var infinitiveShape = lazyregexp.New(`^ל(?:..ו.|ה....?.?.?)$`)

// isInfinitive reports whether a Hebrew word is surely "to do" rather than "to someone".
func isInfinitive(word string) bool {
	return infinitiveShape.MatchString(word) || among(word, "לשלם לדבר לבטל לצאת לקחת ללכת לתת לשים לקום לבוא "+
		"לרדת לסדר לבקש לחדש לאשר לעדכן לבשל לתאם לברר לטפל לתקן לסיים לרוץ לישון לטייל לצלצל לברך לשאול "+
		"לגשת לבקר לארגן לפרסם לקבל למלא לצלם לדווח")
}

// isCounted reports whether a number before word counts it, as in "2 שקלים".
func isCounted(word string) bool {
	plural := strings.HasSuffix(word, "ים") || strings.HasSuffix(word, "ות")
	return plural && !isInfinitive(word) || among(word, "שקל שח דולר יורו אחוז ליטר קילו גרם kg % ₪ $ €")
}

// isMisspelling reports whether word is one slip of the finger away from the name of a day.
func isMisspelling(word string) bool {
	if len(word) < 5 || isTimeWord(word) || among(word, "sundae sundry") {
		return false
	}
	const names = "monday tuesday wednesday thursday friday saturday sunday tomorrow tonight"
	for name := range strings.SplitSeq(names, " ") {
		if differsByOneSlip(word, name) {
			return true
		}
	}
	return among(word, "wensday wendsday wedensday tomoro tomoz tomarrow")
}

// differsByOneSlip reports whether two words are the same but for one letter, or for two that changed places.
func differsByOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isOneLetter := len(a) <= 1 && len(b) <= 1
	isSwap := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return isOneLetter || isSwap
}
