package when

import "strings"

// belongsToWordBefore reports whether the word before makes what starts here part of a noun phrase, as in
// "the 7pm show", "a table for Friday" or "ארוחת הערב", or says that something else happens then, as in "is at 7".
func (p *parser) belongsToWordBefore() bool {
	before := p.word(-1)
	if among(before, copulas) || among(before, `for of ל של ש ה " “`) {
		return true
	}
	// A time that opens with one of these words can hardly be part of a noun phrase.
	if p.is("at on in ב every כל עוד") || p.is(tomorrowWords) || p.is("today tonight this next מחרתיים") {
		return before == "about" || before == "את" && p.is("כל")
	}
	// These Hebrew nouns are in the form that means "meal of", "prayer of" and so on.
	const constructs = "ארוחת קבלת נרות חדשות תפילת משמרת מסיבת ישיבת פגישת כניסת יציאת מהדורת סדר"
	afterConstruct := among(before, constructs) || among(strings.TrimLeft(before, "בל"), constructs)
	// In "call her Friday", "her" is the object.
	afterDeterminer := among(before, determiners) && before != "her"
	return afterDeterminer || afterConstruct || among(before, "to about black good") || p.token(0).afterHyphen
}

// seesTimeMarker reports whether the first word of an expression rules out that it describes a noun after it.
// "On Friday" can't, but "Friday" can, as in "Friday prayers".
func (p *parser) seesTimeMarker() bool {
	return p.is("at @ on in this next every each today tonight around ב ה כל עוד יום מחרתיים") || p.is(tomorrowWords)
}

// followsLabel reports whether the word before takes a number as its name or its object, as in "gate 8" or "buy 2".
func (p *parser) followsLabel() bool {
	return among(p.word(-1), "room gate bus line number no table channel chapter page episode season level floor "+
		"platform flight apartment apt court size route version step grade lesson part unit terminal "+
		"buy order take bring get book pay "+
		"חדר שער קו מספר שולחן ערוץ פרק עמוד עונה קומה רציף טיסה דירה מגרש מידה כיתה שיעור ספר חלק תשלום חיסון")
}

// followsWholeNoun reports whether the words before are complete, so that no number or ordinal can
// be part of them: "the plants", "call Dana", "milk", or a Hebrew noun with its article.
func (p *parser) followsWholeNoun() bool {
	if p.followsLabel() || p.belongsToWordBefore() {
		return false
	}
	const wholeNouns = "mom mum dad grandma grandpa home back up out milk bread rent laundry " +
		"לאמא לאבא לסבתא לסבא חלב לחם כביסה"
	before := p.word(-1)
	hasArticle := among(p.word(-2), "the my our") || strings.HasPrefix(before, "ה")
	isPerson := among(p.word(-2), "call text phone email")
	return p.token(-1).isPause() || hasArticle || isPerson || among(before, wholeNouns)
}

// changesTimeBefore reports whether the next words change the meaning of the time that was just read: "or 6",
// "London time", "after next", "of Passover".
func (p *parser) changesTimeBefore() bool {
	// An addition may be set off by a comma or a bracket.
	aside := *p
	aside.take(", (")
	namesZone := aside.is("et pt ct mt eastern pacific central שעון בשעון") || aside.sees("לפי", "שעון") ||
		aside.seesPlaceAndTime()
	shiftsTime := aside.is("or או + שעבר שעברה האחרון last ago earlier early week") || aside.sees("ה", ordinals) ||
		p.is("before after from לפני אחרי שלפני שאחרי")
	namesLongerPeriod := p.sees("of in", "the a every each", "month year") || p.sees("ב ל", "חודש שנה") ||
		p.is("of") && !p.sees("of", determiners)
	if namesZone || shiftsTime || namesLongerPeriod {
		return true
	}

	// A second number makes a range or a list, as in "at 5 and 6pm".
	joined := p.token(0).afterHyphen || aside.take("and to - – / & ו עד ל")
	aside.take("at ב")
	if _, ok := aside.number(); !ok && !aside.token(0).isNumeric() {
		return false
	}
	return aside.atBreak() || joined && aside.is("am pm")
}

// seesPlaceAndTime reports whether the next words are like "London time" or "New York time".
func (p *parser) seesPlaceAndTime() bool {
	const maxPlaceWords = 3
	for offset := range maxPlaceWords + 1 {
		word := p.word(offset)
		if among(word, linkWords) || among(word, "for on a the") {
			return false
		}
		if word == "time" && offset > 0 {
			return true
		}
	}
	return false
}
