package chatexport

import (
	"strings"
	"unicode"
)

// dayPart is the part of the day that a 12-hour clock names.
type dayPart int

const (
	wholeDay dayPart = iota
	beforeNoon
	afterNoon
	// midday and night reach across twelve o'clock.
	midday
	night
	unknownDayPart
)

// dayPartOf reads the words that stand beside the numbers of a head.
func dayPartOf(gap string) dayPart {
	if !strings.ContainsFunc(gap, unicode.IsLetter) {
		return wholeDay
	}
	var letters strings.Builder
	for field := range strings.FieldsSeq(gap) {
		if word := strings.Map(lowerLetter, field); !isFiller(word) {
			letters.WriteString(word)
		}
	}
	switch letters.String() {
	case "":
		return wholeDay
	case "am", "vorm", "morgens", "vormittags", "dop", "ap", "fm", "de", "pg", "sa", "öö", "πμ", "дп", "утра",
		"damanhã", "damadrugada", "delamañana", "delamadrugada", "inthemorning", "ص", "قظ", "قبلازظهر",
		"לפנהצ", "בבוקר", "לפנותבוקר", "पूर्वाह्न", "सुबह", "上午", "凌晨", "清晨", "早上", "午前", "오전":
		return beforeNoon
	case "pm", "nachm", "nachmittags", "abends", "odp", "ip", "em", "du", "ptg", "ch", "ös", "μμ", "пп", "вечера",
		"datarde", "delatarde", "intheafternoon", "intheevening", "م", "بظ", "بعدازظهر",
		"אחהצ", "אחרהצהריים", "בערב", "अपराह्न", "शाम", "下午", "傍晚", "午後", "오후":
		return afterNoon
	case "mittags", "noon", "meiodia", "delmediodía", "дня", "בצהריים", "दोपहर", "中午":
		return midday
	case "nachts", "atnight", "midnight", "danoite", "meianoite", "delanoche", "ночи", "בלילה", "रात", "晚上", "午夜":
		return night
	}
	return unknownDayPart
}

// isFiller knows the words for "at", "o'clock", "year" and the era, which say nothing of the time.
func isFiller(word string) bool {
	switch word {
	case "at", "à", "às", "um", "om", "kl", "klo", "uhr", "h", "ч", "г", "р", "ж", "น", "be", "พศ", "בשעה":
		return true
	}
	return false
}

func lowerLetter(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsMark(r) {
		return unicode.ToLower(r)
	}
	return -1
}

// hour turns the hour as written into the hour of the day.
func (p dayPart) hour(written int) (int, bool) {
	switch {
	case p == unknownDayPart || written > 23 || p == beforeNoon && written > 12:
		return 0, false
	case p == wholeDay || written > 12:
		return written, true
	// At midday, 1 is 13:00 but 11 is 11:00. At night, 11 is 23:00 but 1 is 01:00.
	case p == afterNoon, p == midday && written%12 < 6, p == night && written%12 >= 6:
		return written%12 + 12, true
	}
	return written % 12, true
}
