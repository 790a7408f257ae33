package command

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"beckon/internal/lazyregexp"
)

const (
	day     = 24 * time.Hour
	maxMute = 365 * day
	// maxDurationWords is the length of "for half an hour".
	maxDurationWords = 4
)

// readNumber reads a reminder's number, such as "3" or "#3".
func readNumber(c *Command, words []string) []string {
	if len(words) == 0 {
		return words
	}
	number, err := strconv.ParseInt(withWesternDigits(strings.Trim(words[0], "#")), 10, 64)
	if err != nil {
		return words
	}
	if number <= 0 {
		return words
	}
	c.number = number
	return words[1:]
}

// withWesternDigits replaces the digits that an Arabic keyboard types.
func withWesternDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '٠' && r <= '٩' {
			return r - '٠' + '0'
		}
		return r
	}, text)
}

// readLevel reads a level of sarcasm: a number, or a word for none.
func readLevel(c *Command, words []string) []string {
	if len(words) == 0 {
		return words
	}
	if slices.Contains([]string{"off", "none", "כבוי", "בלי"}, strings.ToLower(words[0])) {
		c.level = 0
		return words[1:]
	}
	level, err := strconv.Atoi(withWesternDigits(words[0]))
	if err != nil {
		return words
	}
	if level < 0 || level > maxLevel {
		return words
	}
	c.level = level
	return words[1:]
}

// durationPattern has a group for the amount, and then one for each unit in the order of durationUnit.
var durationPattern = lazyregexp.New(`^(?:for |ל-?|por |durante |pendant |für |на |لمدة )?` +
	`(?:(\d{1,6}|an?\b|half an|חצי) ?)?(?:` +
	`(m|mins?|minutes?|דקה|דקות|דק|minutos?|minuten|мин|минут[ауы]?|دقيقة|دقائق)|` +
	`(h|hrs?|hours?|שעה|שעות|horas?|heures?|stunden?|час|часа|часов|ساعة|ساعات)|` +
	`(d|days?|יום|ימים|d[ií]as?|jours?|tage?|день|дня|дней|يوم|[أا]يام)|` +
	`(w|weeks?|שבוע|שבועות|semanas?|semaines?|wochen?|недел[юиья]|[أا]سبوع|[أا]سابيع)|` +
	`(שעתיים|ساعتين)|(יומיים|يومين))$`)

// readDuration reads the longest run of words that is a length of time.
func readDuration(c *Command, words []string) []string {
	for n := min(len(words), maxDurationWords); n > 0; n-- {
		match := matchDuration(words[:n])
		if match == nil {
			continue
		}
		duration, valid := multiplyUnit(match[1], durationUnit(match[2:]))
		if !valid {
			return words
		}
		c.duration = duration
		return words[n:]
	}
	return words
}

// hasDurationOutOfRange reports whether some of the words are a length of time that a mute can't have.
func hasDurationOutOfRange(words []string) bool {
	for start := range words {
		for end := start + 1; end <= min(len(words), start+maxDurationWords); end++ {
			match := matchDuration(words[start:end])
			if match == nil {
				continue
			}
			if _, valid := multiplyUnit(match[1], durationUnit(match[2:])); !valid {
				return true
			}
		}
	}
	return false
}

// matchDuration returns the groups of durationPattern, or nil if the words are not a length of time.
func matchDuration(words []string) []string {
	return durationPattern.FindStringSubmatch(withWesternDigits(strings.ToLower(strings.Join(words, " "))))
}

// durationUnit returns the unit whose group in durationPattern has matched.
func durationUnit(groups []string) time.Duration {
	// Hebrew and Arabic have a single word for two hours, and one for two days.
	units := []time.Duration{time.Minute, time.Hour, day, 7 * day, 2 * time.Hour, 2 * day}
	matched := slices.IndexFunc(groups, func(group string) bool { return group != "" })
	return units[matched]
}

// multiplyUnit applies an amount such as "30" or "half an". It reports false for zero, and for more than maxMute.
func multiplyUnit(amount string, unit time.Duration) (time.Duration, bool) {
	if amount == "half an" || amount == "חצי" {
		return unit / 2, true
	}
	count, err := strconv.Atoi(amount)
	if err != nil {
		// The amount is "a", "an" or missing.
		return unit, true
	}
	if count == 0 || count > int(maxMute/unit) {
		return 0, false
	}
	return time.Duration(count) * unit, true
}
