package digest

import (
	"strings"
	"time"

	"beckon/internal/lazyregexp"
)

// maxCertainAge keeps "what happened in 1969?" and "summarise 1984" from being taken for periods of the chat.
const maxCertainAge = 62 * 24 * time.Hour

// The parts of a plain request for a catch-up. Each word is followed by a space.
const (
	plainOpening = `(?:(?:hi|hey|hello|yo|ok|okay|so|sorry|guys|good morning|morning|i'?m back|back|just landed|` +
		`please|pls|plz|can you|can u|could you|would you|` +
		`היי|הי|שלום|אהלן|טוב|אז|נו|בוקר טוב|חזרתי|בבקשה|אפשר|תוכל|תוכלי|אתה יכול|את יכולה) )*`
	plainMissed = `(?:(?:wh?at(?:'?d| did| have)?|anything) i miss(?:ed)?|` +
		`(?:did|have) i miss(?:ed)? (?:anything|much|something)|` +
		`what did we miss|catch (?:me|us) up|fill (?:me|us) in|bring me up to speed|` +
		`מה (?:פי?ספס|הפסד|החמצ)(?:תי|נו)|(?:פי?ספס|הפסד)(?:תי|נו) משהו) `
	plainSummary = `(?:(?:give (?:me|us) )?(?:a )?(?:quick |short |brief )?(?:summary|recap|digest|tl;?dr|catch ?up)|` +
		`summari[sz]e|sum up|update me|` +
		`(?:ת?סכמי?|ת?סכם|לסכם|ת?עדכן|ת?עדכני)(?: לי| לנו| אותי)?|(?:תן (?:לי |לנו )?)?סיכום(?: קצר)?) `
	plainNews = `(?:what(?:'s| is| has|'s been| was)? (?:happened|new|been happening|going on|discussed|said)|` +
		`מה (?:היה|קרה|חדש|נאמר)) `
	plainRequest = `(?:` + plainMissed + `|` + plainSummary + `|` + plainNews + `)`
	plainScope   = `(?:(?:(?:of |in )?(?:the |this )(?:group chat|chat|group|conversation)|(?:the )?messages|` +
		`here|so far|for me|for us|out loud|please|pls|plz|thanks|guys|` +
		`(?:while|since) i (?:was|'ve been) (?:away|gone|out|offline|asleep)|since i (?:last wrote|was last here)|` +
		`(?:את |של )?(?:השיחה|הקבוצה|ההודעות)|בקבוצה|פה|כאן|בקצרה|בבקשה|תודה|בהקלטה|` +
		`(?:בזמן ש|כש)לא הייתי) )*`
	// plainLink is what may be left of "a recap of the last 50 messages" once its extent is cut out.
	plainLink = `(?:(?:everything|of|for|from|in|over|on|the|הכל|את|של|[בהמ]) )*`
)

var (
	plainCatchUp = lazyregexp.New(`^` + plainOpening + plainRequest + `(?:(?:on |את )?` + plainRequest + `)?` +
		plainScope + `(` + plainLink + `)` + plainScope + `$`)
	fromWord = lazyregexp.New(`(?i)\bfrom\b`)
	// unreadMark is a sign that the words alone don't tell all, as a quotation or a mention is.
	unreadMark = lazyregexp.New(`["“”«»@#/]|(?:^|\s)['‘]`)
)

// IsCertainCatchUp reports whether ReadCatchUp finds a catch-up, and that is all that the text asks for. It has no
// topic, no person, and no period but the one that was read.
func IsCertainCatchUp(text string, now time.Time) bool {
	if _, isCatchUp := ReadCatchUp(text, now); !isCatchUp {
		return false
	}
	extent, rest := cutExtent(strings.ToLower(strings.ReplaceAll(text, "’", "'")), now)
	isLongAgo := !extent.Period.From.IsZero() && now.Sub(extent.Period.From) > maxCertainAge
	// "From Monday" may mean that day, or all the days since.
	mayMeanSince := !extent.Period.Until.IsZero() && now.Sub(extent.Period.Until) > 24*time.Hour &&
		fromWord.MatchString(text)
	if isLongAgo || mayMeanSince || unreadMark.MatchString(rest) {
		return false
	}
	match := plainCatchUp.FindStringSubmatch(wordsOnly(rest) + " ")
	if match == nil {
		return false
	}
	linksToNothing := match[1] != "" && extent == Extent{}
	return !linksToNothing
}
