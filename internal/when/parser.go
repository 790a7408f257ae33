package when

import (
	"strconv"
	"strings"
)

// maxNumber is beyond any count of time. Refusing larger numbers keeps the sums from overflowing.
const maxNumber = 1_000_000

// parser is a position among tokens. Its rules, such as weekday and clockTime, read at that position and move it on.
// A rule that fails may leave it anywhere, so a caller that has another rule to try works on a copy, named trial,
// and keeps the copy if the rule succeeds.
type parser struct {
	tokens []token
	pos    int
	hebrew bool
	// besideRequest is set next to "remind us", where a time is expected and needs no preposition.
	besideRequest bool
	// soFar is what the expression being read has said.
	soFar spec
}

// token returns the token at an offset from the position, or a blank one beyond the text.
func (p *parser) token(offset int) token {
	if i := p.pos + offset; i >= 0 && i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{}
}

// word returns the text of the token at an offset from the position: 0 is the next to be read, -1 the last one read.
func (p *parser) word(offset int) string { return p.token(offset).text }

// is reports whether the next word is in a list that spaces separate.
func (p *parser) is(list string) bool { return among(p.word(0), list) }

// at returns a parser at another token.
func (p *parser) at(i int) *parser { return &parser{tokens: p.tokens, pos: i, hebrew: p.hebrew} }

// hasAnyDoubt reports whether any word of the whole text may be about a time.
func (p *parser) hasAnyDoubt() bool {
	for i := range p.tokens {
		if p.at(i).doubt() != noDoubt {
			return true
		}
	}
	return false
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

// skip moves past punctuation and the words in list. It stops at "@" and "~", which may mean "at" and "about".
func (p *parser) skip(list string) {
	for p.pos < len(p.tokens) {
		isPunctuation := p.token(0).isPause() && !p.is("@ ~")
		if !isPunctuation && !p.is(list) {
			return
		}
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

// number reads a whole number in digits, or one below a hundred in words: "45", "forty five", "חמש עשרה".
func (p *parser) number() (int, bool) {
	n, err := strconv.Atoi(p.word(0))
	if err != nil {
		return p.numberInWords()
	}
	if n >= maxNumber {
		return 0, false
	}
	p.pos++
	return n, true
}

func (p *parser) numberInWords() (int, bool) {
	if index, ok := p.pick(tens); ok {
		// The list of tens starts at twenty.
		n := 10 * (index + 2)
		trial := *p
		trial.take("ו")
		if ones, ok := trial.pick(smallNumbers); ok && ones < 9 {
			*p = trial
			n += ones + 1
		}
		return n, true
	}
	if p.take("שנים", "עשר") {
		return 12, true
	}
	index, ok := p.pick(smallNumbers)
	if !ok {
		return 0, false
	}
	n := index + 1
	if n < 10 && p.take("עשר עשרה") {
		n += 10
	}
	return n, true
}

// ordinal reads "3rd", "third" or "twenty third".
func (p *parser) ordinal() (int, bool) {
	if n, ok := p.pick(ordinals); ok {
		return n + 1, true
	}
	if p.take("thirtieth") {
		return 30, true
	}
	trial := *p
	n, ok := trial.number()
	if !ok {
		return 0, false
	}
	if trial.take("st nd rd th") {
		*p = trial
		return n, true
	}
	if ones, ok := trial.pick(ordinals); ok && p.is("twenty thirty") && ones < 9 {
		*p = trial
		return n + ones + 1, true
	}
	return 0, false
}

// atBreak reports whether what was just read stands alone: no noun follows that it could count or describe. It is true
// after the 8 of "8 to call" and of "8 tomorrow", and false after that of "8 tickets".
func (p *parser) atBreak() bool {
	if p.token(0).isPause() || p.sees("שבוע", "ה", "בא") {
		return true
	}
	if p.token(0).afterHyphen || p.is(unitWords) {
		return false
	}
	const joiningWords = "at on in this and or remind thanks ב ה ו או תזכיר תזכירי תודה"
	opensSubject := p.is(linkWords) || isInfinitive(p.word(0)) || p.opensClause()
	continuesTime := isTimeWord(p.word(0)) || p.token(0).isNumeric()
	return opensSubject || continuesTime || p.is(courtesies) || p.is(joiningWords)
}

// atLooseBreak is atBreak for what a preposition has already marked as a time. More words may follow that, as in
// "at 8 with Dana".
func (p *parser) atLooseBreak() bool {
	if p.atBreak() || p.besideRequest && !p.is(unitWords) {
		return true
	}
	word := p.word(0)
	hasHebrewPreposition := !isCounted(word) && (strings.HasPrefix(word, "ב") || strings.HasPrefix(word, "ל"))
	return hasHebrewPreposition || p.is(determiners) ||
		p.is("with for so if because from i we sharp ish עם אצל כי כדי בדיוק בערך")
}

// opensClause reports whether the next word is surely the Hebrew "that" joined to another, as in "שצריך". Too many
// nouns begin with the same letter to go by that alone.
func (p *parser) opensClause() bool {
	const clauseOpeners = "צריך צריכה צריכים יש אין אני אנחנו אתה אתם הוא היא הם לא חייב חייבת חייבים כדאי אסור מותר " +
		"עליי עלינו אמא אבא סבתא סבא כולם נצא נלך נקנה אקנה אתקשר אקח אשלם נזמין יוצאים נפגשים קבענו קבעתי"
	rest, found := strings.CutPrefix(p.word(0), "ש")
	if !found {
		return false
	}
	hasArticle := strings.HasPrefix(rest, "ה") && len(rest) > len("הות")
	return hasArticle || among(rest, clauseOpeners)
}
