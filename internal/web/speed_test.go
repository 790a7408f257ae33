package web_test

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// quietMessages is how many messages the quiet member has, spread over the whole history.
const quietMessages = 100

// largeSite is a site with a long history.
type largeSite struct {
	*site
	messages int
	quiet    store.Member
}

// BenchmarkLoad compares a history of a million messages with one of a hundred thousand. Either has
// a message every five minutes up to now, and one in twenty is an answered question.
func BenchmarkLoad(b *testing.B) {
	small, large := filledSite(b, 100_000), filledSite(b, 1_000_000)
	contains(b, small.expect(small.get("/"), http.StatusOK), "100,000 in memory")
	contains(b, large.expect(large.get("/"), http.StatusOK), "1,000,000 in memory")
	pages := []struct {
		name    string
		address func(largeSite) string
		// rows is how many messages or questions the page must show.
		rows int
	}{
		{"overview", func(largeSite) string { return "/" }, 0},
		{"latest", func(largeSite) string { return "/history" }, 30},
		{"middle", func(s largeSite) string { return fmt.Sprint("/history?at=", s.messages/2) }, 50},
		{"person", func(s largeSite) string { return fmt.Sprint("/history?person=", s.quiet.ID) }, 30},
		{"day", func(s largeSite) string { return "/history?day=" + s.middleDay() }, 50},
		{"questions", func(largeSite) string { return "/questions" }, 20},
	}
	for _, page := range pages {
		b.Run(page.name, func(b *testing.B) {
			var smallTime, largeTime float64
			for b.Loop() {
				smallTime += small.millisecondsToLoad(b, page.address(small), page.rows)
				largeTime += large.millisecondsToLoad(b, page.address(large), page.rows)
			}
			b.ReportMetric(smallTime/float64(b.N), "ms/100k")
			b.ReportMetric(largeTime/float64(b.N), "ms/1M")
			b.ReportMetric(largeTime/smallTime, "ratio")
		})
	}
}

func (s largeSite) middleDay() string {
	return time.Now().Add(-time.Duration(s.messages/2) * 5 * time.Minute).Format(time.DateOnly)
}

func (s largeSite) millisecondsToLoad(b *testing.B, address string, rows int) float64 {
	start := time.Now()
	response := s.send(s.get(address))
	elapsed := time.Since(start)
	shown := len(shownMessages(response.Body.String())) + strings.Count(response.Body.String(), `<li id="question-`)
	if response.Code != http.StatusOK || shown != rows {
		b.Fatalf("%s: got status %d and %d rows, want %d rows", address, response.Code, shown, rows)
	}
	return elapsed.Seconds() * 1000
}

func filledSite(b *testing.B, messages int) largeSite {
	s := largeSite{site: newSite(b), messages: messages}
	s.write(func(ctx context.Context, tx *store.Tx) (err error) {
		s.quiet, err = tx.EnsureMember(ctx, chat.Person{Name: "Omer", Phone: "15550100003"})
		return err
	})
	db, err := sql.Open("sqlite", s.Home.Database())
	must(b, err)
	defer db.Close()
	_, err = db.Exec(`
		WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < $1)
		INSERT INTO messages (group_id, member_id, source, sent_at, kind, text, terms, digest)
		SELECT $2, CASE n % $5 WHEN 0 THEN $6 ELSE $3 END, 'whatsapp', $4 - ($1 - n) * 300000, 'text',
			'when do we meet', 'meet', 0 FROM counted`,
		messages, s.group, s.dana.ID, time.Now().UnixMilli(), messages/quietMessages, s.quiet.ID)
	must(b, err)
	_, err = db.Exec(`
		INSERT INTO decisions (group_id, member_id, message_id, decided_at, reason)
		SELECT group_id, member_id, id, sent_at, CASE id % 20 WHEN 0 THEN 'answered' ELSE 'not_called' END FROM messages;
		INSERT INTO questions (group_id, member_id, message_id, decision_id, asked_at, accepted_at, finished_at, state,
			awaited, awaited_for, reply_sent)
		SELECT group_id, member_id, message_id, id, decided_at, decided_at, decided_at + 3000, 'answered', '', 0, 1
		FROM decisions WHERE reason = 'answered';
		INSERT INTO model_calls (group_id, purpose, backend, model, started_at, milliseconds, input_tokens, output_tokens,
			cache_read_tokens, cache_write_tokens, web_searches, cost_usd, fault, detail)
		SELECT group_id, 'answer', 'openai', 'small', accepted_at, 3000, 900, 90, 0, 0, 0, 0.01, '', '' FROM questions`)
	must(b, err)
	return s
}
