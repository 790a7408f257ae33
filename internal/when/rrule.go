package when

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const maxInterval = 10000

// String returns the stored form, a subset of iCalendar's RRULE, or "" for once.
func (r Repeat) String() string {
	clock := fmt.Sprintf(";BYHOUR=%d;BYMINUTE=%d", r.Clock/60, r.Clock%60)
	switch {
	case r.Every > 0 && r.Every%time.Hour == 0:
		return frequency("HOURLY", int(r.Every/time.Hour))
	case r.Every > 0:
		return frequency("MINUTELY", int(r.Every/time.Minute))
	case r.Days > 0:
		return frequency("DAILY", r.Days) + clock
	case r.Weeks > 0:
		return frequency("WEEKLY", r.Weeks) + ";BYDAY=" + strings.Join(r.weekdayNames(weekdayCode), ",") + clock
	case r.Months > 0:
		return frequency("MONTHLY", r.Months) + ";BYMONTHDAY=" + strconv.Itoa(r.MonthDay) + clock
	}
	return ""
}

func frequency(name string, interval int) string {
	if interval == 1 {
		return "FREQ=" + name
	}
	return fmt.Sprintf("FREQ=%s;INTERVAL=%d", name, interval)
}

func weekdayCode(d time.Weekday) string { return strings.ToUpper(d.String()[:2]) }

// ParseRepeat reads the form that String writes. FREQ is MINUTELY, HOURLY, DAILY, WEEKLY, MONTHLY or
// YEARLY, with an optional INTERVAL. From DAILY up it needs BYHOUR and takes BYMINUTE; WEEKLY needs
// BYDAY; MONTHLY and YEARLY need BYMONTHDAY, where -1 is the last day. Any other part, such as
// COUNT or UNTIL, is an error, because ignoring it would change the meaning.
func ParseRepeat(text string) (Repeat, error) {
	parts := strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), "RRULE:")
	if parts == "" {
		return Repeat{}, nil
	}
	rule := rrule{parts: strings.Split(strings.TrimSuffix(parts, ";"), ";")}
	r := rule.repeat()
	if len(rule.parts) > 0 {
		rule.err = cmp.Or(rule.err, fmt.Errorf("%q is not supported here", rule.parts[0]))
	}
	if rule.err != nil {
		return Repeat{}, fmt.Errorf("read repeat %q: %w", text, rule.err)
	}
	return r, nil
}

// rrule holds the parts of a rule that are still unread, and the first fault found.
type rrule struct {
	parts []string
	err   error
}

func (u *rrule) repeat() Repeat {
	n := u.number("INTERVAL", "1", 1, maxInterval)
	switch u.take("FREQ") {
	case "MINUTELY":
		return Repeat{Every: time.Duration(n) * time.Minute}
	case "HOURLY":
		return Repeat{Every: time.Duration(n) * time.Hour}
	case "DAILY":
		return Repeat{Days: n, Clock: u.clock()}
	case "WEEKLY":
		return Repeat{Weeks: n, Weekdays: u.weekdays(), Clock: u.clock()}
	case "MONTHLY":
		return Repeat{Months: n, MonthDay: u.monthDay(), Clock: u.clock()}
	case "YEARLY":
		if 12*n <= maxInterval {
			return Repeat{Months: 12 * n, MonthDay: u.monthDay(), Clock: u.clock()}
		}
		u.err = errors.New("INTERVAL is too long")
	default:
		u.err = errors.New("FREQ must be MINUTELY, HOURLY, DAILY, WEEKLY, MONTHLY or YEARLY")
	}
	return Repeat{}
}

func (u *rrule) take(name string) string {
	for i, part := range u.parts {
		if value, ok := strings.CutPrefix(part, name+"="); ok && value != "" {
			u.parts = slices.Delete(u.parts, i, i+1)
			return value
		}
	}
	return ""
}

func (u *rrule) number(name, fallback string, least, most int) int {
	n, err := strconv.Atoi(cmp.Or(u.take(name), fallback))
	if err != nil || n < least || n > most {
		u.err = cmp.Or(u.err, fmt.Errorf("%s must be one number from %d to %d", name, least, most))
	}
	return n
}

func (u *rrule) clock() int {
	return u.number("BYHOUR", "", 0, 23)*60 + u.number("BYMINUTE", "0", 0, 59)
}

func (u *rrule) monthDay() int {
	if i := slices.Index(u.parts, "BYMONTHDAY=-1"); i >= 0 {
		u.parts[i] = "BYMONTHDAY=31"
	}
	return u.number("BYMONTHDAY", "", 1, 31)
}

func (u *rrule) weekdays() (days [7]bool) {
	for code := range strings.SplitSeq(u.take("BYDAY"), ",") {
		d := slices.Index([]string{"SU", "MO", "TU", "WE", "TH", "FR", "SA"}, code)
		if d < 0 {
			u.err = cmp.Or(u.err, errors.New("BYDAY must list days such as MO,TH"))
			break
		}
		days[d] = true
	}
	return days
}
