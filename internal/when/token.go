package when

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
)

// token is a word, a number, a punctuation mark or a Hebrew prefix.
type token struct {
	text        string // in lower case, without vowel points or abbreviation marks
	start, end  int    // in bytes of the original
	glued       bool   // no space parts it from the token before
	startsLine  bool
	afterHyphen bool // a hyphen joins it to the token before
}

// extent is the tokens from one index up to another.
type extent struct{ from, to int }

// lexeme matches one token. Links, addresses, mentions and prices come first and stay whole, so that no number in
// them is read as a time.
var lexeme = lazyregexp.New(`(?i)` + strings.Join([]string{
	`(?:https?://|www\.)\S+`,
	`[\w.+]+@[a-z][\w.]+`,
	`[@#]\pL[\pL\d_]*|@\d{5,}|[#$€£₪]\d[\d.]*`,
	`\d+(?:[-:./]\d+)*`,
	`[ap]\.m\b\.?`,
	`\p{Hebrew}+(?:["”'’]\p{Hebrew}+)*['’]?`,
	`\pL[\pL\pM]*(?:['’]\pL+)*`,
	`[^\pZ\pC*_]`,
}, "|"))

// tokenize cuts a text into tokens. A hyphen that touches the token before it is not a token, but marks the next one.
func tokenize(text string) []token {
	// The maqaf counts as Hebrew script, and would hold "ב־" together as a word.
	text = strings.ReplaceAll(text, "־", "--")
	var tokens []token
	previousEnd := -1
	afterHyphen := false
	for _, match := range lexeme.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		raw := text[start:end]
		t := token{text: normalize(raw), start: start, end: end, glued: start == previousEnd, afterHyphen: afterHyphen}
		t.startsLine = previousEnd >= 0 && strings.Contains(text[previousEnd:start], "\n")
		isHyphen := t.glued && among(raw, "- –")
		if !isHyphen && t.text != "" {
			tokens = append(tokens, splitPrefixes(t, raw)...)
		}
		previousEnd = end
		afterHyphen = isHyphen
	}
	return tokens
}

// normalize spells a word as the word lists do: in lower case, with "p.m." as "pm", and in Hebrew
// without vowel points or quote marks, so that אחה"צ becomes אחהצ.
func normalize(raw string) string {
	word := strings.NewReplacer("’", "'", "׳", "'").Replace(strings.ToLower(raw))
	if among(word, "a.m a.m. p.m p.m.") {
		return word[:1] + "m"
	}
	if !strings.ContainsFunc(word, isHebrew) {
		return word
	}
	// Only its geresh tells the weekday ב' from the prefix ב.
	if utf8.RuneCountInString(word) == 2 && strings.HasSuffix(word, "'") {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || strings.ContainsRune(`"”״'`, r) {
			return -1
		}
		return r
	}, word)
}

// splitPrefixes parts Hebrew's one-letter words from a time word, so that "בשמונה" reads like
// "at eight". Other words stay whole, as there is no telling where they begin.
func splitPrefixes(t token, raw string) []token {
	const letterBytes = len("ב")
	const maxPrefixes = 2
	isNotLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	var prefixes []token
	rest := t
	for len(prefixes) <= maxPrefixes {
		// Before a number in digits, as in "וב-8", the whole word is two prefixes.
		isOnlyPrefixes := len(prefixes) == 1 && among(t.text, "וב ול בכ")
		if isTimeWord(rest.text) || isOnlyPrefixes {
			return append(prefixes, rest)
		}
		if len(rest.text) <= letterBytes || !among(rest.text[:letterBytes], "ו ש ב ל כ מ ה") {
			break
		}
		// The prefix's vowel points are part of it in the original text.
		raw = strings.TrimLeftFunc(raw[min(letterBytes, len(raw)):], isNotLetter)
		prefix := rest
		prefix.text = rest.text[:letterBytes]
		prefix.end = t.end - len(raw)
		prefixes = append(prefixes, prefix)
		rest = token{text: rest.text[letterBytes:], start: prefix.end, end: t.end, glued: true}
	}
	return []token{t}
}

func isHebrew(r rune) bool { return r >= 'א' && r <= 'ת' }

func (t token) isNumeric() bool { return t.text != "" && t.text[0] >= '0' && t.text[0] <= '9' }

// isPause reports whether t is punctuation, an emoji or the end of the text.
func (t token) isPause() bool {
	return !strings.ContainsFunc(t.text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("%$€£₪°", r)
	})
}

// among reports whether word is in a list that spaces separate.
func among(word, list string) bool { return indexIn(word, list) >= 0 }

// indexIn returns the index of word in a list that spaces separate, or -1. Spellings of one entry
// are joined by "|".
func indexIn(word, list string) int {
	if word == "" || !strings.Contains(list, word) {
		return -1
	}
	i := 0
	for entry := range strings.SplitSeq(list, " ") {
		for spelling := range strings.SplitSeq(entry, "|") {
			if spelling == word {
				return i
			}
		}
		i++
	}
	return -1
}
