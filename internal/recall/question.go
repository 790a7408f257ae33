package recall

import (
	"cmp"
	"slices"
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
)

// question is a query as it was understood.
type question struct {
	text    string
	words   []word
	senders []chat.MemberID
	span    period.Span
}

type word struct {
	terms.Word
	// aside marks a word that seems to say who or when, not what. It still counts a little,
	// since Dana may be the subject and Friday the day of the party.
	aside bool
}

func read(q Query, asker store.Member, members []store.Member) question {
	asked := question{text: clip(q.Text, maxQuestionRunes)}
	now := cmp.Or(q.Now, time.Now()).In(cmp.Or(q.Zone, time.Local))
	var rest string
	asked.span, rest, _ = period.Find(asked.text, now)
	undated := terms.Split(rest)
	meant, names := named(undated, members)
	if len(meant) == 0 && asker.ID != 0 && slices.ContainsFunc(undated, terms.IsFirstPerson) {
		meant = []store.Member{asker}
	}
	for _, member := range members {
		if slices.ContainsFunc(meant, member.ReadsAs) {
			asked.senders = append(asked.senders, member.ID)
		}
	}
	words := terms.Query(asked.text)
	for _, w := range words[:min(len(words), maxWords)] {
		aside := slices.Contains(names, w.Text) || !slices.Contains(undated, w.Text) || terms.IsReporting(w.Text)
		asked.words = append(asked.words, word{w, aside})
	}
	return asked
}

// named returns the members whom the words name, and the words that do. A word goes to those whose
// names are matched most fully, so "Dana Levi" doesn't also mean Dana Cohen.
func named(words []string, members []store.Member) (senders []store.Member, names []string) {
	written := map[string]string{}
	for _, w := range words {
		for _, bare := range terms.Bare(w) {
			written[bare] = w
		}
	}
	matched := make([][]string, len(members))
	fullest := map[string]int{}
	for i, member := range members {
		for _, part := range terms.Name(member.Name) {
			if w, found := written[part]; found {
				matched[i] = append(matched[i], w)
			}
		}
		for _, w := range matched[i] {
			fullest[w] = max(fullest[w], len(matched[i]))
		}
	}
	for i, own := range matched {
		if len(senders) < maxSenders && slices.ContainsFunc(own, func(w string) bool { return fullest[w] == len(own) }) {
			senders, names = append(senders, members[i]), append(names, own...)
		}
	}
	return senders, names
}

func (q question) hasTopic() bool {
	return slices.ContainsFunc(q.words, func(w word) bool { return !w.aside })
}

func (q question) dated() bool { return !q.span.Until.IsZero() }

func (q question) senderScopes(group chat.GroupID) []store.Scope {
	var scopes []store.Scope
	for _, sender := range q.senders {
		scopes = append(scopes, store.Scope{Group: group, Sender: sender})
	}
	return scopes
}

// told is the period and the days after it, in which people still tell of it.
func (q question) told() period.Span {
	return period.Span{From: q.span.From, Until: q.span.Until.AddDate(0, 0, toldDays)}
}

func clip(text string, runes int) string {
	for at := range text {
		if runes--; runes < 0 {
			return text[:at]
		}
	}
	return text
}
