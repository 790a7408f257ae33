package trigger

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beckon/internal/lazyregexp"
)

// "Yes" and "no" are left out: they answer something, and so they ask for a next step.
const (
	englishThanks = `(?:many |big )?` +
		`(?:thanks?(?: you| u)?|thankyou|thanx|thx|thnx|tnx|tks|10x|ty|tysm|tyvm|cheers|toda)` +
		`(?: (?:so|very) much| a lot| a ton| a million| again| anyway)?` +
		`(?: for (?:that|this|(?:the|your) help))?(?: man| mate| bro| buddy| bot)?`
	englishAssent = `o?k|okay|okey|okie|alright|all right|got it|gotcha|i see|noted|understood|makes sense|will do|` +
		`np|no problem|(?:much )?appreciated|appreciate it|good to know|fair enough|oh|ah|aha|wow|omg|` +
		`(?:very |so |sounds |all )?(?:cool|nice|great|good|perfect|awesome|amazing|excellent|brilliant|helpful)` +
		`(?: one| job| bot)?`
	hebrewThanks = `(?:המון |רב |אלף )?ו?(?:תודה|תודות|תנקס|טנקס)(?: רבה)?(?: לך| לכם)?(?: על העזרה)?(?: אחי)?`
	hebrewAssent = `אוקיי|או קיי|בסדר(?: גמור)?|סבבה|אחלה|מעולה|מצוין|יופי|יפה|טוב|מגניב|מושלם|נהדר|מדהים|` +
		`הבנתי|קיבלתי|סגור|אה|וואו|וואלה|אלוף|אלופה|מלך|תותח|גדול|ענק|כל הכבוד|אין עליך`
	spanishThanks = `(?:muchas |much[ií]simas |mil )?gracias(?: por (?:la|tu) ayuda)?|vale|genial|perfecto|listo|` +
		`entendido|de acuerdo|buen[ií]simo|muy bien`
	portugueseThanks = `(?:muito )?(?:obrigad[oa]|brigad[oa])(?: pela ajuda)?|obg|valeu|vlw|beleza|blz|perfeito|` +
		`[oó]timo|entendi|combinado|t[aá] bom`
	frenchThanks  = `merci(?: beaucoup| bien| [aà] toi)?|d accord|parfait|g[eé]nial|super|compris|[cç]a marche`
	germanThanks  = `danke(?: ?sch[oö]n| sehr| dir)?|(?:vielen|besten|lieben) dank|alles klar|prima|perfekt|verstanden`
	russianThanks = `(?:большое |огромное )?спасибо(?: большое| огромное)?(?: за помощь)?|спс|благодарю|ок|окей|` +
		`понятно|понял|поняла|ясно|хорошо|отлично|супер|класс`
	arabicThanks = `(?:[أا]لف )?شكرا?(?: جزيلا)?(?: لك)?|مشكور|تسلم|يسلمو|يعطيك العافي[ةه]|جزاك الله خيرا?|` +
		`تمام|حسنا|ممتاز`
	// foreignLaughter is Portuguese, French, Russian and Arabic.
	foreignLaughter = `(?:rs)+|mdr|ptdr|а?(?:ха)+х?|ه`
	laughter        = `a?(?:h[ae])+h?|(?:ja){2,}|(?:lo)+l|lmf?ao|rofl|xd|ח|ה|(?:חה)+ח?|(?:הח)+ה?|לול`
)

var (
	acknowledgement = lazyregexp.New(collapseRepeats(`^(?:(?:` +
		englishThanks + `|` + englishAssent + `|` + hebrewThanks + `|` + hebrewAssent + `|` +
		spanishThanks + `|` + portugueseThanks + `|` + frenchThanks + `|` + germanThanks + `|` +
		russianThanks + `|` + arabicThanks + `|` + laughter + `|` + foreignLaughter + `) )*$`))
	emoticon = lazyregexp.New(`[:;=]-?[dp]+\b|<3+`)
)

// IsAcknowledgement reports whether a text is only thanks, assent, laughter or emoji, and so needs no answer.
func IsAcknowledgement(text string) bool {
	if strings.ContainsAny(text, "?？؟¿❓❔⁉") {
		return false
	}
	// The patterns have an accent as part of its letter, and no Arabic vowel signs.
	plain := strings.Map(dropMark, norm.NFC.String(fold(text).text))
	plain = emoticon.ReplaceAllString(plain, " ")
	var words strings.Builder
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }
	for word := range strings.FieldsFuncSeq(plain, isSeparator) {
		words.WriteString(word + " ")
	}
	return acknowledgement.MatchString(collapseRepeats(words.String()))
}

// IsAcknowledgementTo is IsAcknowledgement for a text that may also hold the bot's names, each with or
// without its @, as "thanks claude" does. A name alone is no acknowledgement.
func IsAcknowledgementTo(text string, names []string) bool {
	if IsAcknowledgement(text) {
		return true
	}
	var bare []string
	for _, name := range names {
		bare = append(bare, strings.TrimPrefix(name, "@"))
	}
	// Each search reads the whole text, and nobody writes a name more often than this in a thanks.
	const maxNames = 3
	for range maxNames {
		rest, found := Find(text, bare)
		if !found {
			break
		}
		text = rest
	}
	return !SaysNothing(text) && IsAcknowledgement(text)
}

// SaysNothing reports whether a text has no word, number, emoji or smiley.
func SaysNothing(text string) bool {
	return strings.Trim(fold(text).text, " .,:;!¡…-–—*_~") == ""
}

// dropMark is for strings.Map.
func dropMark(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

// collapseRepeats writes each run of one letter once. The pattern passes through it too, so "cool" still
// matches "cooool".
func collapseRepeats(text string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		if r == previous && unicode.IsLetter(r) {
			return -1
		}
		previous = r
		return r
	}, text)
}
