package digest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"beckon/internal/period"
	"beckon/internal/trigger"
)

const maxCatchUpBytes = 400

// Extent is what a member wants to catch up on. Zero means all since they last wrote.
type Extent struct {
	Period period.Span
	// Last is a number of messages.
	Last int
}

var (
	asksWhatWasMissed = regexp.MustCompile(`\bwhat('?d| did| have| has)? (i|we) miss(ed)?\b|\b(did|have) (i|we) miss(ed)? (anything|much|something)\b|` +
		`\b(catch|fill) (me|us) (up|in)\b|\bbring me up to speed\b|(מה|משהו) (פי?ספס|הפסד|החמצ)(תי|נו)|(פי?ספס|הפסד)(תי|נו) משהו`)
	asksForSummary  = regexp.MustCompile(`\b(summari[sz]e|summary|recap|sum up|tl;?dr|digest|catch[ -]?up|update me)\b|(^| )(ת?סכמי|ת?סכם|לסכם|סיכום|ת?עדכן|ת?עדכני)( |$)`)
	asksForNews     = regexp.MustCompile(`\bwhat('s| is| has|'s been| was)? (happened|new|been happening|going on|discussed|said)\b|מה (היה|קרה|חדש|נאמר)( |$)`)
	messageCount    = regexp.MustCompile(`(?:\b(?:last|past|latest) )?(\d{1,6}) (?:last |latest )?(?:messages|msgs|ה?הודעות(?: ה?אחרונות)?)`)
	mentionsAbsence = regexp.MustCompile(`\b(while|since) i\b.*|(מאז|בזמן|כש) ?ש?(לא הייתי|כתבתי|הייתי|יצאתי|נעלמתי).*`)
	// padding are the words that add no topic to a request.
	padding = regexp.MustCompile(`^(please|pls|can|could|would|you|give|me|us|for|a|the|of|on|in|from|over|all|everything|chat|group|conversation|` +
		`discussion|messages|here|quick|short|brief|so|far|s|hi|hey|thanks|and|out|loud|` +
		`לי|לנו|אותי|את|של|בבקשה|אפשר|תוכל|יכול|אתה|תן|קצר|בקצרה|הכל|הכול|ה?שיחה|[בה]?קבוצה|ה?הודעות|פה|כאן|היי|בהקלטה|[במלה])$`)
	greeting = regexp.MustCompile(`(^| )(hi+|hey+|hello|hiya|yo|howdy|morning|afternoon|evening|back|sorry|sup|` +
		`היי+|הי|שלום|אהלן|הלו|בוקר|ערב טוב|צהריים טובים|חזרתי|סליחה|שבוע טוב|מה נשמע|מה קורה)( |$)`)
)

// ReadCatchUp recognises a request for a catch-up. "Summarise this article" is a question instead.
func ReadCatchUp(text string, now time.Time) (Extent, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	if len(text) > maxCatchUpBytes {
		return Extent{}, false
	}
	var request Extent
	if match := messageCount.FindStringSubmatch(text); match != nil {
		request.Last, _ = strconv.Atoi(match[1])
		text = strings.Replace(text, match[0], " ", 1)
	} else if span, rest, found := period.Find(text, now); found {
		request.Period, text = span, rest
	}
	text = wordsOnly(text)
	if asksWhatWasMissed.MatchString(text) {
		return request, true
	}
	// "What's new?" is small talk, until it names a time.
	asks := asksForSummary.MatchString(text) || asksForNews.MatchString(text) && (request != Extent{} || mentionsAbsence.MatchString(text))
	for _, known := range []*regexp.Regexp{mentionsAbsence, asksForSummary, asksForNews} {
		text = known.ReplaceAllString(text, " ")
	}
	topic := slices.ContainsFunc(strings.Fields(strings.ReplaceAll(text, "'", " ")), func(word string) bool { return !padding.MatchString(word) })
	return request, asks && !topic
}

// SaysMissed reports whether a request is about what its asker missed, whatever message it replies to.
func SaysMissed(text string) bool {
	return asksWhatWasMissed.MatchString(wordsOnly(strings.ToLower(text)))
}

func wordsOnly(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' && r != ';' }), " ")
}

func isGreeting(text string) bool {
	const maxWords = 8
	words := wordsOnly(strings.ToLower(text))
	return trigger.IsAcknowledgement(text) || len(strings.Fields(words)) <= maxWords && greeting.MatchString(words)
}
