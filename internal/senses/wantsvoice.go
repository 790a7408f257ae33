package senses

import "regexp"

// The parts of which a request for a voice note is made, in English and Hebrew.
const (
	// aloud can only be about how something is said. inVoice may be the start of "in a voice actor's role".
	aloud = `(?:out loud|aloud|(?:in|as|with|by|via) (?:an? )?(?:voice|audio) ?(?:note|message|msg)|` +
		`בהקלטה|בהודעה קולית|בקול רם)`
	inVoice = `(?:in|as|with|by|via) (?:an? )?(?:voice|audio)`

	courtesy    = `(?:please|pls|thanks|can you|could you|and|בבקשה|תודה|אפשר|תוכל)`
	clauseStart = `(?:^|[.?!,:;()\n—–]|\s-)[^\pL\pN]*(?:` + courtesy + `\s+)*`
	wordEnd     = `(?:[^\pL\pN]|$)`
	textEnd     = `(?:[^\pL\pN]+` + courtesy + `)*[^\pL\pN]*$`

	askingVerb = `(?:say|tell|answer|reply|respond|read|explain|speak|send|ת?ענה|תעני|תגידי?|תספרי?|תקריאי?|תסבירי?)` +
		`(?:\s+(?:me|us|it|this|that|please|לי|לנו|את זה|בבקשה))*`
	// describingVerb makes "out loud" tell how someone else spoke.
	describingVerb = `(?:laugh\w*|cry|cried|crying|think|thinking|thought|said|says|sent|sang|sings|mentioned|` +
		`(?:did|does) (?:\S+ ){1,2}(?:say|send|read)|sold|available|` +
		`ש?(?:אמר|שלח|צחק|סיפר)(?:ה|ו|תי)?|נאמר|יש|היה)(?:\s+(?:it|this|that|את זה))?`
)

var (
	// askedAtStart matches "Out loud, what's the plan?" and "Tell me out loud when we meet".
	askedAtStart = regexp.MustCompile(`(?i)` + clauseStart + `(?:` +
		`(?:` + askingVerb + `\s+)?(?:` + aloud + wordEnd + `|` + inVoice + `\s*(?:[.?!,:;)\n]|` + textEnd + `))|` +
		askingVerb + `\s+` + inVoice + wordEnd + `|(?:תקליט|הקלט לי)` + wordEnd + `)`)
	// aboutRecording matches the Hebrew for "In Dana's recording, what ...".
	aboutRecording = regexp.MustCompile(`(?:בהקלטה|בהודעה קולית) (?:של|הזאת|הזו|האחרונה|ששלח)`)

	askedAtEnd = regexp.MustCompile(`(?i)\s(?:` + aloud + `|` + inVoice + `|תקליט(?: לי| לנו)?)` + textEnd)
	// describedAtEnd matches "who laughed out loud?".
	describedAtEnd = regexp.MustCompile(
		`(?i)(?:^|\s)` + describingVerb + `\s+(?:` + aloud + `|` + inVoice + `)` + textEnd)
)

// WantsVoice reports whether a question, without its trigger, asks for its answer to be spoken.
// The same words in the middle of a sentence are part of the question.
func WantsVoice(text string) bool {
	if askedAtStart.MatchString(text) && !aboutRecording.MatchString(text) {
		return true
	}
	return askedAtEnd.MatchString(text) && !describedAtEnd.MatchString(text)
}
