package answer

import (
	"context"
	"errors"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/model"
	"beckon/internal/store"
)

// commit stores a draft in one transaction: its effects, its post and the end of its question.
// It returns errChanged, and stores nothing, if what the draft was made from has changed.
func (w *Worker) commit(ctx context.Context, c Conversation, draft Draft) error {
	err := w.DB.Write(ctx, func(tx *store.Tx) error {
		held, err := tx.HoldsLease(ctx, c.Queued)
		if err != nil {
			return err
		}
		if !held {
			// This worker was taken for dead, and another has the question now.
			return nil
		}
		if err := checkMessagesUsed(ctx, tx, c, draft); err != nil {
			return err
		}
		if err := w.checkAnnouncementsOpen(ctx, tx.Reader, c); err != nil {
			return err
		}
		if err := tx.AddToolUses(ctx, c.Queued.Decision, c.Question, draft.Uses, draft.UseSources); err != nil {
			return err
		}
		switch {
		case draft.Ignored != "":
			return tx.EndQuestion(ctx, c.Queued, store.QuestionCancelled, draft.Ignored, "")
		case draft.Failure != nil:
			return w.commitFailure(ctx, tx, c, draft.Failure)
		case draft.Steps > 0 || !draft.HearingUntil.IsZero():
			return w.commitStep(ctx, tx, c, draft)
		}
		return w.commitReply(ctx, tx, c, draft)
	})
	if errors.Is(err, store.ErrSummaryOutdated) {
		return errChanged
	}
	return err
}

// checkMessagesUsed keeps what was erased or edited while the model worked from coming back in its answer.
// The store checks a summary's range itself, as the post is added.
func checkMessagesUsed(ctx context.Context, tx *store.Tx, c Conversation, draft Draft) error {
	_, found, err := tx.Message(ctx, c.Question.ID)
	if err != nil {
		return err
	}
	if !found {
		return errChanged
	}
	for _, read := range draft.RepeatsReminders {
		current, _, err := tx.Reminder(ctx, read.ID)
		if err != nil {
			return err
		}
		if current.Subject != read.Subject {
			return errChanged
		}
	}
	if err := checkLessonsKept(ctx, tx.Reader, draft.RepeatsLessons); err != nil {
		return err
	}
	if err := checkResponsesTold(ctx, tx, draft); err != nil {
		return err
	}
	if err := checkRollingSummaryKept(ctx, tx, c, draft); err != nil {
		return err
	}
	used := slices.Concat(draft.Repeats, draft.ReadFrom)
	for _, effect := range draft.Effects {
		used = append(used, effect.Sources()...)
	}
	return checkUnchanged(ctx, tx.Reader, used)
}

// commitStep puts a catch-up's question back in line. If the model has just handed it over, whatever else the
// model did for the question is stored now.
func (w *Worker) commitStep(ctx context.Context, tx *store.Tx, c Conversation, draft Draft) error {
	if draft.HandsOver != nil {
		if err := tx.AddHandover(ctx, c.Queued, *draft.HandsOver); err != nil {
			return err
		}
		// The summary will have the question's own cause.
		post := c.newPost(tx.Now())
		post.Cause += ":first"
		post.Decision = 0
		if err := w.addReply(ctx, tx, c, draft, post); err != nil {
			return err
		}
	}
	if !draft.HearingUntil.IsZero() {
		if err := tx.AwaitTranscripts(ctx, c.Queued, draft.HearingUntil); err != nil {
			return err
		}
	}
	return tx.StepQuestion(ctx, c.Queued, draft.Steps)
}

func (w *Worker) commitReply(ctx context.Context, tx *store.Tx, c Conversation, draft Draft) error {
	if err := tx.EndQuestion(ctx, c.Queued, store.QuestionAnswered, chat.Answered, ""); err != nil {
		return err
	}
	return w.addReply(ctx, tx, c, draft, c.newPost(tx.Now()))
}

// addReply queues a draft's text under a post, and then applies and confirms its effects.
func (w *Worker) addReply(ctx context.Context, tx *store.Tx, c Conversation, draft Draft, post store.Post) error {
	if draft.Text != "" {
		if err := w.addAnswer(ctx, tx, c, draft, post); err != nil {
			return err
		}
	}
	if len(draft.Effects) > 0 {
		if err := w.applyEffects(ctx, tx, c, draft, post); err != nil {
			return err
		}
	}
	if draft.IsUnanswered {
		if err := w.recordUnanswered(ctx, tx, c); err != nil {
			return err
		}
	}
	// This comes last, since an effect that removes a lesson would otherwise take the answer with it.
	return tx.AddLessonPost(ctx, draft.RepeatsLessons, post.Cause)
}

func (w *Worker) addAnswer(ctx context.Context, tx *store.Tx, c Conversation, draft Draft, post store.Post) error {
	post.Kind = store.PostAnswer
	post.Text = draft.Text
	post.Voice = draft.Voice
	post.Repeats = draft.Repeats
	if c.isDirect() {
		// An answer is kept only for follow-ups, so it has no use without its question.
		post.Repeats = append(slices.Clone(draft.Repeats), c.Question)
	}
	post.Summarises = store.Summary{Group: c.Group, Range: draft.Summarises, Responses: draft.SummarisedResponses}
	if err := w.addRepeating(ctx, tx, post, draft.RepeatsReminders); err != nil {
		return err
	}
	readership := store.Readership{Reader: c.Group, Source: c.AnnouncementGroup}
	if err := tx.AddAnnouncementPost(ctx, readership, post.Cause, draft.Repeats); err != nil {
		return err
	}
	if err := tx.AddTags(ctx, c.Group, post.Cause, draft.Tags); err != nil {
		return err
	}
	if err := tx.AddPostResponses(ctx, c.Group, post.Cause, draft.Responses); err != nil {
		return err
	}
	if draft.Awaits != "" {
		err := tx.AwaitReply(ctx, c.Question.Group, c.Question.Sender.ID, draft.Awaits, c.Lang, post.Cause, tx.Now())
		if err != nil {
			return err
		}
	}
	// A voice note shows no text, so its sources follow in a post of their own.
	if len(draft.Voice.Ogg) > 0 && len(draft.Links) > 0 {
		sources := newRemark(c, tx, strings.Join(draft.Links, "\n"))
		sources.Cause = post.Cause + ":sources"
		return w.Outbox.Add(ctx, tx, sources)
	}
	return nil
}

// addRepeating queues a post that has the words of some reminders, so that it is erased with their sources.
func (w *Worker) addRepeating(ctx context.Context, tx *store.Tx, post store.Post, reminders []store.Reminder) error {
	if err := w.Outbox.Add(ctx, tx, post); err != nil {
		return err
	}
	for _, reminder := range reminders {
		if err := tx.AddReminderPost(ctx, reminder, post.Cause); err != nil {
			return err
		}
	}
	return nil
}

func (w *Worker) commitFailure(ctx context.Context, tx *store.Tx, c Conversation, failure *model.Error) error {
	switch failure.Fault {
	case model.FaultAttachment:
		return w.commitReply(ctx, tx, c, Draft{Text: ownWords(c, c.say().Media.Unreadable)})
	case model.FaultBudget:
		if err := tx.EndQuestion(ctx, c.Queued, unansweredState(c.Queued), chat.OverBudget, ""); err != nil {
			return err
		}
		return w.Outbox.Decline(ctx, tx, c.ReplyTo, c.Question, chat.OverBudget)
	default:
		if err := tx.EndQuestion(ctx, c.Queued, store.QuestionFailed, chat.ModelFailed, failure.Detail); err != nil {
			return err
		}
		return w.Outbox.Add(ctx, tx, newRemark(c, tx, c.say().Apology))
	}
}

// newRemark is a post beside or in place of the answer. Whether it is sent doesn't change what "why" tells.
func newRemark(c Conversation, tx *store.Tx, text string) store.Post {
	post := c.newPost(tx.Now())
	post.Kind = store.PostRemark
	post.Text = c.Bot.Prefix + text
	post.Decision = 0
	return post
}

// unansweredState is how a question ends that gets no answer. It gives back its place under the caps
// only if no earlier attempt or step can have called the model.
func unansweredState(q store.Question) store.QuestionState {
	if q.Attempts > 1 || q.Steps > 0 {
		return store.QuestionCancelled
	}
	return store.QuestionDropped
}
