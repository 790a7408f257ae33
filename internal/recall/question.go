package recall

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/period"
	"beckon/internal/store"
	"beckon/internal/terms"
)

const (
	// The bounds keep a pasted essay from costing more than a long question.
	maxQuestionRunes = 2000
	maxWords         = 32
	maxSenders       = 8
	maxReadings      = 200
)

// question is what was read from a query: its words, and the people and the period that it names, if any.
type question struct {
	text   string
	words  []word
	people []person
	span   period.Span
	// members are all who have written in the group.
	members []store.Member
}

// person is the senders who are one person, such as an account and a name in an imported history.
type person []chat.MemberID

type word struct {
	terms.Word
	// guessedForms are the terms of what the word may be a slip for, or of the name that it is in another script.
	guessedForms []string
	// isWhoOrWhen marks a word that seems to say who or when, not what. It still counts a little,
	// since Dana may be the subject and Friday the day of the party.
	isWhoOrWhen bool
	// isName marks those of them that name one of the question's people.
	isName bool
}

// readQuestion finds a query's words, and the people and the period that it asks about.
func readQuestion(q Query, asker store.Member, members []store.Member, guessed guesses) question {
	text := clip(q.Text, maxQuestionRunes)
	now := q.Now.In(cmp.Or(q.Zone, time.Local))
	span, textWithoutPeriod, _ := period.Find(text, now)
	wordsWithoutPeriod := terms.Split(textWithoutPeriod)
	asked := question{text: text, span: span, members: members}

	meant := namedMembers(wordsWithoutPeriod, members, guessed)
	saysI := slices.ContainsFunc(wordsWithoutPeriod, terms.IsFirstPerson)
	if len(meant) == 0 && saysI && asker.ID != 0 {
		meant = []named{{Member: asker}}
	}
	for _, member := range meant {
		asked.addPerson(member.Member)
	}

	words := terms.Query(text)
	for _, w := range words[:min(len(words), maxWords)] {
		names := namesMeantBy(w.Text, meant)
		isPeriod := !slices.Contains(wordsWithoutPeriod, w.Text)
		read := word{Word: w, isName: len(names) > 0}
		read.isWhoOrWhen = read.isName || isPeriod || terms.IsReporting(w.Text)
		for _, other := range append(names, guessed[w.Text]...) {
			read.addGuess(terms.Closest(other))
		}
		asked.words = append(asked.words, read)
	}
	isSentence := slices.ContainsFunc(wordsWithoutPeriod, terms.IsReporting)
	if q.IsKeywords && !isSentence && !asked.hasTopic() {
		return asked.asPlainWords()
	}
	return asked
}

// addPerson adds the senders who are this member, unless there are none or the question has them already.
func (q *question) addPerson(member store.Member) {
	var same person
	for _, sender := range samePeople([]store.Member{member}, q.members) {
		if !q.namesSender(sender.ID) {
			same = append(same, sender.ID)
		}
	}
	if len(same) > 0 {
		q.people = append(q.people, same)
	}
}

func (q question) namesSender(sender chat.MemberID) bool {
	return slices.ContainsFunc(q.people, func(p person) bool { return slices.Contains(p, sender) })
}

// namesMeantBy returns the parts of names that a word stands for.
func namesMeantBy(text string, meant []named) []string {
	var parts []string
	for _, member := range meant {
		for _, n := range member.by {
			if n.word == text {
				parts = append(parts, n.part)
			}
		}
	}
	return parts
}

func (w *word) addGuess(term string) {
	if !slices.Contains(w.Forms, term) && !slices.Contains(w.guessedForms, term) {
		w.guessedForms = append(w.guessedForms, term)
	}
}

// asPlainWords is the question with its names and dates taken as words like any other.
func (q question) asPlainWords() question {
	plain := question{text: q.text, members: q.members}
	for _, w := range q.words {
		plain.words = append(plain.words, word{Word: w.Word, guessedForms: w.guessedForms})
	}
	return plain
}

// withoutNames is the question's text less the words that name its people. A message seldom has its own sender's
// name, so a name would draw the search by meaning to greetings.
func (q question) withoutNames() string {
	if !q.hasTopic() {
		return q.text
	}
	isName := func(text string) bool {
		return slices.ContainsFunc(q.words, func(w word) bool { return w.isName && w.Text == text })
	}
	fields := slices.DeleteFunc(strings.Fields(q.text), func(field string) bool {
		return slices.ContainsFunc(terms.Split(field), isName)
	})
	return strings.Join(fields, " ")
}

// hasTopic reports whether the question says what it is about, and not only who or when.
func (q question) hasTopic() bool {
	return slices.ContainsFunc(q.words, func(w word) bool { return !w.isWhoOrWhen })
}

func (q question) hasPeriod() bool { return !q.span.Until.IsZero() }

// extendedSpan is the question's period and the days after it, in which people still talk about what happened.
func (q question) extendedSpan() period.Span {
	return period.Span{From: q.span.From, Until: q.span.Until.AddDate(0, 0, extensionDays)}
}

// clip cuts a text to at most maxRunes characters.
func clip(text string, maxRunes int) string {
	var count int
	for offset := range text {
		if count >= maxRunes {
			return text[:offset]
		}
		count++
	}
	return text
}
