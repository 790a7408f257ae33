package when

import (
	"strings"

	"beckon/internal/lazyregexp"
)

// English has few words that give a sentence its structure. The shapes in this file give a place to the first three
// lists. Any other such word, wherever it stands, means that the subject has another shape.
const (
	plainDeterminers  = "the a an my our some"
	plainPrepositions = "to for from with of in into on at about"
	particles         = "up out off on in down back away over"

	// pointingWords stand for something that was said elsewhere.
	pointingWords = "it its this that these those him her his hers them their theirs he she they there here then " +
		"one ones thing things thingy stuff something anything everything someone somebody anyone everyone everybody " +
		"whatever whoever whichever same above below previous earlier former latter other others another such so " +
		"both each either neither all any guy lady dis dat em"
	// pointingNouns say too little without the chat, as "the link" does.
	pointingNouns = "link links number message address place idea suggestion question item items rest"
	// deliveryWords may end a subject to say how the reminder is to be sent.
	deliveryWords = "dm pm private"
	// statementWords begin a statement, a question or a condition.
	statementWords = "i i'm im i'll i'd i've we we're we'll you u ur your you're me us it's that's thats there's " +
		"he's she's they're let's lets am is are was were has had does did can could will would shall should may " +
		"might must and or but nor also plus too if unless provided assuming depending permitting case because cos " +
		"cuz coz as while though although except only than like by per without via wheres hows whens whos wat wut"
	// otherPrepositions may open a time or an exception.
	otherPrepositions = "through thru throughout upon within around near past towards toward across along amid " +
		"following pending including excluding barring skipping minus besides beginning ending whilst"
	// correctingWords take back or change what was said.
	correctingWords = "not no never don't dont doesn't didn't isn't can't cant won't instead rather actually again " +
		"anymore wait sorry oops nvm nevermind jk kidding lol haha maybe btw ok okay now ahead early late " +
		"beforehand advance thanks thx ty " + courtesies
	// botWords name something else that the bot may be asked for, or a way to deliver a reminder.
	botWords = "remind reminder reminders ping tag mention poll survey summarise summarize summary recap tldr " +
		"translate repeat repeating recurring privately secretly quietly discreetly silently"

	// commonTasks are verbs that show a task even where its "to" was left out.
	commonTasks = "call phone text email buy get order pay book take bring pick send check water feed walk clean " +
		"wash pack charge renew return submit print"
	// maxNounWords is the length of "dog food". A third word may well be a verb, as in "the place Dana suggested".
	maxNounWords = 2
	// maxAddedNouns allows "take the kids from school to the dentist".
	maxAddedNouns = 2
)

var (
	englishWord = lazyregexp.New(`^[a-z]+(?:'s)?$`)
	wordPart    = lazyregexp.New(`^[a-z\d]+$`)
	price       = lazyregexp.New(`^[$€£₪]\d`)
)

// readsEnglishSubject moves p past a plain subject, and reports whether there is one.
func (s *sentence) readsEnglishSubject(p *parser) bool {
	if duty := s.dutyLength(); duty > 0 {
		p.pos += duty
		return p.plainTask()
	}
	switch s.link {
	case linkTask:
		return p.plainTask()
	case linkTopic:
		// "A reminder for Dana" may be for her or about her.
		return s.at(s.subjectStart).word(-1) != "for" && p.plainNouns()
	case linkNews:
		return p.plainStatement()
	case noLink:
		if p.is(commonTasks) {
			return p.plainTask()
		}
		return s.isSetOff() && p.plainNouns()
	default:
		return false
	}
}

// plainTask reads "stretch", "pick up the kids from school" or "give Dana the keys".
func (p *parser) plainTask() bool {
	needsObject := p.is("reply answer respond ask check look read watch listen try do")
	if !p.takeContentWord() {
		return false
	}
	p.take(particles)
	if p.pos == len(p.tokens) {
		return !needsObject
	}
	if p.isContentWord() && (among(p.word(1), plainDeterminers) || p.token(1).isNumeric()) {
		p.pos++
	}
	p.take(plainPrepositions)
	if !p.plainNouns() {
		return false
	}
	p.take(particles)
	return true
}

// plainStatement reads "we have training" or "the rent is due".
func (p *parser) plainStatement() bool {
	if p.take("i we", "have") || p.take("it's there's") || p.take("it there", "is") {
		return p.plainNouns()
	}
	return p.plainNoun() && p.take("is are") && p.takeContentWord()
}

// plainNouns reads "milk, eggs and bread" or "a present for Dana".
func (p *parser) plainNouns() bool {
	if !p.plainNoun() {
		return false
	}
	// Each further item is one word, since two may be a verb and its object.
	trial := *p
	for trial.take(",") && trial.takeContentWord() {
		continue
	}
	if trial.take("and &") && trial.takeContentWord() {
		*p = trial
	}
	for range maxAddedNouns {
		trial = *p
		hasPreposition := trial.take("out", "of") || trial.take(plainPrepositions)
		if !hasPreposition || !trial.plainNoun() {
			break
		}
		*p = trial
	}
	return true
}

// plainNoun reads "the bank", "2 tickets" or "Dana's birthday cake".
func (p *parser) plainNoun() bool {
	p.take(plainDeterminers)
	if price.MatchString(p.word(0)) {
		p.pos++
	} else {
		p.number()
	}
	if p.isContentWord() && strings.HasSuffix(p.word(0), "'s") && p.pos+1 < len(p.tokens) {
		p.pos++
	}
	count := 0
	for count < maxNounWords && p.takeContentWord() {
		count++
	}
	// A noun doesn't end in a verb's past, as "what Dana wanted" does.
	endsInPastTense := count > 1 && strings.HasSuffix(p.word(-1), "ed") || among(p.word(-1), "said sent told wrote")
	return count > 0 && !endsInPastTense && !among(p.word(-1), pointingNouns+" "+deliveryWords)
}

func (p *parser) takeContentWord() bool {
	if !p.isContentWord() {
		return false
	}
	p.pos++
	// "B12" and "check-in" are one word, though they are several tokens.
	for p.pos < len(p.tokens) && (p.token(0).glued || p.token(0).afterHyphen) && wordPart.MatchString(p.word(0)) {
		p.pos++
	}
	return true
}

// isContentWord reports whether the next word can be an English noun, verb or adjective that says nothing of time.
func (p *parser) isContentWord() bool {
	for _, list := range [...]string{
		plainDeterminers, plainPrepositions, particles, pointingWords, statementWords, correctingWords, botWords,
		questionWords, relations, otherPrepositions,
	} {
		if p.is(list) {
			return false
		}
	}
	word := p.word(0)
	return englishWord.MatchString(word) && !isTimeWord(strings.TrimSuffix(word, "'s"))
}
