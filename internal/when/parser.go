package when

import (
	"strconv"
	"strings"
)

// parser is a position among tokens. A rule that fails may leave it anywhere, so a caller that has
// another rule to try works on a copy.
type parser struct {
	tokens        []token
	pos           int
	hebrew        bool
	besideRequest bool // beside the request, where a time is expected and needs no preposition
	soFar         spec // what the phrase being read has said
}

// token returns the token at an offset from the position, or a blank one beyond the text.
func (p *parser) token(offset int) token {
	if i := p.pos + offset; i >= 0 && i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{}
}

func (p *parser) word(offset int) string { return p.token(offset).text }

func (p *parser) is(list string) bool { return among(p.word(0), list) }

// at returns a parser at another token.
func (p *parser) at(i int) *parser { return &parser{tokens: p.tokens, pos: i, hebrew: p.hebrew} }

// positions returns a parser at each token.
func (p *parser) positions() []parser {
	all := make([]parser, len(p.tokens))
	for i := range all {
		all[i] = *p.at(i)
	}
	return all
}

// sees reports whether the next tokens are one from each list.
func (p *parser) sees(lists ...string) bool {
	for offset, list := range lists {
		if !among(p.word(offset), list) {
			return false
		}
	}
	return true
}

// take moves past one token from each list, or not at all.
func (p *parser) take(lists ...string) bool {
	ok := p.sees(lists...)
	if ok {
		p.pos += len(lists)
	}
	return ok
}

// skip moves past punctuation and the words in list.
func (p *parser) skip(list string) {
	for p.pos < len(p.tokens) && (p.is(list) || p.token(0).isPause() && !p.is("@ ~")) {
		p.pos++
	}
}

// pick moves past a word in list and returns its position there.
func (p *parser) pick(list string) (int, bool) {
	n := indexIn(p.word(0), list)
	if n >= 0 {
		p.pos++
	}
	return n, n >= 0
}

// number reads a whole number in digits, or one below a hundred in words.
func (p *parser) number() (int, bool) {
	if n, err := strconv.Atoi(p.word(0)); err == nil && n < 1e6 {
		p.pos++
		return n, true
	}
	if n, ok := p.pick(tens); ok {
		q := *p
		q.take("ו")
		if ones, ok := q.pick(smallNumbers); ok && ones < 9 {
			*p = q
			return 10*(n+2) + ones + 1, true
		}
		return 10 * (n + 2), true
	}
	if p.take("שנים", "עשר") {
		return 12, true
	}
	n, ok := p.pick(smallNumbers)
	if ok && n < 9 && p.take("עשר עשרה") {
		n += 10
	}
	return n + 1, ok
}

// ordinal reads "3rd", "third" or "twenty third".
func (p *parser) ordinal() (int, bool) {
	if n, ok := p.pick(ordinals); ok {
		return n + 1, true
	}
	if p.take("thirtieth") {
		return 30, true
	}
	q := *p
	n, ok := q.number()
	if !ok {
		return 0, false
	}
	if q.take("st nd rd th") {
		*p = q
		return n, true
	}
	if ones, ok := q.pick(ordinals); ok && p.is("twenty thirty") && ones < 9 {
		*p = q
		return n + ones + 1, true
	}
	return 0, false
}

// atBreak reports whether what was just read stands alone: no noun follows that it could count or describe.
func (p *parser) atBreak() bool {
	if p.token(0).isPause() || p.sees("שבוע", "ה", "בא") {
		return true
	}
	if p.token(0).afterHyphen || p.is(unitWords) {
		return false
	}
	return p.is(linkWords) || p.is(courtesies) || p.is("at on in this and or remind thanks ב ה ו או תזכיר תזכירי תודה") ||
		isTimeWord(p.word(0)) || p.token(0).isNumeric() || isInfinitive(p.word(0)) || p.opensClause()
}

// atLooseBreak is atBreak for what a preposition has already marked as a time, and so accepts more.
func (p *parser) atLooseBreak() bool {
	word := p.word(0)
	return p.atBreak() || p.besideRequest && !p.is(unitWords) ||
		p.is("with for so if because from i we sharp ish עם אצל כי כדי בדיוק בערך") || p.is(determiners) ||
		!isCounted(word) && (strings.HasPrefix(word, "ב") || strings.HasPrefix(word, "ל"))
}

// opensClause reports whether the next word is surely the Hebrew "that" joined to another. Too many
// nouns begin with the same letter to go by that alone.
func (p *parser) opensClause() bool {
	rest, ok := strings.CutPrefix(p.word(0), "ש")
	return ok && (strings.HasPrefix(rest, "ה") && len(rest) > len("הות") || among(rest,
		"צריך צריכה צריכים יש אין אני אנחנו אתה אתם הוא היא הם לא חייב חייבת חייבים כדאי אסור מותר עליי עלינו "+
			"אמא אבא סבתא סבא כולם נצא נלך נקנה אקנה אתקשר אקח אשלם נזמין יוצאים נפגשים קבענו קבעתי"))
}
