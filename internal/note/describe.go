package note

import (
	"fmt"
	"strings"
	"time"

	"beckon/internal/lesson"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Describe writes a stored note on one line. Its writer's rank comes before anything that a member chose, so that no
// name or title can pass for it.
func Describe(n store.Lesson, zone *time.Location, say phrase.Notes) string {
	rank := say.Member
	if n.ByOrganiser {
		rank = say.Organiser
	}
	origin := n.Time.In(zone).Format(time.DateOnly)
	if n.Author.ID != 0 {
		origin = n.Author.Label() + ", " + origin
	}
	return fmt.Sprintf("#%d [%s] %s (%s)", n.ID, rank, Wording(n), origin)
}

// Wording is a note's title and text on one line. It leaves out a title with which the text begins.
func Wording(n store.Lesson) string {
	text := lesson.OneLine(n.Text)
	if strings.HasPrefix(text, subjectOf(n)) {
		return text
	}
	return n.Title + ": " + text
}

// IsDescribedIn reports whether a post has a note's line from Describe, in any language.
func IsDescribedIn(n store.Lesson, post string) bool {
	return strings.Contains(post, fmt.Sprintf("#%d [", n.ID)) && strings.Contains(post, Wording(n))
}
