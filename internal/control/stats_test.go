package control_test

import (
	"context"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// answered is a group with one question, whose answer waits in the outbox.
type answered struct {
	t       *testing.T
	tx      *store.Tx
	history control.StoredGroup
	post    store.Post
}

func (a *answered) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func newAnswered(t *testing.T, tx *store.Tx, kind store.PostKind) *answered {
	ctx, now := t.Context(), time.Now()
	a := &answered{t: t, tx: tx}
	listed := config.Group{Name: "Book club", Address: "1@g.us", Bot: config.Bot{Location: time.UTC}}
	group, err := tx.EnsureGroup(ctx, listed.Name, listed.Address)
	a.must(err)
	a.history = control.StoredGroup{Group: listed, ID: group}
	dana, err := tx.EnsureMember(ctx, chat.Person{Name: "Dana", Phone: "15550100002"})
	a.must(err)
	message := store.Message{Group: group, Sender: dana, ExternalID: "Q", Time: now, Kind: chat.KindText, Text: "when?"}
	message.ID, err = tx.AddMessage(ctx, message)
	a.must(err)
	decision, err := tx.AddDecision(ctx, message, chat.Answered, now)
	a.must(err)
	question := store.Question{Group: group, Message: message.ID, Decision: decision, Asked: now}
	a.must(tx.AddQuestion(ctx, question, dana.ID, store.QuestionAnswered, now))
	post := store.Post{Cause: "Q", Kind: kind, Chat: listed.Address, Quoted: message.ID, Decision: decision}
	a.must(tx.AddPost(ctx, post, now))
	a.post, _, err = tx.NextPost(ctx)
	a.must(err)
	return a
}

func (a *answered) end(end store.PostEnd) { a.must(a.tx.EndPost(a.t.Context(), a.post, end)) }

// expectAnswers checks every count of answers, and that the question keeps its place under the caps.
func (a *answered) expectAnswers(when string, want int) control.Overview {
	a.t.Helper()
	stats, err := control.ReadStoredGroupStats(a.t.Context(), a.tx.Reader, a.history)
	a.must(err)
	page, err := control.ReadOverview(a.t.Context(), a.tx.Reader, a.history, time.Now())
	a.must(err)
	got := [5]int{stats.Answers, len(stats.TopAskers), page.Total.Answers, len(page.Askers), page.RepliesThisHour}
	if got != [5]int{want, want, want, want, 1} {
		a.t.Errorf("%s: answers and askers in the stats and on the page, and the cap's count, are %v", when, got)
	}
	return page
}

func TestOnlyWhatWasSentCountsAsAnAnswer(t *testing.T) {
	sent := func(_ context.Context, a *answered) { a.end(store.PostSent) }
	for name, c := range map[string]struct {
		kind    store.PostKind
		happens func(context.Context, *answered)
		want    int
	}{
		"sent":                {store.PostAnswer, sent, 1},
		"a poll":              {store.PostPoll, sent, 1},
		"a command's reply":   {store.PostRemark, sent, 1},
		"only a reaction":     {store.PostReaction, sent, 0},
		"dropped":             {store.PostAnswer, func(_ context.Context, a *answered) { a.end(store.PostDropped) }, 0},
		"refused by WhatsApp": {store.PostAnswer, func(_ context.Context, a *answered) { a.end(store.PostFailed) }, 0},
		"failed on the phone": {store.PostAnswer, func(_ context.Context, a *answered) {
			a.end(store.PostSent)
			a.end(store.PostFailed)
		}, 0},
		"its question deleted first": {store.PostAnswer, func(ctx context.Context, a *answered) {
			a.must(a.tx.DeleteMessage(ctx, a.history.ID, "Q", store.Anyone))
		}, 0},
		"its question deleted later": {store.PostAnswer, func(ctx context.Context, a *answered) {
			a.end(store.PostSent)
			a.must(a.tx.DeleteMessage(ctx, a.history.ID, "Q", store.Anyone))
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			err := storetest.Open(t).Write(t.Context(), func(tx *store.Tx) error {
				a := newAnswered(t, tx, c.kind)
				if a.expectAnswers("while it waits", 0).Decisions[0].Detail == "" {
					t.Error("the decision doesn't tell that the answer waits")
				}
				c.happens(t.Context(), a)
				if detail := a.expectAnswers("afterwards", c.want).Decisions[0].Detail; detail != "" {
					t.Errorf("the decision still says %q", detail)
				}
				a.must(tx.PruneRecords(t.Context(), time.Now().Add(time.Hour)))
				a.expectAnswers("after pruning", c.want)
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}
