package when

import "strings"

// placeExpression decides whether a phrase inside the subject says when to remind. It returns false if the
// first word is no time after all.
func (s *sentence) placeExpression(ph expression) bool {
	first, after := s.at(ph.from), s.at(ph.to)
	if ph.bareNumber && !s.takesAsHour(ph) {
		return false
	}
	if isAlsoOrdinary(first.word(0)) && ph.which == 0 && ph.week == 0 && ph.monthDay == 0 && !first.followsWholeNoun() {
		if ph.part == 0 || first.belongsToWordBefore() {
			// "פרק חמישי" and "the sun" are no days, but "חלב חמישי" may be one.
			verb := first.is("sat wed") && (among(first.word(-1), "i we you he she they who") || among(first.word(-2), questionWords))
			ordinary := verb || first.belongsToWordBefore() || first.followsLabel() || ph.near != 0 || ph.after != span{}
			s.unclear = s.unclear || !ordinary && !s.leading.hasDay()
			return false
		}
	}
	inClause := s.isInClause(ph)
	reported := inClause || s.link == linkNews || s.link == linkTopic || s.link == linkRecall
	switch {
	case first.isSurname():
		s.unclear = true
	case first.belongsToWordBefore() || after.is(copulas) || !first.seesTimeMarker() && !after.atLooseBreak() && !after.changesTimeBefore():
		s.mentions = append(s.mentions, ph)
	case among(first.word(-1), "by from last past first second third fourth other מ "+relations):
		s.unclear = s.unclear || !s.leading.hasHour() || !s.leading.hasDay() && ph.hasDay() && first.word(-1) != "by" ||
			s.time.every.count != 0
	case reported && s.leading.hasHour() && (s.leading.hasDay() || !ph.hasDay()):
	case reported && s.leading != spec{}:
		// "at 8 about the game tomorrow": it may be the game that is tomorrow, or the reminder.
		s.unclear = true
	case inClause, s.time != spec{} && !s.followsSimpleAction(ph):
		// "at 8 to buy tickets for the game tomorrow" leaves the same doubt.
		s.unclear = true
	default:
		// Words between the request and "to" are part of the time, and were not understood.
		linked := after.is("to that about") || isInfinitive(after.word(0)) && !strings.HasPrefix(s.at(s.subjectStart).word(0), "ל")
		s.unclear = s.unclear || s.link == noLink && !s.request.isNoun && linked
		s.accept(ph)
	}
	return true
}

// takesAsHour tells "call mom 8 tonight" from "watch episode 8 tonight".
func (s *sentence) takesAsHour(ph expression) bool {
	first := s.at(ph.from)
	colon := strings.Contains(first.word(0), ":")
	switch {
	case ph.unclear, ph.after.elapsed != 0, !colon && (ph.pieces == 1 || ph.clock.hour > 12):
		return false
	case !colon && (first.followsLabel() || first.belongsToWordBefore() || ph.from == s.subjectStart+1):
		return false
	case ph.part != 0 && (ph.clock.minute != 0 || first.followsWholeNoun()), colon && (first.followsWholeNoun() || first.belongsToWordBefore()):
		return true
	}
	s.unclear = s.unclear || (colon || ph.part != 0 || first.followsWholeNoun()) && s.leading.clock.form == 0
	return false
}

// mayBeReminderTime reports whether a time left in the subject might have been meant for the reminder.
func (s *sentence) mayBeReminderTime(mention expression) bool {
	if s.time == (spec{}) {
		return mention.hasHour() || s.at(mention.to).atBreak() || s.at(mention.to).is(copulas) || mention.near != 0
	}
	if among(s.at(mention.from).word(-2), "on") && !s.time.hasDay() {
		return true
	}
	return mention.pieces > 1 && (!s.time.hasDay() || !s.time.hasHour()) && s.link != linkNews
}

func (s *sentence) doubtMatters(d doubt) bool {
	switch d {
	case aboutHour:
		return !s.time.hasHour()
	case aboutEvent:
		return !s.leading.hasHour()
	case aboutDay:
		return !s.time.hasDay() || s.time.every.count != 0
	case aboutDayOrHour:
		return !s.time.hasDay() || !s.time.hasHour() || s.time.lacksHalfOfDay()
	case aboutEnd:
		return s.time.every.count != 0
	case aboutDeadline:
		return !s.leading.hasHour() || s.time.every.count != 0
	default:
		return d == aboutAll
	}
}
