package web

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"beckon/internal/chat"
)

// formatCount writes a number that isn't negative with commas between its thousands.
func formatCount(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", formatCount(n/1000), n%1000)
}

func formatWait(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

func formatMoment(t time.Time) string {
	if t.Year() != time.Now().Year() {
		return t.Format("2 Jan 2006, 15:04")
	}
	return t.Format("Mon 2 Jan, 15:04")
}

func formatAge(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "under a minute"
	case d < 2*time.Hour:
		return fmt.Sprintf("%d min", int(d.Minutes()))
	case d < 48*time.Hour:
		return fmt.Sprintf("%d hours", int(d.Hours()))
	}
	return fmt.Sprintf("%d days", int(d.Hours()/24))
}

// textDirection returns the direction of most of a text's words. A browser would go by the first letter,
// but a question in Hebrew often begins with a trigger in English.
func textDirection(text string) string {
	var rightToLeft, leftToRight int
	for word := range strings.FieldsSeq(text) {
		switch {
		case strings.ContainsFunc(word, func(r rune) bool { return unicode.In(r, unicode.Hebrew, unicode.Arabic) }):
			rightToLeft++
		case strings.ContainsFunc(word, unicode.IsLetter) && word[0] != '@':
			leftToRight++
		}
	}
	switch {
	case rightToLeft > leftToRight:
		return "rtl"
	case leftToRight > rightToLeft:
		return "ltr"
	}
	return "auto"
}

// decisionTone is the class that colours a decision.
func decisionTone(reason chat.Reason) string {
	switch reason {
	case chat.Answered:
		return "good"
	case chat.ModelFailed, chat.OverBudget, chat.Undelivered, chat.GaveUp:
		return "bad"
	case chat.Queued, chat.Cooldown, chat.GroupCooldown, chat.HourlyCap, chat.DailyCap,
		chat.QueueFull, chat.LongExchange, chat.SwitchedOff, chat.Muted:
		return "held"
	default:
		return "idle"
	}
}
