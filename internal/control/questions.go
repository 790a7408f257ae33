package control

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// QuestionsPerPage is the most questions that ReadQuestions returns.
const QuestionsPerPage = 20

// Question is a call to the bot, with what was decided and what was posted for it.
type Question struct {
	Decision
	Position store.DecisionPosition
	// Message is zero if the question's own message is no longer kept.
	Message store.Message
	Replies []store.Reply
}

// QuestionQuery chooses one page of a group's questions. With neither position, it is the newest page.
type QuestionQuery struct {
	Filter        store.CallFilter
	Before, After store.DecisionPosition
}

// QuestionPage is a run of questions, newest first.
type QuestionPage struct {
	Questions          []Question
	HasNewer, HasOlder bool
}

// ReadQuestions reads one page. A position with nothing beyond it gives the newest page.
func ReadQuestions(ctx context.Context, db store.Reader, group StoredGroup, query QuestionQuery) (QuestionPage, error) {
	decisions, err := findPageOfCalls(ctx, db, group.ID, query)
	if err != nil {
		return QuestionPage{}, err
	}
	if len(decisions) == 0 {
		return QuestionPage{}, nil
	}
	newer, err := db.CallsAfter(ctx, group.ID, query.Filter, decisions[0].Position(), 1)
	if err != nil {
		return QuestionPage{}, err
	}
	older, err := db.CallsBefore(ctx, group.ID, query.Filter, decisions[len(decisions)-1].Position(), 1)
	if err != nil {
		return QuestionPage{}, err
	}
	page := QuestionPage{HasNewer: len(newer) > 0, HasOlder: len(older) > 0}
	for _, decision := range decisions {
		question, err := readQuestion(ctx, db, group, decision)
		if err != nil {
			return QuestionPage{}, err
		}
		page.Questions = append(page.Questions, question)
	}
	return page, nil
}

func findPageOfCalls(
	ctx context.Context, db store.Reader, group chat.GroupID, query QuestionQuery,
) ([]store.Decision, error) {
	var decisions []store.Decision
	var err error
	switch {
	case query.Before.ID != 0:
		decisions, err = db.CallsBefore(ctx, group, query.Filter, query.Before, QuestionsPerPage)
	case query.After.ID != 0:
		decisions, err = db.CallsAfter(ctx, group, query.Filter, query.After, QuestionsPerPage)
	}
	if err != nil {
		return nil, err
	}
	if len(decisions) > 0 {
		return decisions, nil
	}
	return db.CallsBefore(ctx, group, query.Filter, store.DecisionPosition{Time: store.Forever()}, QuestionsPerPage)
}

func readQuestion(ctx context.Context, db store.Reader, group StoredGroup, decision store.Decision) (Question, error) {
	message, _, err := db.Message(ctx, decision.Message)
	if err != nil {
		return Question{}, err
	}
	replies, err := db.Replies(ctx, group.ID, decision)
	if err != nil {
		return Question{}, err
	}
	for i, reply := range replies {
		replies[i].Message = group.unlessExpired(reply.Message, db.Now())
	}
	question := Question{
		Decision: Explain(group.Group, []store.Decision{decision})[0],
		Position: decision.Position(),
		Message:  group.unlessExpired(message, db.Now()),
		Replies:  replies,
	}
	if question.Message.ID == 0 {
		question.Text = ""
		for i := range question.ToolUses {
			question.ToolUses[i].Arguments = ""
		}
	}
	return question, nil
}

// unlessExpired returns a message with its time in the group's zone, or zero if it only waits for the janitor.
func (g StoredGroup) unlessExpired(m store.Message, now time.Time) store.Message {
	if !m.Expires.IsZero() && !m.Expires.After(now) {
		return store.Message{}
	}
	m.Time = m.Time.In(g.Bot.Location)
	return m
}

// WholeQuestion is a Question with what is behind its answer.
type WholeQuestion struct {
	Question
	// Sources and Lessons are what the replies repeat. A source may be in the community's announcement group.
	Sources []store.Message
	Lessons []store.Lesson
	Cost    store.QuestionCost
	// Wait is how long the answer took, if HasWait.
	Wait    time.Duration
	HasWait bool
}

// ReadWholeQuestion reads the question that a decision is on. It reports false if the group has no such question.
func ReadWholeQuestion(
	ctx context.Context, db store.Reader, group StoredGroup, id store.DecisionID,
) (WholeQuestion, bool, error) {
	decision, found, err := db.CallDecision(ctx, group.ID, id)
	if err != nil {
		return WholeQuestion{}, false, err
	}
	if !found {
		return WholeQuestion{}, false, nil
	}
	var whole WholeQuestion
	if whole.Question, err = readQuestion(ctx, db, group, decision); err != nil {
		return WholeQuestion{}, false, err
	}
	for _, reply := range whole.Replies {
		if reply.Message.ID == 0 {
			// The sources of a reply that was erased would tell what it said.
			continue
		}
		if err := whole.addSourcesOf(ctx, db, group, reply.Message); err != nil {
			return WholeQuestion{}, false, err
		}
	}
	if whole.Cost, err = db.QuestionCost(ctx, id); err != nil {
		return WholeQuestion{}, false, err
	}
	if whole.Wait, whole.HasWait, err = db.AnswerWait(ctx, decision); err != nil {
		return WholeQuestion{}, false, err
	}
	return whole, true, nil
}

// addSourcesOf adds what one reply repeats, apart from the question itself and what an earlier reply has added.
func (q *WholeQuestion) addSourcesOf(
	ctx context.Context, db store.Reader, group StoredGroup, reply store.Message,
) error {
	messages, err := db.MessagesRepeatedBy(ctx, reply.ExternalID)
	if err != nil {
		return err
	}
	for _, message := range messages {
		source := group.unlessExpired(message, db.Now())
		isAdded := slices.ContainsFunc(q.Sources, func(other store.Message) bool { return other.ID == source.ID })
		if source.ID != 0 && source.ID != q.Message.ID && !isAdded {
			q.Sources = append(q.Sources, source)
		}
	}
	lessons, err := db.LessonsRepeatedBy(ctx, reply.ExternalID)
	if err != nil {
		return err
	}
	for _, lesson := range lessons {
		if !slices.ContainsFunc(q.Lessons, func(other store.Lesson) bool { return other.ID == lesson.ID }) {
			q.Lessons = append(q.Lessons, lesson)
		}
	}
	return nil
}
