package when

import (
	"regexp"
	"strings"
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

var dateOrClockShape = regexp.MustCompile(`^\d+:\d+|^\d\d?[/.]\d\d?$|^\d{1,4}[-/.]\d\d?[-/.]\d{2,4}$`)

func (p *parser) doubt() doubt {
	before := p.word(-1)
	if among(before, "the ה") {
		before = p.word(-2)
	}
	placed := among(before, prepositions)
	switch {
	case p.is("utc gmt est edt pst pdt cst cdt mst mdt cet cest bst ist idt aest jst timezone"),
		p.is("biweekly fortnightly quarterly nightly"), isMisspelling(p.word(0)),
		p.sees("in", "a", "bit while moment little fortnight") || p.sees("עוד", "מעט קצת רגע"),
		p.is("every each כל מדי") && (isTimeWord(p.word(1)) && p.word(1) != "אחד" || p.token(1).isNumeric() ||
			among(p.word(1), "other few so now כמה")):
		return aboutAll
	case p.seesForeignTime():
		return aboutDayOrHour
	case p.is(unitWords) || p.is(dualUnits):
		return p.unitDoubt()
	case p.is("until till til except unless starting עד חוץ מלבד למעט החל"):
		return aboutDeadline
	case p.is(relations) && !among(before, "look looking"), strings.HasPrefix(p.word(0), "כש") && !p.is("כשר כשרה"),
		p.is("when whenever once") && !among(before, "ask check know out see"), p.is("ברגע כאשר"):
		return aboutEvent
	case p.is("later soon asap sometime eod overnight מאוחר בהמשך בקרוב לפנות") && !p.sees("לפנות", "את ל אל"),
		p.sees("first", "thing"), p.sees("אחר", "כך"), p.is("בשקיעה בזריחה בהפסקה"),
		placed && p.is("dawn dusk sunrise sunset lunch dinner breakfast bedtime"),
		p.is(dayPartWords) && (placed || among(before, "early late")):
		return aboutHour
	case p.is("yesterday אתמול שלשום ליל מוצאי"), p.sees("ראש", "ה", "שנה"), p.sees("new", "year's years year"),
		p.is(holidays) && (placed || among(before, "יום ערב ליל") || p.word(-1) == "ה"),
		placed && (p.is(monthWords) || p.is("summer winter spring autumn")),
		p.is("birthday anniversary") && p.word(-2) == "on",
		p.is("בתשרי בחשוון בכסלו בטבת בשבט באדר בניסן באייר בסיוון בתמוז באב באלול"),
		p.is("שני ראשון") && before == "ב" && !isCounted(p.word(1)) && p.word(1) != "לציון":
		return aboutDay
	case p.is("times twice פעמים פעמיים"):
		return aboutEnd
	}
	return p.numberDoubt()
}

func (p *parser) unitDoubt() doubt {
	back := -1
	for among(p.word(back), quantities) || among(p.word(back), smallNumbers) || among(p.word(back), tens) || p.token(back).isNumeric() {
		back--
	}
	before, after := p.word(back), p.word(1)
	long := indexIn(p.word(0), unitWords) >= int(days) && !p.is("second") || p.is(dualUnits)
	switch {
	case len(p.word(0)) == 1 && !p.token(-1).isNumeric():
		return noDoubt
	case among(after, "before after from ago later earlier early prior ahead לפני אחרי קודם מראש"),
		among(before, "in within עוד תוך times twice per") && (back < -1 || p.hebrew || before == "per"),
		among(p.word(back-1), "פעמים פעמיים") && before == "ב":
		return aboutAll
	case !long:
		return noDoubt
	case among(before, "next last this") && p.word(back-1) != "for", p.sees(unitWords, "ה", "בא קרוב"), among(after, "הבאה שעבר"),
		among(before, "סוף תחילת אמצע") || among(p.word(-2), "סוף תחילת אמצע of"), p.is("חודש יום") && among(before, "ה ב"),
		p.is("day") && back == -1 && among(p.word(-2), "on the"):
		return aboutDay
	case back < -1 && p.is("week weeks") && (after == "on" || isTimeWord(after)) && before != "for":
		return aboutAll
	case back < -1 || among(before, "למשך במשך ל next"):
		return aboutEnd
	}
	return noDoubt
}

func (p *parser) numberDoubt() doubt {
	before, rest := p.word(-1), *p
	if _, ok := rest.number(); !ok {
		if !p.token(0).isNumeric() {
			return noDoubt
		}
		rest.pos++
	}
	switch {
	case isCounted(rest.word(0)):
		return noDoubt
	case rest.is("am pm"), among(before, "in עוד") && rest.atBreak():
		return aboutAll
	case rest.is("st nd rd th"):
		if rest.pos++; rest.atBreak() || among(p.word(-2), "on") && !rest.is("floor") {
			return aboutDay
		}
	case among(before, "at @ around by ב שעה") && (p.token(0).isNumeric() || !p.is("one אחד אחת שני שתי")):
		if dateOrClockShape.MatchString(p.word(0)) || p.hebrew && rest.atBreak() {
			return aboutAll
		}
		return aboutHour
	case among(before, "on ה") && rest.atBreak() && p.token(0).isNumeric(), rest.is(monthWords) && !rest.is("may"),
		dateOrClockShape.MatchString(p.word(0)) && rest.atBreak() && !p.followsLabel() && !strings.Contains(p.word(0), ":"):
		return aboutDay
	case strings.Contains(p.word(0), ":"), before == "" && rest.atBreak():
		return aboutHour
	}
	return noDoubt
}
