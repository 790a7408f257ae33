package answer

import (
	"errors"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/model"
	"beckon/internal/store"
)

const gateFact = "the gate code is 4471 and the caretaker leaves at nine"

// lastQuestionWhole reads the group's latest question as the dashboard does.
func (r *rig) lastQuestionWhole() control.WholeQuestion {
	r.t.Helper()
	ctx := r.t.Context()
	group, err := control.FindStoredGroup(ctx, r.DB.Reader, r.Infer.Settings.Current(), "Book club")
	r.must(err)
	page, err := control.ReadQuestions(ctx, r.DB.Reader, group, control.QuestionQuery{})
	r.must(err)
	whole, found, err := control.ReadWholeQuestion(ctx, r.DB.Reader, group, page.Questions[0].ID)
	r.must(err)
	equal(r.t, "found", found, true)
	return whole
}

func (r *rig) modelCharges(text string) {
	r.reply = func(model.Request) (model.Reply, error) {
		return model.Reply{Text: text, Usage: model.Usage{Requests: 2, InputTokens: 900, CostUSD: 0.25}}, nil
	}
}

func TestAQuestionHasItsOwnReplySourcesAndCost(t *testing.T) {
	r := newRig(t)
	fact := r.says(gateFact)
	r.modelCharges("Hello")
	r.says("@claude hello there")
	r.run()
	r.modelCharges("Dana said " + gateFact)
	r.says("@claude what is the gate code?")
	r.run()

	whole := r.lastQuestionWhole()
	contains(t, whole.Replies[0].Message.Text, "4471")
	equal(t, "sources", len(whole.Sources), 1)
	equal(t, "source", whole.Sources[0].Text, gateFact)
	equal(t, "is known", whole.Cost.IsKnown, true)
	equal(t, "cost", whole.Cost.CostUSD, 0.25)
	equal(t, "requests", whole.Cost.Requests, 2)
	equal(t, "has a wait", whole.HasWait, true)

	r.changes(fact, chat.Delete, "")
	whole = r.lastQuestionWhole()
	equal(t, "reply", whole.Replies[0].Message.Text, "")
	equal(t, "sources", len(whole.Sources), 0)
}

func TestACatchUpIsChargedToItsQuestion(t *testing.T) {
	r := newRig(t)
	for range 30 {
		r.says(gateFact)
	}
	r.modelCharges("They talked about a gate.")
	r.says("@claude summarise the last 30 messages")
	r.run()
	last, _, err := r.DB.LastModelCall(t.Context())
	r.must(err)
	equal(t, "purpose", last.Purpose, store.PurposeSummary)
	equal(t, "cost", r.lastQuestionWhole().Cost.CostUSD, 0.25)
}

func TestAnAnswerListsTheNoteThatItRepeats(t *testing.T) {
	r := newRig(t)
	r.says("hello")
	note := store.Lesson{Group: r.group(), Kind: store.LessonNote, Title: "gate", Text: gateFact}
	r.write(func(tx *store.Tx) error {
		_, err := tx.AddLesson(t.Context(), note, nil)
		return err
	})
	r.modelSays(gateFact)
	r.says("@claude what is the gate code?")
	r.run()
	equal(t, "note", r.lastQuestionWhole().Lessons[0].Title, "gate")
}

func TestAnUnsentAnswerIsWithheldIfItsSourceIsErasedMeanwhile(t *testing.T) {
	r := newRig(t)
	fact := r.says(gateFact)
	r.reply = func(model.Request) (model.Reply, error) {
		r.changes(fact, chat.Delete, "")
		return model.Reply{Text: "Dana said " + gateFact}, nil
	}
	unsent, err := r.AskWithoutWeb(t.Context(), r.Infer.Settings.Current().Bot, r.group(), "what is the gate code?")
	equal(t, "is withheld", errors.Is(err, ErrSourceChanged), true)
	equal(t, "text", unsent.Text, "")
}
