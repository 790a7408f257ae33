package digest

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"beckon/internal/lazyregexp"
	"beckon/internal/period"
)

const maxCatchUpBytes = 400

// Extent is what a member wants to catch up on. Zero means all since they last wrote.
type Extent struct {
	Period period.Span
	// Last is a number of messages.
	Last int
}

var (
	asksWhatWasMissed = lazyregexp.New(`\b(wh?at('?d| did| have| has)?|anything) (i|we) miss(ed)?\b|` +
		`\b(did|have) (i|we) miss(ed)? (anything|much|something)\b|` +
		`\b(catch|fill) (me|us) (up|in)\b|\bbring me up to speed\b|` +
		`(מה|משהו) (פי?ספס|הפסד|החמצ)(תי|נו)|(פי?ספס|הפסד)(תי|נו) משהו`)
	asksForSummary = lazyregexp.New(
		`\b(summari[sz]e|summary|recap|sum up|tl;?dr|digest|catch[ -]?up|update me)\b|` +
			`(^| )(ת?סכמי|ת?סכם|לסכם|סיכום|ת?עדכן|ת?עדכני)( |$)`)
	asksForNews = lazyregexp.New(
		`\bwhat('s| is| has|'s been| was)? (happened|new|been happening|going on|discussed|said)\b|` +
			`מה (היה|קרה|חדש|נאמר)( |$)`)
	messageCount = lazyregexp.New(`(?:\b(?:last|past|latest) )?(\d{1,6}) (?:last |latest )?` +
		`(?:messages|msgs|ה?הודעות(?: ה?אחרונות)?)`)
	mentionsAbsence = lazyregexp.New(`\b(while|since) i\b.*|(מאז|בזמן|כש) ?ש?(לא הייתי|כתבתי|הייתי|יצאתי|נעלמתי).*`)
	// padding matches the words that add no topic to a question.
	padding = lazyregexp.New(`^(please|pls|can|could|would|you|give|me|us|for|a|the|of|on|in|from|over|all|` +
		`everything|chat|group|conversation|discussion|messages|here|quick|short|brief|so|far|s|hi|hey|thanks|and|` +
		`out|loud|לי|לנו|אותי|את|של|בבקשה|אפשר|תוכל|יכול|אתה|תן|קצר|בקצרה|הכל|הכול|` +
		`ה?שיחה|[בה]?קבוצה|ה?הודעות|פה|כאן|היי|בהקלטה|[במלה])$`)
)

// ReadCatchUp reports whether a text asks for a catch-up, and of what. "Summarise this article" doesn't.
func ReadCatchUp(text string, now time.Time) (Extent, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	if len(text) > maxCatchUpBytes {
		return Extent{}, false
	}
	extent, text := cutExtent(text, now)
	text = wordsOnly(text)
	if asksWhatWasMissed.MatchString(text) {
		return extent, true
	}
	// "What's new?" is small talk, until it names a time.
	namesTime := extent != Extent{} || mentionsAbsence.MatchString(text)
	asks := asksForSummary.MatchString(text) || asksForNews.MatchString(text) && namesTime
	return extent, asks && !namesTopic(text)
}

// cutExtent takes a number of messages, or else a period, out of a text.
func cutExtent(text string, now time.Time) (extent Extent, rest string) {
	if match := messageCount.FindStringSubmatch(text); match != nil {
		extent.Last, _ = strconv.Atoi(match[1]) // The pattern allows only a few digits.
		return extent, strings.Replace(text, match[0], " ", 1)
	}
	if span, rest, found := period.Find(text, now); found {
		return Extent{Period: span}, rest
	}
	return Extent{}, text
}

// namesTopic reports whether a text has words beyond those that ask for a summary.
func namesTopic(text string) bool {
	for _, known := range []*lazyregexp.Regexp{mentionsAbsence, asksForSummary, asksForNews} {
		text = known.ReplaceAllString(text, " ")
	}
	words := strings.Fields(strings.ReplaceAll(text, "'", " "))
	return slices.ContainsFunc(words, func(word string) bool { return !padding.MatchString(word) })
}

// SaysMissed reports whether a request is about what its asker missed, whatever message it replies to.
func SaysMissed(text string) bool {
	return asksWhatWasMissed.MatchString(wordsOnly(strings.ToLower(text)))
}

// wordsOnly replaces punctuation with single spaces. It keeps what "what's" and "tl;dr" need.
func wordsOnly(text string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' && r != ';' }
	return strings.Join(strings.FieldsFunc(text, isSeparator), " ")
}
