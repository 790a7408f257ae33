package answer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/gap"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

func TestTheModelRecordsAGap(t *testing.T) {
	r := newRig(t)
	r.modelUses("DONE", round{"ask_organisers", `{"question":"fee?"}`, "ask_organisers", `{"question":"What is the fee?"}`})
	r.says("@claude what's the fee")
	equal(t, "confirmation", r.onlyPost().Text, phrase.English().Gaps.Kept)
	equal(t, "gaps", r.openGaps(), "1 by 1: What is the fee?")

	for _, question := range []string{"what is it?", "is it sk-ant-api03-" + strings.Repeat("aB3x", 20)} {
		result := r.resultOf("ask_organisers", fmt.Sprintf(`{"question":%q}`, question))
		equal(t, "refused", result.IsError, true)
	}
	equal(t, "gaps", r.openGaps(), "1 by 1: What is the fee?")
}

func TestAGapGoesWithAMessageThatItsWordingRepeats(t *testing.T) {
	r := newRig(t)
	source := r.saysAs(omer(), "Sadly the surprise party at Harbour Lodge needs a deposit")
	r.modelUses("DONE", round{"ask_organisers", `{"question":"What deposit does the surprise party at Harbour Lodge need?"}`})
	r.says("@claude how much?")
	r.run()
	r.changesAs(source, chat.Edit, "the surprise party at Harbour Lodge needs a deposit")
	contains(t, r.openGaps(), "Harbour Lodge")
	r.changesAs(source, chat.Edit, "the surprise party needs a deposit")
	equal(t, "gaps", r.openGaps(), "")
}

func TestAModelWithoutToolsMarksAGap(t *testing.T) {
	r := newRig(t, "[model]", "tools = false")
	r.modelSays("Paris.")
	r.asksInVain(omer(), "what is the capital of France?")
	contains(t, r.requests[0].System, unansweredMark)

	r.modelSays("I don't know.\n**[UNANSWERED]**")
	r.says("@claude what is the fee?")
	equal(t, "reply", r.onlyPost().Text, "I don't know.")
	r.modelSays("UNANSWERED")
	r.saysAs(omer(), "@claude what are the fees?")
	equal(t, "reply", r.onlyPost().Text, phrase.English().NothingFound)
	equal(t, "gaps", r.openGaps(), "1 by 2: what is the fee? / what are the fees?")
}

func TestWhatIsNoGap(t *testing.T) {
	r := newGapRig(t)
	contains(t, r.asksDirectly("where is the boathouse?").Text, phrase.English().NothingFound)
	r.asksInVain(omer(), "is the key sk-ant-api03-"+strings.Repeat("aB3x", 20))
	r.says("@claude remind me tomorrow at 9 to pay")
	r.reactsTo(r.onlyPost(), omer(), "👎")
	equal(t, "gaps", r.openGaps(), "")
}

func TestAnOwnersDirectQuestionIsKeptInNoGap(t *testing.T) {
	r := newGapRig(t)
	r.asksDirectly("where is the boathouse?")
	unreported, err := r.DB.UnreportedGaps(t.Context())
	r.must(err)
	equal(t, "gaps in any chat", len(unreported), 0)
}

func TestAMutedMembersThumbsDownMakesNoGap(t *testing.T) {
	r := newRig(t)
	answer := r.replyFor(teacher(), "@claude what is the fee?")
	r.mutes(omer())
	r.reactsTo(answer, omer(), "👎")
	equal(t, "gaps", r.openGaps(), "")
}

func TestAThumbsDownHoldsAGap(t *testing.T) {
	r := newRig(t)
	r.says("@claude what is the fee?")
	answer := r.onlyPost()
	r.reactsTo(answer, omer(), "👍")
	equal(t, "gaps", r.openGaps(), "")
	r.reactsTo(answer, omer(), "👎🏽")
	r.reactsTo(answer, owner(), "👎")
	r.reactsTo(answer, omer(), "")
	equal(t, "gaps", r.openGaps(), "1 by 1: what is the fee?")
	r.reactsTo(answer, owner(), "❤️")
	equal(t, "gaps", r.openGaps(), "")

	r.reactsTo(answer, omer(), "👎")
	equal(t, "gaps", r.openGaps(), "2 by 1: what is the fee?")
	r.write(func(tx *store.Tx) error {
		member, err := tx.EnsureMember(t.Context(), omer())
		r.must(err)
		return tx.Forget(t.Context(), r.group(), member.ID, tx.Now().Add(time.Second))
	})
	equal(t, "gaps", r.openGaps(), "")
}

func TestAThumbsDownNeitherEndsAnUnansweredGapNorReopensAClosedOne(t *testing.T) {
	r := newGapRig(t)
	r.says("@claude what is the fee?")
	answer := r.onlyPost()
	r.reactsTo(answer, omer(), "👎")
	r.reactsTo(answer, omer(), "")
	equal(t, "gaps", r.openGaps(), "1 by 1: what is the fee?")
	equal(t, "reply", r.asksDirectly("!dismiss 1").Text, "Question 1 is dropped.")
	r.reactsTo(answer, omer(), "👎")
	equal(t, "gaps", r.openGaps(), "")
}

func TestOneMemberCannotFloodTheGaps(t *testing.T) {
	r := newRig(t)
	var answers []chat.Outgoing
	for i := range gap.MaxPerMember + 1 {
		r.says(fmt.Sprintf("@claude where is locker %d?", 100+i))
		answers = append(answers, r.onlyPost())
	}
	for _, answer := range answers {
		r.reactsTo(answer, omer(), "👎")
	}
	equal(t, "gaps", strings.Count(r.openGaps(), "locker"), gap.MaxPerMember)

	results := r.modelUses("DONE", round{"ask_organisers", `{"question":"What is the fee?"}`})
	r.saysAs(omer(), "@claude what is the fee?")
	equal(t, "reply", r.onlyPost().Text, phrase.English().Gaps.TooMany)
	r.says("@claude what is the fee?")
	r.run()
	equal(t, "refused for the asker whose answers were disliked", (*results)[0].IsError, false)
}

// waysToErase each take one of Dana's messages out of the history. The message must have a timer of an hour.
func waysToErase() map[string]func(*rig, chat.Message) {
	sweep := func(r *rig, mark func(*store.Tx) error) {
		r.write(mark)
		r.write(func(tx *store.Tx) error { return tx.SweepForgotten(r.t.Context()) })
	}
	return map[string]func(*rig, chat.Message){
		"delete": func(r *rig, m chat.Message) { r.changes(m, chat.Delete, "") },
		"edit":   func(r *rig, m chat.Message) { r.changes(m, chat.Edit, "@claude never mind") },
		"timer": func(r *rig, m chat.Message) {
			r.write(func(tx *store.Tx) error { return tx.EraseExpired(r.t.Context(), m.Time.Add(time.Hour)) })
		},
		"retention": func(r *rig, m chat.Message) {
			sweep(r, func(tx *store.Tx) error { return tx.ForgetBefore(r.t.Context(), r.group(), m.Time.Add(time.Second)) })
		},
		"forget": func(r *rig, m chat.Message) {
			sweep(r, func(tx *store.Tx) error {
				member, err := tx.EnsureMember(r.t.Context(), m.Sender)
				r.must(err)
				return tx.Forget(r.t.Context(), r.group(), member.ID, tx.Now())
			})
		},
	}
}

func (r *rig) asksWithTimer(text string) chat.Message {
	question := r.message("@claude " + text)
	question.Lifetime = time.Hour
	r.receive(question)
	r.run()
	return question
}

func TestAGapGoesWithItsQuestion(t *testing.T) {
	for name, erase := range waysToErase() {
		t.Run(name, func(t *testing.T) {
			r := newGapRig(t)
			question := r.asksWithTimer("what is the locker fee?")
			r.asksInVain(omer(), "what is the fee?")
			report := r.report()
			contains(t, report.Text, "locker")
			erase(r, question)
			equal(t, "gaps", r.openGaps(), "1 by 1: what is the fee?")
			equal(t, "the report is retracted", r.isRetracted(report), true)
		})
	}
}

func TestAnOwnersAnswerOutlivesTheQuestionsWords(t *testing.T) {
	for name, erase := range waysToErase() {
		t.Run(name, func(t *testing.T) {
			r := newGapRig(t)
			first := r.asksWithTimer("what is the locker fee?")
			second := r.asksInVain(omer(), "what is the fee?")
			confirmation := r.repliesDirectly(r.report(), "20 pounds")
			contains(t, confirmation.Text, phrase.English().Gaps.TitleMayGo)
			equal(t, "notes", r.notesOf(r.group()), "locker, fee? | 20 pounds")

			erase(r, first)
			equal(t, "notes", r.notesOf(r.group()), "fee? | 20 pounds")
			equal(t, "the confirmation is retracted", r.isRetracted(confirmation), true)
			r.changesAs(second, chat.Delete, "")
			equal(t, "notes", r.notesOf(r.group()), "20 pounds | 20 pounds")
		})
	}
}

func TestAnEditThatOnlyAddsWordsKeepsAGap(t *testing.T) {
	r := newGapRig(t)
	question := r.asksWithTimer("what is the fee?")
	r.changes(question, chat.Edit, "@claude what is the fee, please?")
	equal(t, "gaps", r.openGaps(), "1 by 1: what is the fee?")
}

func TestMergedMembersAreOneAsker(t *testing.T) {
	r := newGapRig(t)
	byLID := chat.Person{LID: "903", Name: "Omer"}
	r.asksInVain(omer(), "where is the boathouse?")
	r.asksInVain(omer(), "what is the fee?")
	r.asksInVain(byLID, "what is the fee?")
	equal(t, "gaps", r.openGaps(), "2 by 2: what is the fee?\n1 by 1: where is the boathouse?")
	r.saysAs(chat.Person{LID: byLID.LID, Phone: omer().Phone}, "hello")
	equal(t, "gaps", r.openGaps(), "1 by 1: where is the boathouse?\n2 by 1: what is the fee?")
}

func TestOldGapsArePrunedAndTheirAnswersStay(t *testing.T) {
	r := newGapRig(t)
	r.asksInVain(omer(), "what is the fee?")
	r.asksInVain(omer(), "where is the boathouse?")
	r.repliesDirectly(r.report(), "1: 20 pounds")
	r.write(func(tx *store.Tx) error { return tx.PruneRecords(t.Context(), tx.Now().Add(time.Hour)) })
	equal(t, "gaps", r.openGaps(), "")
	equal(t, "notes", r.notesOf(r.group()), "fee? | 20 pounds")
}
