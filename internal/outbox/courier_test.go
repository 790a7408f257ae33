package outbox

import (
	"slices"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// work runs the courier until nothing is due. It returns the wait until the next post, or zero if there is none.
func (r *rig) work() time.Duration {
	r.t.Helper()
	for range 100 {
		next, err := r.courier.Work(r.t.Context())
		r.must(err)
		if next.IsZero() {
			return 0
		}
		if next.After(r.clock.Now()) {
			return next.Sub(r.clock.Now())
		}
	}
	r.t.Fatal("the courier never comes to rest")
	return 0
}

// queueAnswer stores a question by Dana and queues an answer to it. It returns the question.
func (r *rig) queueAnswer(to chat.Address) store.Message {
	r.t.Helper()
	ctx := r.t.Context()
	question := store.Message{
		Group: r.group, Source: chat.SourceWhatsApp, ExternalID: chat.NewOutgoingID(),
		Time: r.clock.Now(), Kind: chat.KindText, Text: "@claude when?",
	}
	var decision store.DecisionID
	r.write(func(tx *store.Tx) (err error) {
		question.Sender, err = tx.EnsureMember(ctx, chat.Person{LID: "902", Name: "Dana"})
		if err != nil {
			return err
		}
		question.ID, err = tx.AddMessage(ctx, question)
		if err != nil {
			return err
		}
		decision, err = tx.AddDecision(ctx, question, chat.Answered, tx.Now())
		return err
	})
	r.queue(store.Post{Kind: store.PostAnswer, Chat: to, Text: "At eight.", Quoted: question.ID, Decision: decision})
	return question
}

// wantReason checks what "why" tells of the last question.
func (r *rig) wantReason(want chat.Reason) {
	r.t.Helper()
	decisions, err := r.courier.DB.Decisions(r.t.Context(), r.group, 1)
	r.must(err)
	if got := decisions[0].Reason; got != want {
		r.t.Errorf("the reason is %q, want %q", got, want)
	}
}

// wantAttempts checks the texts of all attempts to send to a chat.
func (r *rig) wantAttempts(address chat.Address, want ...string) {
	r.t.Helper()
	var got []string
	for _, attempt := range r.attempts[address] {
		got = append(got, attempt.Text)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("sent %q to %s, want %q", got, address, want)
	}
}

func (r *rig) switchOffUntil(until time.Time) {
	r.write(func(tx *store.Tx) error { return tx.SetOffUntil(r.t.Context(), store.AllGroups, until) })
}

func TestAnAnswerQuotesItsQuestionAndJoinsTheHistory(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write(func(tx *store.Tx) error {
		return tx.SetRoom(t.Context(), chat.Room{Address: club, Lifetime: time.Hour})
	})
	question := r.queueAnswer(club)
	r.queue(store.Post{Kind: store.PostRemark, Text: "A remark."})
	r.work()
	r.wantAttempts(club, "At eight.", "A remark.")
	sent := r.attempts[club][0]
	if sent.Quote.ID != question.ExternalID || sent.QuoteText != question.Text || sent.Lifetime != time.Hour {
		t.Errorf("sent %+v", sent)
	}
	stored, err := r.courier.DB.MessagesSince(t.Context(), r.group, question.ID, 10)
	r.must(err)
	if len(stored) != 1 || stored[0].ExternalID != sent.ID || !stored[0].Expires.Equal(r.clock.Now().Add(time.Hour)) {
		t.Errorf("the history has %+v, want the answer alone, with the group's timer", stored)
	}
}

func TestWhatChangesAfterAPostIsQueuedStopsIt(t *testing.T) {
	t.Parallel()
	for want, change := range map[chat.Reason]func(*rig, store.Message){
		chat.Unlisted:    func(r *rig, _ store.Message) { r.settings.Groups = nil },
		chat.Observing:   func(r *rig, _ store.Message) { r.settings.Groups[0].Bot.Mode = config.ModeObserve },
		chat.SwitchedOff: func(r *rig, _ store.Message) { r.switchOffUntil(store.Forever()) },
		chat.Undelivered: func(r *rig, _ store.Message) { r.clock.Advance(time.Hour + time.Second) },
		chat.AdminsOnly: func(r *rig, _ store.Message) {
			room := chat.Room{Address: club, AdminsOnly: true, Members: []chat.Participant{{Person: account()}}}
			r.write(func(tx *store.Tx) error { return tx.SetRoom(r.t.Context(), room) })
		},
		chat.Withdrawn: func(r *rig, question store.Message) {
			r.write(func(tx *store.Tx) error {
				return tx.DeleteMessage(r.t.Context(), r.group, question.ExternalID, question.Sender.ID)
			})
		},
	} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			change(r, r.queueAnswer(club))
			if wait := r.work(); wait != 0 {
				t.Errorf("the post still waits, for %v", wait)
			}
			r.wantAttempts(club)
			r.wantReason(want)
		})
	}
}

func TestOnlyAnOwnersDirectChatIsWrittenTo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	stranger := chat.PhoneAddress("15550100066")
	r.queue(store.Post{Kind: store.PostCommand, Chat: stranger})
	r.queue(store.Post{Kind: store.PostCommand, Chat: r.noa})
	r.work()
	r.wantAttempts(stranger)
	r.wantAttempts(r.noa, "hi")
}

func TestWhileOffACommandsReplyIsSentAndAReminderWaits(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.switchOffUntil(r.clock.Now().Add(10 * time.Minute))
	r.queue(store.Post{Kind: store.PostReminder, Text: "reminder"})
	r.queue(store.Post{Kind: store.PostRemark, Text: "remark"})
	r.queue(store.Post{Kind: store.PostCommand, Text: "reply"})
	r.work()
	r.wantAttempts(club, "reply")
	r.clock.Advance(10 * time.Minute)
	r.work()
	r.wantAttempts(club, "reply", "reminder")
}

func TestAReminderIsDroppedInAnObservedGroup(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.settings.Groups[0].Bot.Mode = config.ModeObserve
	r.queue(store.Post{Kind: store.PostReminder})
	if wait := r.work(); wait != 0 {
		t.Errorf("the reminder still waits, for %v", wait)
	}
	r.wantAttempts(club)
}

func TestARetryKeepsItsIDAndItsPlaceInTheChat(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.failures[club] = chat.ErrOffline
	r.queue(store.Post{Kind: store.PostRemark, Text: "first"})
	r.queue(store.Post{Kind: store.PostRemark, Text: "second"})
	r.queue(store.Post{Kind: store.PostCommand, Chat: r.noa})
	for _, want := range []time.Duration{firstRetry, 2 * firstRetry} {
		if wait := r.work(); wait != want {
			t.Errorf("the next attempt is in %v, want %v", wait, want)
		}
		r.clock.Advance(want)
	}
	r.wantAttempts(r.noa, "hi")

	r.failures[club] = nil
	r.work()
	r.wantAttempts(club, "first", "first", "first", "second")
	sent := r.attempts[club]
	if sent[0].ID != sent[1].ID || sent[0].ID != sent[2].ID || sent[0].ID == sent[3].ID {
		t.Errorf("want one ID for each post, got %+v", sent)
	}
}

func TestARetryDoesNotWaitForAClockThatWasSetBack(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.failures[club] = chat.ErrOffline
	r.queue(store.Post{Kind: store.PostRemark})
	r.work()
	r.failures[club] = nil
	r.clock.Advance(-24 * time.Hour)
	r.work()
	r.wantAttempts(club, "hi", "hi")
}

func TestTheRetryDelayStopsGrowing(t *testing.T) {
	t.Parallel()
	for _, attempts := range []int{6, 64, 100000} {
		if got := retryDelay(attempts); got != longestRetry {
			t.Errorf("after %d attempts: got %v, want %v", attempts, got, longestRetry)
		}
	}
}

func TestAMemberGetsOneReactionAMinute(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	question := r.queueAnswer(club)
	decline := func(reason chat.Reason) {
		r.write(func(tx *store.Tx) error { return r.courier.Decline(t.Context(), tx, club, question, reason) })
		r.work()
	}
	decline(chat.Muted)
	decline(chat.Cooldown)
	decline(chat.Cooldown)
	r.clock.Advance(reactionPause)
	decline(chat.HourlyCap)
	r.wantAttempts(club, "At eight.", "⏳", "💤")
}
