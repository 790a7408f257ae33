package when

import (
	"slices"
	"strings"
	"time"
)

// link is the way in which a subject hangs on its request.
type link int

const (
	noLink     link = iota
	linkTask        // "to call"
	linkNews        // "that we moved"
	linkTopic       // "about the rent"
	linkRecall      // "of the address"
)

// sentence is a request and its words, sorted into time and subject.
type sentence struct {
	parser
	request      request
	link         link
	subjectStart int          // the subject's first token
	leading      spec         // the time given before the subject
	time         spec         // the time given anywhere
	mentions     []expression // times that belong to the subject
	used         []extent     // all that is not the subject
	unclear      bool
}

func readSentence(tokens []token, req request) *sentence {
	s := &sentence{request: req, time: req.timeBefore, used: []extent{req.extent}}
	s.parser = parser{tokens: tokens, pos: req.to, hebrew: req.hebrew, besideRequest: true}
	s.readLeadingTime()
	s.leading, s.besideRequest = s.time, false
	s.readLink()
	s.used = append(s.used, extent{req.to, s.pos})
	s.subjectStart = s.pos
	s.unclear = s.unclear || s.leadRunsIntoSubject()

	var doubts []doubt
	for s.pos < len(tokens) {
		start := s.pos
		if ph, ok := s.expression(); !ok || !s.placeExpression(ph) {
			doubts = append(doubts, s.at(start).doubt())
			s.pos = start + 1
		}
	}
	s.dropThanks()
	s.unclear = s.unclear || slices.ContainsFunc(doubts, s.doubtMatters) || slices.ContainsFunc(s.mentions, s.mayBeReminderTime)
	return s
}

func (s *sentence) readLeadingTime() {
	for {
		s.skip("again שוב רגע " + courtesies)
		q := s.parser
		if s.request.isNoun {
			q.take("for ל")
		}
		ph, ok := q.expression()
		if !ok {
			return
		}
		s.pos = q.pos
		s.accept(ph)
	}
}

func (s *sentence) readLink() {
	switch {
	case s.take("to"), isInfinitive(s.word(0)), s.sees("not לא"):
		s.link = linkTask
	case s.take("that ש"):
		s.link = linkNews
	case s.opensClause():
		s.link = linkNews
		// The subject begins inside this word.
		s.tokens = slices.Insert(slices.Clone(s.tokens), s.pos, s.token(0))
		s.tokens[s.pos].end = s.tokens[s.pos].start + len("ש")
		s.tokens[s.pos+1].start, s.tokens[s.pos+1].text = s.tokens[s.pos].end, s.word(0)[len("ש"):]
		s.pos++
	case strings.HasPrefix(s.word(0), "ש") && !s.request.isNoun:
		s.link = linkNews
	case s.take("about re regarding על לגבי"), s.request.isNoun && s.take("for"):
		s.link = linkTopic
	case s.take("of את"):
		s.link = linkRecall
	case s.is("at on in by when once if while around first בזמן ברגע") || s.is(relations) || strings.HasPrefix(s.word(0), "כש"):
		s.unclear = true
	}
}

func (s *sentence) accept(ph expression) {
	s.time.add(ph.spec)
	s.used = append(s.used, ph.extent)
	s.unclear = s.unclear || s.at(ph.to).changesTimeBefore() || among(s.at(ph.from).word(-1), "not לא")
}

func (s *sentence) dropThanks() {
	end := s.at(len(s.tokens))
	for end.pos > s.subjectStart && among(end.word(-1), ". , ! ?") {
		end.pos--
	}
	// Without a comma, "thanks" may be what is to be said.
	if among(end.word(-1), courtesies) || among(end.word(-1), "thanks thx תודה") && (end.token(-2).isPause() || s.used[len(s.used)-1].to == end.pos-1) {
		s.used = append(s.used, extent{end.pos - 1, len(s.tokens)})
	}
}

// isQuestion reports whether the member wants to be told something now.
func (s *sentence) isQuestion() bool {
	first := s.at(s.subjectStart)
	if s.leading != (spec{}) || s.link == linkTask || s.request.isNoun || s.subjectStart == len(s.tokens) {
		return false
	}
	if first.sees("when", "i we you", "get arrive leave land wake reach finish") || first.sees("when", "it's i'm we're") {
		return false
	}
	if first.is(questionWords) || first.sees("עם של עד", "מי מה מתי") || first.is("if אם") && s.time == (spec{}) {
		return s.link != linkNews || s.hebrew
	}
	switch {
	case s.time.hasHour(), first.sees("yesterday", "to"):
		return false
	case s.says("?") && (!s.request.isPolite || s.link == noLink || s.link == linkRecall) && (s.time == spec{} || s.link != linkTopic):
		return true
	}
	return s.link == linkRecall && s.time == spec{} && (!s.unclear || s.says("last")) ||
		s.link != linkNews && s.time.near == 0 && s.says("yesterday ago was were said decided אתמול שעבר שעברה היה")
}

// contradictsHour reports whether the subject speaks against the half of the day that was assumed.
func (s *sentence) contradictsHour(due time.Time) bool {
	against := "dinner supper bed bedtime sleep לישון ערב"
	if due.Hour() >= 12 {
		against = "wake breakfast לקום להתעורר להעיר בוקר"
	}
	return s.time.lacksHalfOfDay() && s.says(against) && !s.says("book reserve plan buy order להזמין לקנות לתכנן")
}

// says reports whether any word in list follows the link.
func (s *sentence) says(list string) bool {
	return slices.ContainsFunc(s.tokens[s.subjectStart:], func(t token) bool { return among(t.text, list) })
}
