package answer

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
)

func TestDirectQuestionReadsAGroupAndNeverEntersIt(t *testing.T) {
	r := newDedicatedRig(t, `callers = ["+15550100002"]`, "hourly_cap = 1")
	r.says("the dentist is on Tuesday at four")
	r.modelSays("On Tuesday. Why do you ask?")

	answer := r.asksDirectly("why is the dentist so late?")
	equal(t, "chat", answer.Chat, ownersChat())
	equal(t, "text", answer.Text, "On Tuesday. Why do you ask?")
	contains(t, r.lastPrompt(), "Tuesday at four")
	contains(t, r.requests[0].System, `one of your owners, who asks about the group "Book club"`)
	equal(t, "tools", r.offered(), "search_history read_messages open_attachment read_responses catch_up")

	noa, _, err := r.DB.FindMember(t.Context(), owner())
	r.must(err)
	awaited, err := r.DB.AwaitedReply(t.Context(), r.group(), noa.ID, r.clock.Now())
	r.must(err)
	equal(t, "awaited in the group", awaited.Topic, "")

	r.modelSays("Nothing.")
	r.says("@claude anything about the dentist?")
	equal(t, "the group's answer", r.onlyPost().Text, "Nothing.")
	lacks(t, r.lastPrompt(), "so late")
	lacks(t, r.lastPrompt(), "Why do you ask")
}

func TestDirectChatIsNoGroupAndGetsNoVectors(t *testing.T) {
	r := newDedicatedRig(t)
	r.says("hello")
	r.asksDirectly("who is here?")

	groups, err := r.DB.Groups(t.Context())
	r.must(err)
	equal(t, "groups", len(groups), 1)
	groups, err = r.DB.GroupsWithContent(t.Context())
	r.must(err)
	equal(t, "groups with content", len(groups), 1)
	_, found, err := r.DB.FindGroup(t.Context(), "", ownersChat())
	r.must(err)
	equal(t, "found as a group", found, false)
	r.write(func(tx *store.Tx) error {
		queued, err := tx.QueueVectors(t.Context(), 10)
		equal(t, "messages queued for vectors", queued, 1)
		return err
	})
}

func TestDirectFollowUpsStayWithTheirGroup(t *testing.T) {
	r := newDedicatedRig(t)
	r.says("we read Emma next")
	r.alsoListsFamily("the dentist is on Tuesday")

	r.modelSays("Tuesday, says Dana.")
	first := r.asksDirectly("family: when is the dentist?")
	equal(t, "answer", first.Text, "[Family] Tuesday, says Dana.")
	lacks(t, r.lastPrompt(), "Emma")

	r.modelSays("No hour was given.")
	equal(t, "follow-up", r.asksDirectly("at what time?").Text, "[Family] No hour was given.")
	contains(t, r.lastPrompt(), `"when is the dentist?"`)
	contains(t, r.lastPrompt(), `"Tuesday, says Dana."`)

	r.modelSays("Emma.")
	other := r.toBot("what do we read in Book club?")
	other.Quote = chat.Ref{ID: first.ID}
	r.receive(other)
	equal(t, "other group", r.onlyPost().Text, "[Book club] Emma.")
	lacks(t, r.lastPrompt(), "dentist")
	lacks(t, r.lastPrompt(), "Tuesday, says")

	r.modelSays("Dana is.")
	reply := r.toBot("who is going?")
	reply.Quote = chat.Ref{ID: first.ID}
	r.receive(reply)
	equal(t, "reply to an older answer", r.onlyPost().Text, "[Family] Dana is.")
	lacks(t, r.lastPrompt(), "Emma")
}

func TestDirectQuestionWithoutAGroupIsCompletedByItsName(t *testing.T) {
	r := newDedicatedRig(t)
	r.alsoListsFamily("the dentist is on Tuesday")
	question := r.receive(r.toBot("when is the dentist?"))
	equal(t, "asked", r.onlyPost().Text, "Which group is that about? Reply with its name:\n- Book club\n- Family")
	contains(t, r.asksDirectly("Famly").Text, "Which group")
	equal(t, "calls", len(r.requests), 0)

	name := r.receive(r.toBot("Family."))
	answer := r.onlyPost()
	equal(t, "answer", answer.Text, "[Family] OK")
	equal(t, "quoted", answer.Quote.ID, question.ID)
	contains(t, r.lastPrompt(), "the dentist is on Tuesday")

	r.receive(name)
	r.receive(question)
	equal(t, "posts for second deliveries", len(r.run()), 0)
	equal(t, "stored", r.directTexts(ownersChat()), "when is the dentist? | [Family] OK")
}

func TestDirectExchangesOfTwoOwnersStayApart(t *testing.T) {
	r := newDedicatedRig(t)
	r.rewritesSettings(`owners = [`, `owners = ["+`+omer().Phone+`", `)
	r.modelSays("A scarf.")
	answer := r.asksDirectly("what shall I give Omer?")

	question := r.toBot("what did Noa ask?")
	question.Chat = chat.PhoneAddress(omer().Phone)
	question.Sender = omer()
	question.Quote = chat.Ref{ID: answer.ID}
	r.receive(question)
	equal(t, "chat", r.onlyPost().Chat, question.Chat)
	lacks(t, r.lastPrompt(), "give Omer")
	lacks(t, r.lastPrompt(), "scarf")
}

func TestDirectMessagesThatAreNoQuestionsAreNotStored(t *testing.T) {
	r := newDedicatedRig(t)
	stranger := r.message("@claude what is new?")
	stranger.Chat = chat.PhoneAddress(stranger.Sender.Phone)
	r.receive(stranger)
	forwarded := r.toBot("what is new?")
	forwarded.Forwarded = true
	r.receive(forwarded)
	stale := r.toBot("what is new?")
	stale.Time = stale.Time.Add(-time.Hour)
	r.receive(stale)
	r.receive(r.toBot("thanks!"))
	equal(t, "posts", len(r.run()), 0)

	contains(t, r.asksDirectly("status book club").Text, "Book club: on")
	contains(t, r.asksDirectly("off bok club").Text, "No listed group")
	last, err := r.DB.LastMessageID(t.Context())
	r.must(err)
	equal(t, "last stored message", last, 0)
}

func TestDirectChatOnTheOwnNumberNeedsTheTrigger(t *testing.T) {
	r := newRig(t)
	self := chat.PhoneAddress(ownerPhone)
	writes := func(text string) chat.Message {
		message := r.message(text)
		message.Chat = self
		message.Sender = chat.Person{Phone: ownerPhone}
		message.FromAccount = true
		return message
	}
	r.alsoListsFamily("the dentist is on Tuesday")
	r.receive(writes("Family: buy a present"))
	equal(t, "posts for a note", len(r.run()), 0)

	r.receive(writes("@claude when is the dentist?"))
	contains(t, r.onlyPost().Text, "Which group")
	r.receive(writes("buy milk"))
	equal(t, "posts for a note", len(r.run()), 0)
	r.modelSays("Ask @claude in Family.")
	r.receive(writes("Family"))
	answer := r.onlyPost()

	echo := writes(answer.Text)
	echo.ID = answer.ID
	r.receive(echo)
	equal(t, "posts for the echo", len(r.run()), 0)
	equal(t, "stored", r.directTexts(self), "when is the dentist? | [Family] Ask @claude in Family.")

	file := writes("@claude")
	file.Kind = chat.KindImage // A document with no question would be learned.
	file.Media = []byte("the fee is 40")
	r.receive(file)
	r.onlyPost()
	contains(t, r.directTexts(self), "Family. |  | [Family]")
}

func TestDirectRequestsForChangesAreExplained(t *testing.T) {
	r := newDedicatedRig(t)
	for _, text := range []string{"remind me tomorrow at 8 to call", "poll: Dinner? pizza, sushi"} {
		contains(t, r.asksDirectly(text).Text, "!remember Book club: ")
	}
	equal(t, "calls", len(r.requests), 0)

	results := r.modelUses("I can't.", round{"set_reminder", `{"text": "call", "at": "2027-03-28T10:00"}`})
	equal(t, "answer", r.asksDirectly("see that we don't forget the call").Text, "I can't.")
	contains(t, (*results)[0].Text, "no such tool")
	equal(t, "reminders", len(r.reminders()), 0)
}

func TestDirectCatchUpTakesStepsAndMovesNoOnesPlace(t *testing.T) {
	r := newDedicatedRig(t, "[model]", "context_tokens = 4096")
	r.says("before Noa left")
	r.saysAs(owner(), "bye for now")
	r.clock.Advance(time.Hour)
	for i := range 20 {
		r.says(fmt.Sprint("news", i, strings.Repeat(" lorem ipsum", 100)))
	}
	r.modelSays("They talked.")
	answer := r.asksDirectly("what did I miss in Book club?")
	contains(t, answer.Text, "20 messages")
	if len(r.requests) < 2 {
		t.Errorf("made %d calls, want several", len(r.requests))
	}
	// The stages are kept for the group's own summaries.
	for _, stage := range r.requests[:len(r.requests)-1] {
		lacks(t, stage.Prompt, "what did I miss")
	}

	r.saysAs(owner(), "@claude what did I miss?")
	contains(t, r.onlyPost().Text, "20 messages")
}

func TestDirectQuestionWithoutAModelQuotesAnObservedGroup(t *testing.T) {
	r := newDedicatedRig(t, `mode = "observe"`, "[model]", `backend = "none"`)
	r.says("the dentist is on Tuesday")
	r.says("I love this book club")
	answer := r.asksDirectly("Book club: dentist?")
	contains(t, answer.Text, "the dentist is on Tuesday")
	equal(t, "chat", answer.Chat, ownersChat())
}

func TestDirectQuestionMayBeSpokenOrHaveAFile(t *testing.T) {
	r := newDedicatedRig(t)
	voice := r.toBot("")
	voice.Kind = chat.KindVoice
	voice.Media = []byte("when is the dentist?")
	r.receive(voice)
	r.onlyPost()
	contains(t, r.lastPrompt(), "when is the dentist?")

	file := r.toBot("Book club: is this right?")
	file.Kind = chat.KindDocument
	file.Media = []byte("the fee is 40")
	r.receive(file)
	r.onlyPost()
	contains(t, r.lastPrompt(), "the fee is 40")

	r.alsoListsFamily("hello")
	r.asksDirectly("Family: what is new?")
	lacks(t, r.lastPrompt(), "the fee is 40")
	r.asksDirectly("Book club: and in words?")
	contains(t, r.lastPrompt(), "the fee is 40")
}

func TestDirectQuestionGetsNoAnswerAfterAChange(t *testing.T) {
	changes := map[string]func(r *rig){
		"owner removed":  func(r *rig) { r.rewritesSettings(owner().Phone, "155501000077") },
		"group unlisted": func(r *rig) { r.must(config.RemoveGroup(r.home, r.inbox.Settings.Current().Groups[0])) },
		"group off":      func(r *rig) { r.switchOff(r.group()) },
		"all off":        func(r *rig) { r.switchOff(store.AllGroups) },
	}
	for name, change := range changes {
		t.Run(name+" before the model is asked", func(t *testing.T) {
			r := newDedicatedRig(t)
			r.receive(r.toBot("what is new?"))
			change(r)
			equal(t, "posts", len(r.run()), 0)
			equal(t, "calls", len(r.requests), 0)
		})
		t.Run(name+" before the answer is sent", func(t *testing.T) {
			r := newDedicatedRig(t)
			r.receive(r.toBot("what is new?"))
			r.answerWithoutSending()
			change(r)
			equal(t, "posts", len(r.run()), 0)
		})
	}
}

func TestDirectQuestionIsNotStoredWhileTheBotIsOff(t *testing.T) {
	r := newDedicatedRig(t)
	r.switchOff(store.AllGroups)
	r.receive(r.toBot("what is new?"))
	equal(t, "stored", r.directTexts(ownersChat()), "")
}

func TestDirectQuestionsKeepToTheBudget(t *testing.T) {
	r := newDedicatedRig(t, "[model]", "daily_budget_usd = 1")
	r.reply = func(model.Request) (model.Reply, error) {
		return model.Reply{Text: "Little.", Usage: model.Usage{InputTokens: 1, CostUSD: 1}}, nil
	}
	r.asksDirectly("what is new?")
	r.receive(r.toBot("and now?"))
	contains(t, texts(r.run()), chat.LongWait)
	equal(t, "calls", len(r.requests), 1)
}

func TestDirectChatWithAnotherBotEnds(t *testing.T) {
	for name, test := range map[string]struct {
		cooldown, refusal string
		answers           int
	}{
		"at the cooldown":   {`cooldown = "20s"`, chat.ShortWait, 7},
		"at the hourly cap": {"cooldown = \"0s\"\nhourly_cap = 3", chat.LongWait, 3},
	} {
		t.Run(name, func(t *testing.T) {
			r := newDedicatedRig(t)
			r.rewritesSettings(`cooldown = "0s"`, test.cooldown+"\n")
			for range test.answers {
				equal(t, "answer", r.asksDirectly("tell me more about it").Text, "OK")
			}
			equal(t, "refusal", r.asksDirectly("tell me more about it").Text, test.refusal)
		})
	}
}

func TestDirectAnswerGoesWithTheMessageThatItRepeats(t *testing.T) {
	const secret = "the gate code is 7731 from Monday on"
	r := newDedicatedRig(t)
	said := r.says(secret)
	r.modelSays("Dana said that " + secret)
	r.asksDirectly("the code?")
	r.receive(r.toBot("again?"))
	r.answerWithoutSending()

	r.changes(said, chat.Delete, "")
	equal(t, "posts", len(r.run()), 0)
	equal(t, "stored", r.directTexts(ownersChat()), "the code? | again?")
}

func TestDirectCatchUpGoesWithAMessageThatItSumsUp(t *testing.T) {
	r := newDedicatedRig(t)
	said := r.says("big news")
	r.asksDirectly("what did I miss?")
	r.changes(said, chat.Delete, "")
	equal(t, "stored", r.directTexts(ownersChat()), "what did I miss?")
}

func TestDirectQuestionFollowsItsEditAndDelete(t *testing.T) {
	r := newDedicatedRig(t)
	r.alsoListsFamily("hello")
	question := r.receive(r.toBot("Family: when is the dentsit?"))
	r.changesDirectly(question, chat.Edit, "Family: when is the dentist?")
	r.onlyPost()
	equal(t, "stored", r.directTexts(ownersChat()), "when is the dentist? | [Family] OK")
	r.changesDirectly(question, chat.Delete, "")
	equal(t, "stored after the delete", r.directTexts(ownersChat()), "")

	question = r.receive(r.toBot("Family: what do we read?"))
	r.changesDirectly(question, chat.Edit, "Book club: what do we read?")
	equal(t, "stored after naming another group", r.directTexts(ownersChat()), "")
}

func TestDirectExchangeIsErasedAfterTwoHours(t *testing.T) {
	r := newDedicatedRig(t)
	r.alsoListsFamily("hello")
	r.asksDirectly("Family: what is new?")
	eraseAfter := func(wait time.Duration) {
		r.clock.Advance(wait)
		r.write(func(tx *store.Tx) error { return tx.EraseExpired(t.Context(), tx.Now()) })
		r.write(func(tx *store.Tx) error { return tx.PruneRecords(t.Context(), time.Time{}) })
	}
	direct, err := r.DB.DirectChat(t.Context(), ownersChat())
	r.must(err)
	countQuestions := func() int {
		count, err := r.DB.CountQuestions(t.Context(), direct, store.QuestionAnswered)
		r.must(err)
		return count
	}

	eraseAfter(2*time.Hour - time.Second)
	equal(t, "stored", r.directTexts(ownersChat()), "what is new? | [Family] OK")
	eraseAfter(time.Second)
	equal(t, "stored after two hours", r.directTexts(ownersChat()), "")
	equal(t, "questions under the caps", countQuestions(), 1)
	eraseAfter(24 * time.Hour)
	equal(t, "questions after a day", countQuestions(), 0)
	contains(t, r.asksDirectly("and now?").Text, "Which group")
}

func TestDirectMessageKeepsAGroupsNameThatIsPartOfItsSentence(t *testing.T) {
	r := newDedicatedRig(t)
	r.alsoListsFamily("hello")
	equal(t, "answer", r.asksDirectly("who is in Family?").Text, "[Family] OK")
	contains(t, r.lastPrompt(), `"who is in Family?"`)
	r.clock.Advance(time.Minute)
	equal(t, "answer", r.asksDirectly("Book club dinner is when?").Text, "[Book club] OK")
	contains(t, r.lastPrompt(), `"Book club dinner is when?"`)
	contains(t, r.asksDirectly("!remember Book club: Dana is also in Family now").Text, "Dana is also in Family now")
}
