package period

import (
	"slices"
	"strconv"
	"strings"

	"beckon/internal/lazyregexp"
)

var (
	wordOrNumber = lazyregexp.New(`\p{Hebrew}+(?:["״]\p{Hebrew})?` +
		`|[\p{Latin}\p{M}]+` +
		`|\d+(?:[./:-]\d+)*(?i:st|nd|rd|th)?`)
	// hebrewPoints holds the hyphen, too, which Unicode counts as Hebrew.
	hebrewPoints = lazyregexp.New(`[\x{0591}-\x{05C7}"״]`)
)

// word is a part of the grammar, as its spellings in both languages.
type word string

const (
	wordIn        word = "in on during over for from of ב ל במהלך של"
	wordSince     word = "since מאז מ"
	wordThe       word = "the ה"
	wordThis      word = "this"
	wordThisAfter word = "הזה הזאת"
	wordLast      word = "last previous"
	wordPast      word = "past"
	wordLastAfter word = "שעבר שעברה הקודם הקודמת"
	wordPastAfter word = "האחרון האחרונה האחרונים האחרונות"
	wordNext      word = "next coming"
	wordComing    word = "הבא הבאה הקרוב הקרובה"
	wordAgo       word = "ago"
	wordBefore    word = "before לפני"
	wordToday     word = "today tonight הבוקר הערב"
	wordDayPart   word = "morning afternoon evening"
	wordNight     word = "night"
	wordLastNight word = "אמש"
	wordYesterday word = "yesterday אתמול"
	wordDayBefore word = "שלשום"
	wordDay       word = "יום"
	wordEnd       word = "סוף"
	wordYear      word = "שנת"
	wordMonth     word = "חודש"
	wordCouple    word = "couple"
	wordFew       word = "few כמה"
	wordOne       word = "a an"
	// wordAmbiguous are the names that mean something else unless a preposition or a number is beside them.
	wordAmbiguous word = "may march april june august jan mar מאי מרץ שבת"
)

// The lists have an entry for each value, in order, parted by commas.
const (
	units word = "minute minutes דקה דקות,hour hours שעה שעות,day days יום ימים,weekend סופש," +
		"week weeks שבוע שבועות,month months חודש חודשים,year years שנה שנים"
	twoUnits word = ",שעתיים,יומיים,,שבועיים,חודשיים,שנתיים"
	weekdays word = "sunday,monday,tuesday,wednesday,thursday,friday,saturday שבת"
	// hebrewDayNumbers name the weekdays only after "יום".
	hebrewDayNumbers word = "ראשון,שני,שלישי,רביעי,חמישי,שישי,שבת"
	months           word = ",january jan ינואר,february feb פברואר,march mar מרץ מרס,april apr אפריל," +
		"may מאי,june jun יוני,july jul יולי,august aug אוגוסט,september sep sept ספטמבר," +
		"october oct אוקטובר,november nov נובמבר,december dec דצמבר"
	counts word = ",one,two שני שתי,three שלושה שלוש שלושת,four ארבעה ארבע ארבעת," +
		"five חמישה חמש חמשת,six שישה שש ששת,seven שבעה שבע שבעת,eight שמונה שמונת," +
		"nine תשעה תשע תשעת,ten עשרה עשר עשרת"
)

// token is a word, a number or a Hebrew prefix. A prefix has the start and the end of its whole word.
type token struct {
	text       string
	start, end int
	isHebrew   bool
}

func tokenize(text string) []token {
	var tokens []token
	for _, place := range wordOrNumber.FindAllStringIndex(text, -1) {
		written := strings.ToLower(hebrewPoints.ReplaceAllString(text[place[0]:place[1]], ""))
		for _, part := range splitPrefixes(written) {
			tokens = append(tokens, token{text: part, start: place[0], end: place[1], isHebrew: startsInHebrew(part)})
		}
	}
	return tokens
}

// startsInHebrew reports whether a match of wordOrNumber begins with a Hebrew letter. Comparing strings is
// enough, because Hebrew sorts after the digits and the common Latin letters.
func startsInHebrew(written string) bool { return written >= "א" }

// splitPrefixes parts the one-letter Hebrew prefixes from a word of the grammar, so that "בשבוע" is "ב" and "שבוע".
// Any other word stays whole.
func splitPrefixes(written string) []string {
	if !startsInHebrew(written) {
		return []string{written}
	}
	const takesPrefixes = units + "," + twoUnits + "," + weekdays + "," + months + "," + counts + "," +
		wordYesterday + "," + wordDayBefore + "," + wordToday + "," + wordEnd + "," + wordYear
	for _, prefixes := range []string{"", "ב", "ה", "ל", "מ", "מה"} {
		bare, found := strings.CutPrefix(written, prefixes)
		if found && (token{text: bare}).is(takesPrefixes) {
			return append(strings.Split(prefixes, ""), bare)
		}
	}
	return []string{written}
}

func (t token) is(w word) bool { return t.index(w) >= 0 }

// index is the token's place in a list, or -1.
func (t token) index(list word) int {
	if t.text == "" || !strings.Contains(string(list), t.text) {
		return -1
	}
	return slices.IndexFunc(strings.Split(string(list), ","), func(entry string) bool {
		return slices.Contains(strings.Fields(entry), t.text)
	})
}

// cursor steps through tokens.
type cursor struct {
	tokens []token
	at     int
}

func (c *cursor) peek() token {
	if c.at >= len(c.tokens) {
		return token{}
	}
	return c.tokens[c.at]
}

// pick takes the next token if it is in a list, and returns its place there.
func (c *cursor) pick(list word) (int, bool) {
	index := c.peek().index(list)
	if index >= 0 {
		c.at++
	}
	return index, index >= 0
}

// take takes the next tokens if they are these words, and else none.
func (c *cursor) take(words ...word) bool {
	start := c.at
	for _, w := range words {
		if _, found := c.pick(w); !found {
			c.at = start
			return false
		}
	}
	return true
}

// number takes the next token if it is a number within bounds, such as "3" or "3rd".
func (c *cursor) number(least, most int) (int, bool) {
	n, err := strconv.Atoi(strings.TrimRight(c.peek().text, "stndrh"))
	if err != nil {
		return 0, false
	}
	if n < least || n > most {
		return 0, false
	}
	c.at++
	return n, true
}
