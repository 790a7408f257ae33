package when

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/phrase"
)

// Describe spells out a moment in its own zone, for a member to check.
func Describe(t time.Time, lang phrase.Lang) string {
	say := phrase.In(lang).Dates
	return fmt.Sprintf(say.At, say.Date(t), t.Format("15:04"))
}

// DescribeWithEnd is Describe followed by the repeat's end in a zone, if it has one.
func (r Repeat) DescribeWithEnd(zone *time.Location, lang phrase.Lang) string {
	if r.Until.IsZero() {
		return r.Describe(lang)
	}
	say := phrase.In(lang).Dates
	until := r.Until.In(zone)
	end := Describe(until, lang)
	if until.Equal(endOfDay(until)) {
		end = say.Date(until)
	}
	return fmt.Sprintf(say.Until, r.Describe(lang), end)
}

// Describe says how often r recurs, without the time of day or the end, or "" for once.
func (r Repeat) Describe(lang phrase.Lang) string {
	if r == (Repeat{}) {
		return ""
	}
	say := phrase.In(lang).Dates
	count, unit := r.period()
	every := say.Every(count, unit)
	switch {
	case unit == phrase.Weeks && count == 1:
		return fmt.Sprintf(say.Weekly, r.listWeekdays(say))
	case unit == phrase.Weeks:
		return fmt.Sprintf(say.OnWeekdays, every, r.listWeekdays(say))
	case r.Nth == lastInMonth:
		return every + " " + say.NthWeekday(phrase.LastInMonth, r.onlyWeekday())
	case r.Nth > 0:
		return every + " " + say.NthWeekday(r.Nth-1, r.onlyWeekday())
	case unit == phrase.Months && r.MonthDay == 31:
		return fmt.Sprintf(say.OnLastDay, every)
	case unit == phrase.Months:
		return fmt.Sprintf(say.OnMonthDay, every, r.MonthDay)
	}
	return every
}

// period returns r's interval in the largest unit that measures it whole.
func (r Repeat) period() (int, phrase.Unit) {
	switch {
	case r.Days > 0:
		return r.Days, phrase.Days
	case r.Weeks > 0:
		return r.Weeks, phrase.Weeks
	case r.Months%12 != 0:
		return r.Months, phrase.Months
	case r.Months > 0:
		return r.Months / 12, phrase.Years
	case r.Every%time.Hour == 0:
		return int(r.Every / time.Hour), phrase.Hours
	}
	return int(r.Every / time.Minute), phrase.Minutes
}

// onlyWeekday is for a repeat with Nth, which has exactly one.
func (r Repeat) onlyWeekday() time.Weekday { return time.Weekday(slices.Index(r.Weekdays[:], true)) }

// listWeekdays writes "Monday, Tuesday and Friday".
func (r Repeat) listWeekdays(say phrase.Dates) string {
	names := r.weekdayNames(func(day time.Weekday) string { return say.Weekdays[day] })
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], say.Comma) + say.And + names[last]
}
