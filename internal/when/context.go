package when

import "strings"

// belongsToWordBefore reports whether the word before makes what starts here part of a noun phrase, as in
// "the 7pm show", "a table for Friday" or "ארוחת הערב", or says that something else happens then.
func (p *parser) belongsToWordBefore() bool {
	before := p.word(-1)
	if among(before, copulas) || among(before, `for of ל של ש ה " “`) {
		return true
	}
	if p.is("at on in ב every כל עוד") || p.is(tomorrowWords) || p.is("today tonight this next מחרתיים") {
		return among(before, "about") || among(before, "את") && p.is("כל")
	}
	const constructs = "ארוחת קבלת נרות חדשות תפילת משמרת מסיבת ישיבת פגישת כניסת יציאת מהדורת סדר"
	construct := among(before, constructs) || among(strings.TrimLeft(before, "בל"), constructs)
	return among(before, determiners) && before != "her" || among(before, "to about black good") || construct || p.token(0).afterHyphen
}

// seesTimeMarker reports whether the first word of a phrase rules out that it describes a noun after it.
func (p *parser) seesTimeMarker() bool {
	return p.is("at @ on in this next every each today tonight around ב ה כל עוד יום מחרתיים") || p.is(tomorrowWords)
}

// followsLabel reports whether the word before takes a number as its name or its object.
func (p *parser) followsLabel() bool {
	return among(p.word(-1), "room gate bus line number no table channel chapter page episode season level floor "+
		"platform flight apartment apt court size route version step grade lesson part unit terminal "+
		"buy order take bring get book pay "+
		"חדר שער קו מספר שולחן ערוץ פרק עמוד עונה קומה רציף טיסה דירה מגרש מידה כיתה שיעור ספר חלק תשלום חיסון")
}

// followsWholeNoun reports whether the words before are complete, so that no number or ordinal can
// be part of them: "the plants", "call Dana", "milk", or a Hebrew noun with its article.
func (p *parser) followsWholeNoun() bool {
	before := p.word(-1)
	if p.followsLabel() || p.belongsToWordBefore() {
		return false
	}
	return p.token(-1).isPause() || among(p.word(-2), "the my our call text phone email") || strings.HasPrefix(before, "ה") ||
		among(before, "mom mum dad grandma grandpa home back up out milk bread rent laundry "+
			"לאמא לאבא לסבתא לסבא חלב לחם כביסה")
}

// changesTimeBefore reports whether the words after a time change its meaning: "or 6", "London time",
// "after next", "of Passover".
func (p *parser) changesTimeBefore() bool {
	q := *p
	q.take(", (")
	if q.is("et pt ct mt eastern pacific central or או + שעבר שעברה האחרון last ago earlier early week") ||
		q.sees("ה", ordinals) || q.sees("לפי", "שעון") || q.is("שעון בשעון") {
		return true
	}
	if p.is("before after from לפני אחרי שלפני שאחרי") || p.sees("of in", "the a every each", "month year") ||
		p.is("of") && !p.sees("of", determiners) || p.sees("ב ל", "חודש שנה") {
		return true
	}
	for ahead := range 4 {
		if word := q.word(ahead); among(word, linkWords) || among(word, "for on a the") {
			break
		} else if word == "time" && ahead > 0 {
			return true
		}
	}
	joined := p.token(0).afterHyphen || q.take("and to - – / & ו עד ל")
	q.take("at ב")
	_, isNumber := q.number()
	isNumber = isNumber || q.token(0).isNumeric()
	return isNumber && (q.atBreak() || joined && q.is("am pm"))
}
