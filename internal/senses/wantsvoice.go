package senses

import "beckon/internal/lazyregexp"

// The parts of which a request for a voice note is made, in English and Hebrew.
const (
	// aloud can only say how something is spoken.
	aloud = `(?:out loud|aloud|בקול רם)`
	// inNote may instead say where something was heard, as in "what did Dana say in a voice note?".
	inNote = `(?:(?:in|as|with|by|via) (?:an? )?(?:voice|audio) ?(?:note|message|msg)|בהקלטה|בהודעה קולית)`
	// inVoice is often about something else, as in "does it come in audio?" or "as an audio book".
	inVoice = `(?:in|as|with|by|via) (?:an? )?(?:voice|audio)`
	record  = `(?:תקליטי?|הקלט)`

	courtesy = `(?:please|pls|thanks|thank you|(?:for|to) (?:me|us)|(?:can|could|would) you|and|hey|hi|ok|okay|just|` +
		`בבקשה|תודה|אפשר|תוכל|היי)`
	nonWord     = `[^\pL\pN]`
	clauseStart = `(?:^|[.?!,:;()\n—–]|\s-)` + nonWord + `*(?:` + courtesy + `\s+)*`
	wordEnd     = `(?:` + nonWord + `|$)`
	textEnd     = `(?:` + nonWord + `+` + courtesy + `)*` + nonWord + `*$`

	askingVerb = `(?:say|tell|answer|reply|respond|read|explain|speak|send|summari[sz]e|` +
		`ת?ענה|תעני|תגידי?|תספרי?|תקריאי?|תסבירי?|ת?סכם|תסכמי)` +
		`(?:\s+(?:me|us|it|this|that|please|לי|לנו|את זה|בבקשה))*`
	// reportingVerb comes before an inNote that tells of someone else's voice note.
	reportingVerb = `(?:said|says|sent|sang|mentioned|(?:did|does) (?:\S+ ){1,2}(?:say|send|read)|` +
		`ש?(?:אמר|שלח|סיפר)(?:ה|ו|תי)?|נאמר|יש|היה)(?:\s+(?:it|this|that|את זה))?`
)

var (
	// askedFirst matches at the start of a clause: "Out loud, what's the plan?", "Tell me out loud when we meet".
	askedFirst = lazyregexp.New(`(?i)` + clauseStart + `(?:` +
		`(?:` + askingVerb + `\s+)?(?:` + aloud + `|` + inNote + `)` + wordEnd + `|` +
		askingVerb + `\s+` + inVoice + wordEnd + `|` +
		inVoice + `\s*(?:[.?!,:;)\n]|` + textEnd + `)|` +
		record + wordEnd + `)`)
	askedLast = lazyregexp.New(
		`(?i)` + nonWord + `(?:` + aloud + `|` + inNote + `|` + record + ` (?:לי|לנו))` + textEnd)

	// notARequest matches the same words where they describe something: "who laughed out loud?", or the
	// Hebrew for "in Dana's recording".
	notARequest = lazyregexp.New(`(?i)(?:^|\s)(?:` +
		`(?:laugh\w*|cry|cried|crying|צחק\pL*)\s+` + aloud + `|` +
		reportingVerb + `\s+` + inNote + `|` +
		inNote + ` (?:של|הזאת|הזו|האחרונה|ששלח))`)
)

// WantsVoice reports whether a question, without its trigger, asks for its answer to be spoken.
// The same words in the middle of a sentence are part of the question.
func WantsVoice(text string) bool {
	text = notARequest.ReplaceAllString(text, " something")
	return askedFirst.MatchString(text) || askedLast.MatchString(text)
}
