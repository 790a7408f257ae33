package when

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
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

var lexeme = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`(?:https?://|www\.)\S+`,
	`[\w.+]+@[a-z][\w.]+`,
	`[@#]\pL[\pL\d_]*|@\d{5,}|[#$€£₪]\d[\d.]*`,
	`\d+(?:[-:./]\d+)*`,
	`[ap]\.m\b\.?`,
	`\p{Hebrew}+(?:["”'’]\p{Hebrew}+)*['’]?`,
	`\pL[\pL\pM]*(?:['’]\pL+)*`,
	`[^\pZ\pC*_]`,
}, "|"))

func tokenize(text string) []token {
	// The maqaf counts as Hebrew script, and would hold "ב־" together as a word.
	text = strings.ReplaceAll(text, "־", "--")
	var tokens []token
	end, hyphen := -1, false
	for _, at := range lexeme.FindAllStringIndex(text, -1) {
		raw := text[at[0]:at[1]]
		t := token{text: normalize(raw), start: at[0], end: at[1], glued: at[0] == end, afterHyphen: hyphen}
		t.startsLine = end >= 0 && strings.Contains(text[end:at[0]], "\n")
		end = at[1]
		hyphen = t.glued && among(raw, "- –")
		if !hyphen && t.text != "" {
			tokens = append(tokens, splitPrefixes(t, raw)...)
		}
	}
	return tokens
}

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
	const letter = len("ב")
	var parts []token
	for rest := t; len(parts) < 3; {
		if isTimeWord(rest.text) || len(parts) == 1 && among(t.text, "וב ול בכ") {
			return append(parts, rest)
		}
		if len(rest.text) <= letter || !among(rest.text[:letter], "ו ש ב ל כ מ ה") {
			break
		}
		unpointed := strings.TrimLeftFunc(raw[min(letter, len(raw)):], func(r rune) bool { return !unicode.IsLetter(r) })
		prefix := rest
		prefix.text, prefix.end = rest.text[:letter], t.end-len(unpointed)
		parts = append(parts, prefix)
		rest, raw = token{text: rest.text[letter:], start: prefix.end, end: t.end, glued: true}, unpointed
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
