package web_test

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// decides stores a message with a decision on it. It returns the message and the address of its question's page.
func (s *site) decides(m store.Message, reason chat.Reason) (store.Message, string) {
	var decision store.DecisionID
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		m.ID, err = tx.AddMessage(ctx, m)
		must(s.t, err)
		decision, err = tx.AddDecision(ctx, m, reason, m.Time)
		return err
	})
	return m, fmt.Sprintf("/questions/%d", decision)
}

func (s *site) fromDana(text string) store.Message {
	return store.Message{Group: s.group, Sender: s.dana, Time: time.Now(), Kind: chat.KindText, Text: text}
}

// queuesAnswer puts an answer into the outbox, and returns a function that records it as sent.
func (s *site) queuesAnswer(question store.Message, text string, repeats ...store.Message) (send func()) {
	s.write(func(ctx context.Context, tx *store.Tx) error {
		return tx.AddPost(ctx, store.Post{
			Cause: text, Kind: store.PostAnswer, Chat: groupAddress, Text: text, Quoted: question.ID, Repeats: repeats,
		}, time.Now())
	})
	return func() {
		s.write(func(ctx context.Context, tx *store.Tx) error {
			post, _, err := tx.NextPost(ctx)
			must(s.t, err)
			_, err = tx.AddMessage(ctx, store.Message{
				Group: s.group, ExternalID: post.ExternalID, Time: time.Now(), Kind: chat.KindText, Text: text,
			})
			must(s.t, err)
			return tx.EndPost(ctx, post, store.PostSent)
		})
	}
}

// pagerLink is the address of a page's link with this rel, or empty.
func pagerLink(page, rel string) string {
	_, rest, _ := strings.Cut(page, `<a rel="`+rel+`" href="`)
	address, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(address)
}

func TestPagingReachesEveryQuestionOnceInBothDirections(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	sameMoment := time.Now()
	for i := range 90 {
		m := s.fromDana(fmt.Sprintf("riddle-%02d", i))
		m.Time = sameMoment
		s.decides(m, []chat.Reason{chat.Answered, chat.Cooldown}[i%2])
	}
	s.decides(s.fromDana("riddle-99"), chat.NotCalled)
	riddles := regexp.MustCompile(`riddle-\d+`)
	walk := func(address, rel string) (seen []string, last string) {
		for address != "" {
			page := s.expect(s.get(address), http.StatusOK)
			seen = append(seen, riddles.FindAllString(page, -1)...)
			last, address = address, pagerLink(page, rel)
		}
		return seen, last
	}
	for show, want := range map[string]int{"": 90, "answered": 45, "unanswered": 45} {
		down, oldestPage := walk("/questions?show="+show, "next")
		up, _ := walk(oldestPage, "prev")
		if len(down) != want || len(up) != want {
			t.Errorf("%q: saw %d going down and %d going up, want %d", show, len(down), len(up), want)
		}
		contains(t, strings.Join(up, " "), down...)
	}
	lacks(t, s.expect(s.get("/questions?show=answered"), http.StatusOK), "riddle-89")
	contains(t, s.expect(s.get("/questions?before=1-1"), http.StatusOK), "riddle-89")
	for _, address := range []string{"/questions?show=x", "/questions?before=x", "/questions?after=1-x", "/questions/x"} {
		s.expect(s.get(address), http.StatusBadRequest)
	}
}

func TestAQuestionShowsWholeWithItsAnswerAndSources(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	source, _ := s.decides(s.fromDana("the code is 4471"), chat.NotCalled)
	question, address := s.decides(s.fromDana("<b>code</b>?"), chat.Answered)
	send := s.queuesAnswer(question, "It is 4471.", source)
	page := s.expect(s.get(address), http.StatusOK)
	contains(t, page, "It waits to be sent")
	lacks(t, page, "4471")

	send()
	page = s.expect(s.get(address), http.StatusOK)
	contains(t, page, "&lt;b&gt;code", "It is 4471.", "the code is 4471", "no model was called",
		fmt.Sprintf("/history?at=%d&amp;group=", source.ID))
	contains(t, s.expect(s.get("/questions"), http.StatusOK), "It is 4471.", address)
	contains(t, s.expect(s.get("/"), http.StatusOK), address)
}

func TestAnOldQuestionSaysThatItsCostIsUnknown(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	s := newSite(t)
	_, address := s.decides(s.fromDana("when?"), chat.Answered)
	_, err := storetest.Connect(t, s.Home.Database()).ExecContext(t.Context(), `UPDATE decisions SET has_known_cost = 0`)
	must(t, err)
	contains(t, s.expect(s.get(address), http.StatusOK), "unknown for a question this old")
}

func TestQuestionsShowNothingExpiredAndNothingOfADirectChat(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	private := s.fromDana("hidden in private")
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		private.Group, err = tx.EnsureDirectChat(ctx, "15550100002@s.whatsapp.net")
		return err
	})
	private, privateAddress := s.decides(private, chat.Answered)
	expired := s.fromDana("hidden by a timer")
	expired.Expires = time.Now().Add(-time.Minute)
	expired, expiredAddress := s.decides(expired, chat.Answered)
	question, address := s.decides(s.fromDana("what was it?"), chat.Answered)
	s.queuesAnswer(question, "Something.", private, expired)()

	for _, path := range []string{"/questions", privateAddress, expiredAddress, address} {
		lacks(t, s.expect(s.get(path), http.StatusOK), "hidden in private", "hidden by a timer")
	}
	contains(t, s.expect(s.get(privateAddress), http.StatusOK), "no such question")
}
