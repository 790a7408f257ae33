package when

import (
	"testing"
	"time"

	"beckon/internal/phrase"
)

func TestRepeatsAreDescribedInEachLanguage(t *testing.T) {
	on := func(days ...time.Weekday) (weekdays [7]bool) {
		for _, d := range days {
			weekdays[d] = true
		}
		return weekdays
	}
	until := time.Date(2027, time.March, 1, 19, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		lang   phrase.Lang
		repeat Repeat
		want   string
	}{
		{phrase.LangSpanish, Repeat{Weeks: 1, Weekdays: on(time.Monday, time.Friday, time.Saturday)}, "todos los lunes, viernes y sábados"},
		{phrase.LangSpanish, Repeat{Days: 3, Until: until}, "cada 3 días, hasta el lunes 1 de marzo de 2027 a las 19:00"},
		{phrase.LangPortuguese, Repeat{Months: 1, Nth: 1, Weekdays: on(time.Saturday)}, "todo mês no primeiro sábado"},
		{phrase.LangPortuguese, Repeat{Months: 2, Nth: lastInMonth, Weekdays: on(time.Friday)}, "a cada 2 meses na última sexta-feira"},
		{phrase.LangFrench, Repeat{Weeks: 2, Weekdays: on(time.Tuesday), Until: endOfDay(until)}, "toutes les 2 semaines, le mardi, jusqu'au lundi 1er mars 2027"},
		{phrase.LangGerman, Repeat{Months: 1, MonthDay: 15, Until: until}, "jeden Monat am 15., bis Montag, 1. März 2027 um 19:00 Uhr"},
		{phrase.LangRussian, Repeat{Days: 2}, "каждые 2 дня"},
		{phrase.LangRussian, Repeat{Days: 11}, "каждые 11 дней"},
		{phrase.LangRussian, Repeat{Days: 12}, "каждые 12 дней"},
		{phrase.LangRussian, Repeat{Every: 21 * time.Minute}, "каждую 21 минуту"},
		{phrase.LangRussian, Repeat{Months: 1, Nth: 2, Weekdays: on(time.Wednesday)}, "каждый месяц во вторую среду"},
		{phrase.LangArabic, Repeat{Days: 2}, "كل يومين"},
		{phrase.LangArabic, Repeat{Days: 3}, "كل 3 أيام"},
		{phrase.LangArabic, Repeat{Days: 11}, "كل 11 يومًا"},
		{phrase.LangArabic, Repeat{Days: 100}, "كل 100 يوم"},
	} {
		if got := c.repeat.DescribeWithEnd(time.UTC, c.lang); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
