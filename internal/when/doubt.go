package when

import (
	"strings"

	"beckon/internal/lazyregexp"
)

// doubt is what a word that the grammar did not take might be saying about the time. It matters
// only if the rest of the sentence leaves that question open.
type doubt int

const (
	noDoubt        doubt = iota
	aboutHour            // "at sunset"
	aboutEvent           // "after the meeting"
	aboutDay             // "on Christmas"
	aboutEnd             // "for two weeks", which would end a repeat
	aboutDeadline        // "until the exam"
	aboutDayOrHour       // "mañana"
	aboutAll             // "EST", "an hour before"
)

const (
	prepositions = "on at in by over during around before after this next last coming ב לפני אחרי לקראת"
	quantities   = "a an few couple several some of half quarter and כמה חצי רבע ו כ"
)

var dateOrClockShape = lazyregexp.New(`^\d+:\d+|^\d\d?[/.]\d\d?$|^\d{1,4}[-/.]\d\d?[-/.]\d{2,4}$`)

// doubt judges the next word, which the grammar did not read as a time.
func (p *parser) doubt() doubt {
	switch {
	case p.seesUnsupportedTime():
		return aboutAll
	case p.seesForeignTime():
		return aboutDayOrHour
	case p.is(unitWords) || p.is(dualUnits):
		return p.unitDoubt()
	case p.is("until till til except unless starting עד חוץ מלבד למעט החל"),
		p.is("through thru") && isTimeWord(p.word(1)):
		return aboutDeadline
	case p.seesEventTime():
		return aboutEvent
	case p.seesVagueHour():
		return aboutHour
	case p.seesUnsupportedDay():
		return aboutDay
	case p.is("times twice פעמים פעמיים"):
		return aboutEnd
	}
	return p.numberDoubt()
}

// wordBeforeArticle returns the word before the next one, passing over a "the".
func (p *parser) wordBeforeArticle() string {
	if among(p.word(-1), "the ה") {
		return p.word(-2)
	}
	return p.word(-1)
}

// seesUnsupportedTime recognises "EST", "biweekly", a misspelt "firday", "in a bit" and "every few days".
func (p *parser) seesUnsupportedTime() bool {
	isZone := p.is("utc gmt est edt pst pdt cst cdt mst mdt cet cest bst ist idt aest jst timezone")
	isVagueDistance := p.sees("in", "a", "bit while moment little fortnight") || p.sees("עוד", "מעט קצת רגע")
	// "כל אחד" is "everyone".
	intervalFollows := isTimeWord(p.word(1)) && p.word(1) != "אחד" || p.token(1).isNumeric() ||
		among(p.word(1), "other few so now כמה")
	isRepeat := p.is("biweekly fortnightly quarterly nightly") || p.is("every each כל מדי") && intervalFollows
	return isZone || isVagueDistance || isRepeat || isMisspelling(p.word(0))
}

// seesEventTime recognises the first word of "after the meeting", "when I land" or "כשאגיע". It passes over
// "look after", "ask when" and "כשר".
func (p *parser) seesEventTime() bool {
	before := p.wordBeforeArticle()
	isRelation := p.is(relations) && !among(before, "look looking")
	isEnglishWhen := p.is("when whenever once") && !among(before, "ask check know out see")
	isHebrewWhen := p.is("ברגע כאשר") || strings.HasPrefix(p.word(0), "כש") && !p.is("כשר כשרה")
	return isRelation || isEnglishWhen || isHebrewWhen
}

// seesVagueHour recognises "later", "first thing", "at sunset" and "early morning".
func (p *parser) seesVagueHour() bool {
	before := p.wordBeforeArticle()
	afterPreposition := among(before, prepositions)
	// "לפנות" is "towards" an hour, but also the verb "to clear" or "to turn to".
	isAdverb := p.is("later soon asap sometime eod overnight מאוחר בהמשך בקרוב לפנות") && !p.sees("לפנות", "את ל אל")
	isIdiom := p.sees("first", "thing") || p.sees("אחר", "כך")
	isDailyEvent := p.is("בשקיעה בזריחה בהפסקה") ||
		afterPreposition && p.is("dawn dusk sunrise sunset lunch dinner breakfast bedtime")
	isDayPart := p.is(dayPartWords) && (afterPreposition || among(before, "early late"))
	return isAdverb || isIdiom || isDailyEvent || isDayPart
}

// seesUnsupportedDay recognises "yesterday", "on Christmas", "in March", "on my birthday" and the Hebrew months.
func (p *parser) seesUnsupportedDay() bool {
	before := p.wordBeforeArticle()
	afterPreposition := among(before, prepositions)
	isNewYear := p.sees("ראש", "ה", "שנה") || p.sees("new", "year's years year")
	isHoliday := p.is(holidays) && (afterPreposition || among(before, "יום ערב ליל") || p.word(-1) == "ה")
	isMonthOrSeason := afterPreposition && (p.is(monthWords) || p.is("summer winter spring autumn"))
	isHebrewMonth := p.is("בתשרי בחשוון בכסלו בטבת בשבט באדר בניסן באייר בסיוון בתמוז באב באלול")
	isAnniversary := p.is("birthday anniversary") && p.word(-2) == "on"
	// "בשני" is "on Monday" or "in two".
	mayBeWeekday := p.is("שני ראשון") && before == "ב" && !isCounted(p.word(1)) && p.word(1) != "לציון"
	return p.is("yesterday אתמול שלשום ליל מוצאי") ||
		isNewYear || isHoliday || isMonthOrSeason || isHebrewMonth || isAnniversary || mayBeWeekday
}

// unitDoubt judges a unit such as "hour" or "weeks", by the words around it and its quantity.
func (p *parser) unitDoubt() doubt {
	// A lone "m", "h" or "d" is a unit only after a number.
	if len(p.word(0)) == 1 && !p.token(-1).isNumeric() {
		return noDoubt
	}
	back := p.offsetBeforeQuantity()
	hasQuantity := back < -1
	before, after := p.word(back), p.word(1)

	// "an hour before", "within two days", "פעמיים ביום"
	isOffset := among(after, "before after from ago later earlier early prior ahead לפני אחרי קודם מראש")
	isDistance := among(before, "in within עוד תוך times twice per") && (hasQuantity || p.hebrew || before == "per")
	isRate := among(p.word(back-1), "פעמים פעמיים") && before == "ב"
	if isOffset || isDistance || isRate {
		return aboutAll
	}
	isLongUnit := indexIn(p.word(0), unitWords) >= int(days) && !p.is("second") || p.is(dualUnits)
	if !isLongUnit {
		return noDoubt
	}

	// "next month", "the end of the week", "on the day"
	isChosen := among(before, "next last this") && p.word(back-1) != "for" ||
		p.sees(unitWords, "ה", "בא קרוב") || among(after, "הבאה שעבר")
	isPartOfUnit := among(before, "סוף תחילת אמצע") || among(p.word(-2), "סוף תחילת אמצע of")
	isParticular := p.is("חודש יום") && among(before, "ה ב") ||
		p.is("day") && !hasQuantity && among(p.word(-2), "on the")
	// "a week on Friday"
	isWeeksFromDay := hasQuantity && p.is("week weeks") && (after == "on" || isTimeWord(after)) && before != "for"
	switch {
	case isChosen, isPartOfUnit, isParticular:
		return aboutDay
	case isWeeksFromDay:
		return aboutAll
	case hasQuantity, among(before, "למשך במשך ל next"):
		return aboutEnd
	}
	return noDoubt
}

// offsetBeforeQuantity returns the offset of the word before any quantity that was just passed, such as "a couple of".
// It is -1 if there is no quantity.
func (p *parser) offsetBeforeQuantity() int {
	for back := -1; ; back-- {
		word := p.word(back)
		isQuantity := among(word, quantities) || among(word, smallNumbers) || among(word, tens)
		if !isQuantity && !p.token(back).isNumeric() {
			return back
		}
	}
}

// numberDoubt judges a number that may be an hour or a day, as in "at 25", "on the 32nd" or "3/4". It gives noDoubt
// for any other word.
func (p *parser) numberDoubt() doubt {
	before := p.word(-1)
	inDigits := p.token(0).isNumeric()
	rest := *p
	if _, ok := rest.number(); !ok {
		if !inDigits {
			return noDoubt
		}
		rest.pos++
	}
	hasTimeShape := dateOrClockShape.MatchString(p.word(0))
	hasColon := strings.Contains(p.word(0), ":")
	standsAlone := rest.atBreak()
	// In words, "one" and "שני" are more often no hour: "at one point".
	followsAt := among(before, "at @ around by ב שעה") && (inDigits || !p.is("one אחד אחת שני שתי"))
	followsOn := among(before, "on ה") && standsAlone && inDigits
	precedesMonth := rest.is(monthWords) && !rest.is("may")
	looksLikeDate := hasTimeShape && !hasColon && standsAlone && !p.followsLabel()

	switch {
	case isCounted(rest.word(0)):
		return noDoubt
	case rest.is("am pm"), among(before, "in עוד") && standsAlone:
		return aboutAll
	case rest.take("st nd rd th"):
		if rest.atBreak() || p.word(-2) == "on" && !rest.is("floor") {
			return aboutDay
		}
		return noDoubt
	case followsAt && (hasTimeShape || p.hebrew && standsAlone):
		return aboutAll
	case followsAt:
		return aboutHour
	case followsOn, precedesMonth, looksLikeDate:
		return aboutDay
	case hasColon, before == "" && standsAlone:
		return aboutHour
	}
	return noDoubt
}

// doubtMatters reports whether the sentence leaves open the question that a doubt is about. "At sunset" matters
// unless an hour was given too.
func (s *sentence) doubtMatters(d doubt) bool {
	switch d {
	case aboutHour:
		return !s.time.hasHour()
	case aboutEvent:
		return !s.leading.hasHour()
	case aboutDay:
		return !s.time.hasDay() || s.time.repeats()
	case aboutDayOrHour:
		return !s.time.hasDay() || !s.time.hasHour() || s.time.lacksHalfOfDay()
	case aboutEnd:
		return s.time.repeats()
	case aboutDeadline:
		return !s.leading.hasHour() || s.time.repeats()
	default:
		return d == aboutAll
	}
}
