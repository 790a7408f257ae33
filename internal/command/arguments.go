package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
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
	number, err := strconv.ParseInt(strings.Trim(words[0], "#"), 10, 64)
	if err != nil {
		return words
	}
	if number <= 0 {
		return words
	}
	c.number = number
	return words[1:]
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
	level, err := strconv.Atoi(words[0])
	if err != nil {
		return words
	}
	if level < 0 || level >= len(c.say.Tones) {
		return words
	}
	c.level = level
	return words[1:]
}

// durationPattern has a group for the amount, and then one for each unit in the order of durationUnit.
var durationPattern = regexp.MustCompile(`^(?:for |ל-?)?(?:(\d{1,6}|an?\b|half an|חצי) ?)?(?:` +
	`(m|mins?|minutes?|דקה|דקות|דק)|(h|hrs?|hours?|שעה|שעות)|(d|days?|יום|ימים)|(w|weeks?|שבוע|שבועות)|` +
	`(שעתיים)|(יומיים))$`)

// readDuration reads the longest run of words that is a length of time.
func readDuration(c *Command, words []string) []string {
	for n := min(len(words), maxDurationWords); n > 0; n-- {
		match := durationPattern.FindStringSubmatch(strings.ToLower(strings.Join(words[:n], " ")))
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

// durationUnit returns the unit whose group in durationPattern has matched.
func durationUnit(groups []string) time.Duration {
	// Hebrew has a single word for two hours, and one for two days.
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
