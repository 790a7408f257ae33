package when

import "strings"

// placeExpression decides what an expression inside the subject is: the reminder's time, a part of the subject, or
// unclear. It returns false if the expression's first word is no time after all.
func (s *sentence) placeExpression(expr expression) bool {
	if expr.bareNumber && !s.takesAsHour(expr) {
		return false
	}
	if s.opensWithOrdinaryWord(expr) {
		// "פרק חמישי" and "the sun" are no days, but "חלב חמישי" may be one.
		if !s.isSurelyNoWeekday(expr) && !s.leading.hasDay() {
			s.unclear = true
		}
		return false
	}
	first := s.at(expr.from)
	inClause := s.isInClause(expr)
	isReported := inClause || s.link == linkNews || s.link == linkTopic || s.link == linkRecall
	leadingSettlesIt := s.leading.hasHour() && (s.leading.hasDay() || !expr.hasDay())
	switch {
	case first.isSurname():
		s.unclear = true
	case s.describesSomething(expr):
		s.mentions = append(s.mentions, expr)
	case among(first.word(-1), "by from last past first second third fourth other מ "+relations):
		s.unclear = s.unclear || s.mayLimitReminder(expr)
	case isReported && leadingSettlesIt:
		// "tomorrow at 8 that we leave on Friday": the time stays in the subject.
	case isReported && !s.leading.isEmpty():
		// "at 8 about the game tomorrow": it may be the game that is tomorrow, or the reminder.
		s.unclear = true
	case inClause, !s.time.isEmpty() && !s.followsSimpleAction(expr):
		// "at 8 to buy tickets for the game tomorrow" leaves the same doubt.
		s.unclear = true
	default:
		s.unclear = s.unclear || s.precedesLateLink(expr)
		s.accept(expr)
	}
	return true
}

// opensWithOrdinaryWord reports whether an expression opens with a word such as "sun" or "חמישי", and nothing
// around it shows that the word means a weekday.
func (s *sentence) opensWithOrdinaryWord(expr expression) bool {
	first := s.at(expr.from)
	if !isAlsoOrdinary(first.word(0)) || first.followsWholeNoun() {
		return false
	}
	isPartOfDate := expr.which != 0 || expr.week != 0 || expr.monthDay != 0
	hasOwnDayPart := expr.part != 0 && !first.belongsToWordBefore()
	return !isPartOfDate && !hasOwnDayPart
}

// isSurelyNoWeekday reports whether the word that opens an expression clearly has its other meaning, as in "we sat".
func (s *sentence) isSurelyNoWeekday(expr expression) bool {
	first := s.at(expr.from)
	followsItsSubject := among(first.word(-1), "i we you he she they who") || among(first.word(-2), questionWords)
	isVerb := first.is("sat wed") && followsItsSubject
	namesAnotherDay := expr.near != 0 || expr.after != span{}
	return isVerb || first.belongsToWordBefore() || first.followsLabel() || namesAnotherDay
}

// describesSomething reports whether an expression is tied to a word of the subject, as in "the 7pm show",
// "Friday is closed" or "Friday prayers".
func (s *sentence) describesSomething(expr expression) bool {
	first, after := s.at(expr.from), s.at(expr.to)
	describesNextNoun := !first.seesTimeMarker() && !after.atLooseBreak() && !after.changesTimeBefore()
	return first.belongsToWordBefore() || after.is(copulas) || describesNextNoun
}

// mayLimitReminder reports whether an expression after a word such as "before" or "until" may be about the reminder.
// It is about the task only if the time before the subject is complete and doesn't repeat.
func (s *sentence) mayLimitReminder(expr expression) bool {
	isDeadline := s.at(expr.from).word(-1) == "by"
	mayGiveDay := !s.leading.hasDay() && expr.hasDay() && !isDeadline
	return !s.leading.hasHour() || mayGiveDay || s.time.repeats()
}

// precedesLateLink reports whether the subject's "to" comes only after an expression, as in "remind me right at 8 to
// call". The words before the expression are then part of the time, and were not understood.
func (s *sentence) precedesLateLink(expr expression) bool {
	if s.link != noLink || s.request.isNoun {
		return false
	}
	after := s.at(expr.to)
	isFirstInfinitive := isInfinitive(after.word(0)) && !strings.HasPrefix(s.at(s.subjectStart).word(0), "ל")
	return after.is("to that about") || isFirstInfinitive
}

// takesAsHour reports whether the bare number that opens an expression is an hour, as in "call mom 8 tonight" and not
// in "watch episode 8 tonight". Where it could be either, the sentence becomes unclear.
func (s *sentence) takesAsHour(expr expression) bool {
	if expr.unclear || expr.after.elapsed != 0 {
		return false
	}
	first := s.at(expr.from)
	hasColon := strings.Contains(first.word(0), ":")
	looksLikeCount := expr.pieces == 1 || expr.clock.hour > 12
	followsVerb := expr.from == s.subjectStart+1
	belongsToSubject := first.followsLabel() || first.belongsToWordBefore() || followsVerb
	if !hasColon && (looksLikeCount || belongsToSubject) {
		return false
	}

	hasDayPart := expr.part != 0
	afterWholeNoun := first.followsWholeNoun()
	if hasDayPart && (expr.clock.minute != 0 || afterWholeNoun) {
		return true
	}
	if hasColon && (afterWholeNoun || first.belongsToWordBefore()) {
		return true
	}
	mayBeHour := hasColon || hasDayPart || afterWholeNoun
	if mayBeHour && !s.leading.hasClock() {
		s.unclear = true
	}
	return false
}

// mayBeReminderTime reports whether a time left in the subject might have been meant for the reminder.
func (s *sentence) mayBeReminderTime(mention expression) bool {
	if s.time.isEmpty() {
		after := s.at(mention.to)
		return mention.hasHour() || mention.near != 0 || after.atBreak() || after.is(copulas)
	}
	// "on the Friday"
	if s.at(mention.from).word(-2) == "on" && !s.time.hasDay() {
		return true
	}
	timeIsComplete := s.time.hasDay() && s.time.hasHour()
	return mention.pieces > 1 && !timeIsComplete && s.link != linkNews
}
